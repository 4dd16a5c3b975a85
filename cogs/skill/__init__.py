"""The buttons for points lost and for drills."""
