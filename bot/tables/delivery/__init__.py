"""Keeps a table's messages on Discord equal to what is stored."""
