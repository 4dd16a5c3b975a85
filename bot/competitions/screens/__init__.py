"""The messages of nights, tournaments and their matches."""
