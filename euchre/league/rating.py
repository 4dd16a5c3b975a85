"""Team-average Elo: a side is as strong as the mean of its players."""

from collections.abc import Sequence

from euchre.seats import Score

FIRST_RATING = 1500.0
PROVISIONAL_GAMES = 10
STAKE = 24  # Elo's K. The same for everyone, so that what one side wins the other loses.


def rating_changes(ratings: Sequence[float], score: Score) -> Sequence[float]:
    """What each side's players gain, given the ratings by seat. The margin is ignored.

    Three players are rated pair by pair on their final scores, for half of the stake a pair.
    """
    if len(score) == 2:
        lead = (sum(ratings[::2]) - sum(ratings[1::2])) / (len(ratings) // 2)
        change = _gain(lead, score[0] - score[1])
        return change, -change
    players = list(zip(ratings, score, strict=True))
    # A player's pairing with themselves is level in both respects, and so adds nothing.
    return [
        sum(_gain(rating - other, points - theirs) for other, theirs in players) / 2
        for rating, points in players
    ]


def _gain(lead: float, margin: int) -> float:
    """The change for a side that was `lead` ahead in rating, and ended `margin` points ahead."""
    expected: float = 1 / (1 + 10 ** (-lead / 400))
    actual = float(margin > 0) if margin else 0.5
    return STAKE * (actual - expected)
