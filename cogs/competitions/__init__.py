"""Commands and buttons for nights and tournaments."""
