"""A view in, a message out. Nothing here knows of Discord's library."""
