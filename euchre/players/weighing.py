"""The search: how far one card leads another, by the forecast and on imagined layouts together.

The two err in different ways, so each has a say by how sure it is. Only discards and cards are
searched. To finish an auction takes the networks, and that would cost far more than it could add.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import hypot, sqrt
from random import Random
from typing import Final, Literal, NamedTuple

from euchre.actions import Action
from euchre.players.forecast import Outlook
from euchre.players.layouts import Layout, layouts
from euchre.players.tactics import Playout
from euchre.views import Phase

# The standard error of a forecast's lead, in points, was found by playing close cards both ways.
_DOUBT: Final = 0.02
_DOUBT_A_POINT: Final = 0.1  # what each point of the lead adds to it
_DOUBT_A_SPREAD: Final = 0.11  # and each point by which the lead varies from layout to layout
_USUAL_SPREAD: Final = 0.6  # assumed, where there are no layouts
_CRUDENESS: Final = 0.015  # the rules of thumb's squared bias, as a share of the layouts' variance


class Estimate(NamedTuple):
    mean: float
    error: float  # standard error


def estimate(values: Sequence[float]) -> Estimate:
    """The mean of two or more independent values."""
    mean = sum(values) / len(values)
    spread = sum((value - mean) ** 2 for value in values) / (len(values) - 1)
    return Estimate(mean, sqrt(spread / len(values)))


class Weighing:
    """The moves of one decision, each tried on the same layouts."""

    def __init__(self, outlook: Outlook, seed: int) -> None:
        self._outlook, self._source = outlook, layouts(outlook, Random(seed))
        self._layouts: list[Layout] = []
        self._endings: dict[Action, list[int]] = {}
        hand = outlook.view.hand
        self._searches = (
            hand.phase in (Phase.PLAY, Phase.DISCARD)
            and not outlook.sight.settled
            and not any(map(hand.owes_best, outlook.sight.makers))
        )

    def lead(
        self,
        move: Action,
        over: Action | None,
        count: int,
        measure: Literal["worth", "points"] = "worth",
    ) -> Estimate:
        """How much more `move` is worth than `over`, or than nothing, on `count` layouts."""
        outlook = self._outlook
        if over and outlook.stand_ins[move] == outlook.stand_ins[over]:
            return Estimate(0.0, 0.0)
        forecasts = [outlook[each] for each in (move, over) if each]
        forecast = getattr(forecasts[0], measure) - sum(getattr(f, measure) for f in forecasts[1:])
        if all(len(each.odds) <= 1 for each in forecasts):
            return Estimate(forecast, 0.0)
        doubt = _DOUBT + _DOUBT_A_POINT * abs(forecast) * bool(over)
        if not (self._searches and count):
            return Estimate(forecast, hypot(doubt, _DOUBT_A_SPREAD * _USUAL_SPREAD))
        values = [getattr(value, measure) for value in outlook.values]
        found = [values[ending] for ending in self._tried(move, count)]
        if over:
            found = [a - values[b] for a, b in zip(found, self._tried(over, count), strict=True)]
        mean, error = estimate(found)
        doubt = hypot(doubt, _DOUBT_A_SPREAD * error * sqrt(count))
        # Layouts that all agree may yet have missed one that does not.
        noise = (error**2 + 1 / count**2) * (1 + _CRUDENESS * count)
        say = doubt**2 / (doubt**2 + noise)
        return Estimate(forecast + say * (mean - forecast), doubt * sqrt(1 - say))

    def on_layouts(self, move: Action, over: Action, count: int) -> Estimate | None:
        """How much more `move` is worth than `over` on layouts alone. None if it has no search."""
        if not self._searches:
            return None
        worth = [value.worth for value in self._outlook.values]
        endings = zip(self._tried(move, count), self._tried(over, count), strict=True)
        return estimate([worth[mine] - worth[other] for mine, other in endings])

    @cached_property
    def _playout(self) -> Playout:
        return Playout(self._outlook.sight)

    def _tried(self, move: Action, count: int) -> list[int]:
        move = self._outlook.stand_ins[move]
        card = next(card for card, each in self._outlook.sight.moves.items() if each == move)
        self._layouts += islice(self._source, max(count - len(self._layouts), 0))
        endings = self._endings.setdefault(move, [])
        endings += [
            self._playout.ending(each, card) for each in self._layouts[len(endings) : count]
        ]
        return endings[:count]
