"""Commands and buttons for standings and for keeping a league."""
