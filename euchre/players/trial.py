"""Measuring moves on imagined deals, with honest errors."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Final, NamedTuple

from euchre.actions import Action, Redeal
from euchre.players.bidding import Auction
from euchre.players.inference import Evidence
from euchre.players.outlook import Outlook
from euchre.players.sampling import ImaginedDeal, Sampler
from euchre.players.solver import solve
from euchre.seats import side_of
from euchre.views import SeatView

_BATCH: Final = 64  # deals


class Estimate(NamedTuple):
    mean: float
    error: float  # standard error


def estimate(values: Sequence[float]) -> Estimate:
    """The mean of two or more independent values."""
    mean = sum(values) / len(values)
    spread = sum((value - mean) ** 2 for value in values) / (len(values) - 1)
    return Estimate(mean, sqrt(spread / len(values)))


def difference(first: Sequence[float], second: Sequence[float]) -> Estimate:
    """The first less the second, over the batches that both have."""
    return estimate([a - b for a, b in zip(first, second, strict=False)])


class Trial:
    """Moves tried on batches of imagined deals, the same deals for every move."""

    def __init__(self, view: SeatView, seed: int) -> None:
        self.auction = Auction(view)
        self.stakes = self.auction.stakes[side_of(view.seat)]
        self._sampler = Sampler(view, Evidence(view, self.auction).likelihood)
        self._outlook = Outlook(view, self.auction)
        self._open_handed = Outlook(view, self.auction, solve)
        self._rng = Random(seed)
        self._batches: list[Counter[ImaginedDeal]] = []
        # Each batch's mean. Deals within a batch are related, so errors come from whole batches.
        self.points: dict[Action, list[float]] = {action: [] for action in view.legal}
        self.worth: dict[Action, list[float]] = {action: [] for action in view.legal}

    def run(self, actions: Sequence[Action], batches: int) -> None:
        """See that each of these moves has been tried on this many batches."""
        for done, batch in enumerate(self._first(batches)):
            if due := [action for action in actions if len(self.worth[action]) == done]:
                self._try(due, batch)

    def _first(self, batches: int) -> list[Counter[ImaginedDeal]]:
        while len(self._batches) < batches:
            self._batches.append(self._sampler.draw(_BATCH, self._rng))
        return self._batches[:batches]

    def _try(self, actions: list[Action], batch: Counter[ImaginedDeal]) -> None:
        points, worth = [0] * len(actions), [0.0] * len(actions)
        worth_of = self.stakes.worth
        for deal, count in batch.items():
            for i, net in enumerate(self._outlook.nets(deal, actions)):
                points[i] += net * count
                worth[i] += worth_of[net] * count
        for i, action in enumerate(actions):
            self.points[action].append(points[i] / _BATCH)
            redeal = isinstance(action, Redeal)
            self.worth[action].append(self.stakes.redeal if redeal else worth[i] / _BATCH)

    def solved(self, actions: Sequence[Action], batches: int) -> list[float]:
        """Each card's worth over this many batches, were all four hands played perfectly."""
        worth = [0.0] * len(actions)
        for batch in self._first(batches):
            for deal, count in batch.items():
                for i, net in enumerate(self._open_handed.nets(deal, actions)):
                    worth[i] += self.stakes.worth[net] * count / (batches * _BATCH)
        return worth

    def chances(self, action: Action, batches: int) -> defaultdict[int, float]:
        """The share of deals in which the move is followed by each number of net points."""
        shares = defaultdict[int, float](float)
        for batch in self._first(batches):
            for deal, count in batch.items():
                shares[self._outlook.nets(deal, [action])[0]] += count / (batches * _BATCH)
        return shares

    def lead(self, action: Action, over: Action) -> Estimate:
        """How much more one move is worth than another, on the deals that both were tried in."""
        return difference(self.worth[action], self.worth[over])
