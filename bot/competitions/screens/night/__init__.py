"""A league night: its overview, what is said as it goes on, and its results."""
