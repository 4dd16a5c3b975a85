"""The daily deals: the same four for everyone on a date, each played at a table of one's own."""
