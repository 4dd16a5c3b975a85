"""Each server's league: seasons, players, results and the trail of their corrections."""
