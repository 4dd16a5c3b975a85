"""Seats, moves and turn clocks. Nothing here knows of Discord."""
