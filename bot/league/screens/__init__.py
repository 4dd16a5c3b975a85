"""The league: standings, statistics, past games and score sheets."""
