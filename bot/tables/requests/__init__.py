"""A player's command, tap or typed word: finding its table, acting and answering."""
