"""The game of euchre, free of I/O, clocks, Discord and global randomness."""
