"""The daily deals: the same four for everyone in a server, each played at a table of one's own."""
