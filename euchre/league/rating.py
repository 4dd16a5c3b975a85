"""Team-average Elo: a side is as strong as the mean of its two players."""

from collections.abc import Sequence

from euchre.seats import Score

FIRST_RATING = 1500.0
PROVISIONAL_GAMES = 10
STAKE = 24  # Elo's K. The same for everyone, so that what one side wins the other loses.


def rating_change(ratings: Sequence[float], score: Score) -> float:
    """What each of seats 0 and 2 gains, and each of seats 1 and 3 loses. The margin is ignored."""
    north, east, south, west = ratings
    lead = (north + south - east - west) / 2
    expected: float = 1 / (1 + 10 ** (-lead / 400))
    actual = 0.5 if score[0] == score[1] else float(score[0] > score[1])
    return STAKE * (actual - expected)
