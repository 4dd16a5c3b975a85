"""Showing people what is stored about them, and erasing it."""
