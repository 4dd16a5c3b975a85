"""A league: standings, ratings, pairings and score sheets."""
