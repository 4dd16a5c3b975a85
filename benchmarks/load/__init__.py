"""Speed and memory of the real process, on the loopback Discord."""
