"""Keeps a competition's tables and messages on Discord equal to what is stored."""
