"""Running a server's league: standings, statistics, corrections and score sheets."""
