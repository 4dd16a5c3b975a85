"""What each result of a hand is worth to a side, given the score."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Final

from euchre.players.chances import RESULTS
from euchre.seats import Side, side_of
from euchre.views import PublicView

_DEALERS_EDGE: Final = sum(points * share for points, share in RESULTS.items())
_NET: Final = range(-4, 5)
_FAR: Final = 14  # a side that needs more points than this is treated as needing this many


@dataclass(frozen=True, slots=True)
class Stakes:
    """Worth is on the scale of points, and equals them when the end of the game is far off."""

    worth: Mapping[int, float]  # by net points
    redeal: float

    def gains(self, points: int, over: int) -> bool:
        """Whether scoring `points` is any better than scoring `over`."""
        return self.worth[points] > self.worth[over]


def stakes_for(view: PublicView, side: Side) -> Stakes:
    """Total points in a game of fixed hands; otherwise the chance of winning the game."""
    rules, dealing = view.hand.rules, side_of(view.hand.dealer) == side
    ours, theirs = (min(rules.points - view.score[each], _FAR) for each in (side, 1 - side))
    if rules.hands or ours == theirs == _FAR:
        return _points(dealing)
    return _race(ours, theirs, dealing)


@cache
def _points(dealing: bool) -> Stakes:
    return Stakes({net: float(net) for net in _NET}, _DEALERS_EDGE * (1 if dealing else -1))


@cache
def _race(ours: int, theirs: int, dealing: bool) -> Stakes:
    chances = {net: _chance(ours - max(net, 0), theirs + min(net, 0), not dealing) for net in _NET}
    point = (chances[2] - chances[-2]) / 4
    worth = {net: (chance - chances[0]) / point for net, chance in chances.items()}
    return Stakes(worth, (_chance(ours, theirs, dealing) - chances[0]) / point)


@cache
def _chance(ours: int, theirs: int, dealing: bool) -> float:
    """The chance of winning for a side that needs `ours` more points."""
    if ours <= 0 or theirs <= 0:
        return float(ours <= 0)
    if not dealing:
        return 1 - _chance(theirs, ours, True)
    return sum(
        share * _chance(ours - max(net, 0), theirs + min(net, 0), False)
        for net, share in RESULTS.items()
    )
