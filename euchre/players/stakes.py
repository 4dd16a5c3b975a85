"""What each way for a hand to end is worth to a seat, given the score."""

from functools import cache
from typing import Final, NamedTuple

from euchre.cards import Suit
from euchre.house_rules import HouseRules
from euchre.players.network import learnt
from euchre.scoring import TRICKS, TRICKS_TO_MAKE, Contract, Result, score_tricks
from euchre.seats import Score, Side
from euchre.views import SeatView

MAKERS_TRICKS: Final = (0, TRICKS_TO_MAKE, TRICKS)  # enough for EUCHRED, MADE and MARCHED
_FAR: Final = 14  # a side that needs more points than this is treated as needing this many


class Value(NamedTuple):
    """Net points, and their worth to the game. The two are equal when its end is far off."""

    points: float
    worth: float


def net_points(gains: Score, side: Side) -> float:
    """A side's points less the mean of the other sides'."""
    return gains[side] - (sum(gains) - gains[side]) / (len(gains) - 1)


class Stakes:
    """A game of fixed hands is played for total points, and any other for the chance of winning."""

    def __init__(self, view: SeatView) -> None:
        self._rules = rules = view.hand.rules
        self._side = side = view.variant.side_of(view.seat)
        self._dealer = (view.variant.side_of(view.hand.dealer) - side) % len(view.score)
        self._needs = tuple(min(rules.points - each, _FAR) for each in self._from_here(view.score))
        self._racing = not rules.hands and min(self._needs) < _FAR
        if self._racing:
            others = len(view.score) - 1
            self._level = self._chance_after(view.variant.no_score)
            spread = self._chance_after((2, *[0] * others)) - self._chance_after((0, *[2] * others))
            self._point = spread / 4

    def of_result(self, result: Result) -> Value:
        return self.of_gains(result.added_to(self._rules.variant.no_score))

    def of_gains(self, gains: Score) -> Value:
        """For a hand that gives each side these points."""
        gains = self._from_here(gains)
        points = net_points(gains, 0)
        return Value(points, self._worth(self._chance_after(gains)) if self._racing else points)

    def of_ending(self, contract: Contract, ending: int) -> Value:
        """For `EUCHRED`, `MADE` or `MARCHED`."""
        return self.of_result(score_tricks(contract, MAKERS_TRICKS[ending], self._rules))

    def of_redeal(self) -> Value:
        players = self._rules.players
        points = sum(share * net_points(gains, 0) for share, gains in _hands(players, self._dealer))
        if not self._racing:
            return Value(points, points)
        chance = _chance(self._needs, self._dealer, players, self._rules.win_by_two)
        return Value(points, self._worth(chance))

    def _from_here(self, score: Score) -> Score:
        return score[self._side :] + score[: self._side]

    def _worth(self, chance: float) -> float:
        return (chance - self._level) / self._point

    def _chance_after(self, gains: Score) -> float:
        return _after(self._needs, gains, self._dealer, self._rules.players, self._rules.win_by_two)


def _after(needs: Score, gains: Score, dealer: Side, players: int, by_two: bool) -> float:
    left = tuple([need - gain for need, gain in zip(needs, gains, strict=True)])
    return _chance(left, (dealer + 1) % len(needs), players, by_two)


@cache
def _chance(needs: Score, dealer: Side, players: int, by_two: bool) -> float:
    """The chance that side 0 wins, when each side needs so many more points."""
    leader, runner_up, *_ = sorted(needs)
    if leader > 0:
        hands = _hands(players, dealer)
        return sum(share * _after(needs, gains, dealer, players, by_two) for share, gains in hands)
    if runner_up - leader > by_two:
        return float(needs[0] == leader)
    # The game has gone past its target and could last for ever. A point roughly doubles the odds.
    return 2.0 ** (leader - needs[0]) / sum(2.0 ** (leader - need) for need in needs)


@cache
def _hands(players: int, dealer: Side) -> list[tuple[float, Score]]:
    """What each side gains from a hand, and how often, as self-play found."""
    rules, census = HouseRules(players=players), learnt(players).census
    variant, total, found = rules.variant, sum(map(sum, census)), []
    for place, counts in enumerate(census):
        maker = (dealer + place) % len(variant.sides)
        for kind, count in enumerate(counts):
            contract = Contract(maker, Suit.SPADES, alone=kind == 3, variant=variant)
            result = score_tricks(contract, MAKERS_TRICKS[min(kind, 2)], rules)
            found += [(count / total, result.added_to(variant.no_score))] * bool(count)
    return found
