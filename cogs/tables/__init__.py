"""Commands and buttons for gathering at a table and playing."""
