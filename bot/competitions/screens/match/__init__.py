"""A match of a night or a tournament: its card, its score form and its reports."""
