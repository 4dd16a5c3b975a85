"""What moves are worth by two opinions together: the networks' forecast, and imagined deals.

The two err in different ways, so their weighted mean is nearer the truth than either.
"""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt
from typing import Final

from euchre.actions import Action
from euchre.players.forecast import forecasts
from euchre.players.trial import Estimate, Trial, difference, estimate
from euchre.views import SeatView

_SAY: Final = 0.5  # the forecast's weight, from `python -m benchmarks.training.weighing`
_FURTHEST: Final = 0.5  # points from the deals' mean, beyond which a forecast is not believed
_SPREADS: Final = 4  # the same limit, in standard deviations of a batch's mean


class Weighing:
    """The moves of one decision. A figure is for moves that `run` has been given."""

    def __init__(self, view: SeatView, seed: int) -> None:
        self._view, self._seed = view, seed
        self.forecasts = forecasts(view)

    @cached_property
    def trial(self) -> Trial:
        return Trial(self._view, self._seed)

    def run(self, moves: Sequence[Action], batches: int) -> None:
        """See that each of these moves has been tried on this many batches of deals."""
        self.trial.run(moves, batches)

    def worth(self, move: Action, over: Action | None = None) -> Estimate:
        """A move's worth to the game, or its lead over another on the deals that both have had."""
        return self._weigh(self.trial.worth, "worth", move, over)

    def points(self, move: Action, over: Action | None = None) -> Estimate:
        """As `worth`, in net points from this hand."""
        return self._weigh(self.trial.points, "points", move, over)

    def _weigh(
        self, tried: dict[Action, list[float]], measure: str, move: Action, over: Action | None
    ) -> Estimate:
        found = difference(tried[move], tried[over]) if over else estimate(tried[move])
        if not {move, over or move} <= self.forecasts.keys():
            return found
        forecast = getattr(self.forecasts[move], measure)
        forecast -= getattr(self.forecasts[over], measure) if over else 0
        # A network can be far out in a strange position, and is no surer than deals that all agree.
        batches = min(len(tried[move]), len(tried[over or move]))
        reach = min(_FURTHEST, _SPREADS * found.error * sqrt(batches))
        pull = max(-reach, min(forecast - found.mean, reach))
        return Estimate(found.mean + _SAY * pull, found.error)
