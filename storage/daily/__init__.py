"""The daily deals, and each person's try at them."""
