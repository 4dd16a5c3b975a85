"""What the networks expect of each move, without imagining a single deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import Final, NamedTuple

from euchre.actions import Action, Call, DefendAlone, GoAlone, Order, Pass, Redeal
from euchre.cards import NO_TRUMP
from euchre.players.features import CARD_ROWS, PLACES, encode_bid, encode_card, seats_to
from euchre.players.masks import bits, mask_of, sure_tricks
from euchre.players.network import ONE, learnt
from euchre.players.sight import EUCHRED, MADE, MARCHED, Sight
from euchre.players.stakes import Stakes, Value
from euchre.scoring import TRICKS, TRICKS_TO_MAKE, Contract, Outcome
from euchre.seats import Seat
from euchre.views import Phase, SeatView

_OUTCOMES: Final = (Outcome.EUCHRE, Outcome.MADE, Outcome.MARCH)
# A card has outputs for its points and the chances of a euchre and a march. A bid has its points,
# then the chances of a euchre, a point, a march and a lone march: its side making, and another.
_CARD_HEADS, _BID_HEADS = 3, 9
_UNFORESEEN: Final = 0.002  # a chance that every ending is allowed
_BID_ENDINGS: Final = ((EUCHRED, False), (MADE, False), (MARCHED, False), (MARCHED, True))


class Ending(NamedTuple):
    """One way for a hand to end, as a seat sees it."""

    making: bool  # whether this seat's side made trump
    outcome: Outcome  # for the makers: EUCHRE, MADE or MARCH
    alone: bool  # whether the maker went alone. After a pass, only a march is told apart by it


class Forecast(NamedTuple):
    """A move's net points from this hand, its worth to the game at this score, and its odds."""

    points: float
    worth: float
    odds: Mapping[Ending, float]  # they add up to 1, unless the hand may be thrown in or redealt

    def chance(self, outcome: Outcome, making: bool) -> float:
        return sum(odds for end, odds in self.odds.items() if end[:2] == (making, outcome))


class Outlook:
    """The networks' opinion of one decision."""

    def __init__(self, view: SeatView) -> None:
        self.view, self.sight, self.stakes = view, Sight(view), Stakes(view)
        sight = self.sight
        # Cards with nothing between them are rated once.
        self.stand_ins = {move: move for move in view.legal} | {
            sight.moves[card]: sight.moves[one]
            for one, run in sight.runs().items()
            for card in bits(run)
        }
        self._forecasts: dict[Action, Forecast] = {}
        if view.hand.phase is not Phase.CUT and not sight.settled:
            _, bids, cards = learnt(view.variant.players)
            encode, network = (encode_card, cards) if view.hand.contract else (encode_bid, bids)
            features, self._rows, self._places = encode(sight)
            self._outputs = network.outputs(features)

    def __getitem__(self, move: Action) -> Forecast:
        """The forecast for a legal move."""
        move = self.stand_ins[move]
        if move not in self._forecasts:
            self._forecasts[move] = self._forecast(move)
        return self._forecasts[move]

    def worth(self, move: Action) -> float:
        return self[move].worth

    def holders(self) -> dict[int, dict[Seat, float]]:
        """For each unseen card, the chance that each other seat holds it. It needs a contract."""
        start, others = (
            CARD_ROWS * _CARD_HEADS,
            self.view.variant.clockwise_from(self.view.seat)[1:],
        )
        rows = {seat: start + seats_to(self.view, seat) * PLACES for seat in others}
        return {
            card: {seat: _share(self._outputs[row + place] / ONE**2) for seat, row in rows.items()}
            for card, place in self._places.items()
        }

    @cached_property
    def values(self) -> list[Value]:
        """What `EUCHRED`, `MADE` and `MARCHED` come to under the hand's contract."""
        assert self.view.hand.contract
        return self._values(self.view.hand.contract)

    def _values(self, contract: Contract) -> list[Value]:
        return [self.stakes.of_ending(contract, ending) for ending in (EUCHRED, MADE, MARCHED)]

    def _heads(self, move: Action, count: int) -> list[float]:
        (first, second), outputs = self._rows[move], self._outputs
        return [
            (outputs[first * count + head] + outputs[second * count + head]) / ONE**2
            for head in range(count)
        ]

    def _forecast(self, move: Action) -> Forecast:
        hand, sight = self.view.hand, self.sight
        if hand.phase is Phase.CUT or move == Redeal():
            return Forecast(*self.stakes.of_redeal(), {})
        if hand.contract is None:
            return self._of_bid(move)
        if sight.settled:
            ending = EUCHRED if sight.lost >= TRICKS_TO_MAKE else MADE
            return self._certain(hand.contract, ending)
        contract = hand.contract
        if move == GoAlone():
            contract = replace(contract, alone=True)
        elif move == DefendAlone():
            contract = replace(contract, lone_defender=self.view.seat)
        points, euchre, march = self._heads(move, _CARD_HEADS)
        euchre, march = euchre * (sight.made < TRICKS_TO_MAKE), march * (not sight.lost)
        return self._under(contract, points, euchre, march)

    def _of_bid(self, move: Action) -> Forecast:
        view, hand = self.view, self.view.hand
        assert hand.upcard
        if hand.phase is Phase.BLIND_CALL:
            move = view.legal[0]  # unseen, one suit is as good as another
        if move == Pass() and hand.turned_down and view.seat == hand.dealer:
            return Forecast(0.0, 0.0, {})  # the hand is thrown in
        points, *chances = self._heads(move, _BID_HEADS)
        if not isinstance(move, Order | Call) or hand.phase is Phase.BLIND_CALL:
            return self._of_open_auction(points, chances)
        trump = move.suit if isinstance(move, Call) else hand.upcard.suit
        contract = Contract(view.seat, trump, move.alone, variant=view.variant)
        held = [
            *view.cards,
            *[hand.upcard] * (view.seat == hand.dealer and isinstance(move, Order)),
        ]
        sure = sure_tricks(mask_of(held, trump), mask_of(view.variant.cards, trump))
        if sure >= TRICKS:
            return self._certain(contract, MARCHED)
        euchre, march = chances[0] * (sure < TRICKS_TO_MAKE), chances[2 + move.alone]
        return self._under(contract, points, euchre, march)

    def _of_open_auction(self, points: float, chances: Sequence[float]) -> Forecast:
        """After a move that leaves the contract unknown."""
        view, variant, endings = self.view, self.view.variant, {}
        others = variant.other_sides(variant.side_of(view.seat))
        for making, makers, theirs in (
            (True, [view.seat], chances[:4]),
            (False, others, chances[4:]),
        ):
            for (ending, alone), chance in zip(_BID_ENDINGS, theirs, strict=True):
                if variant.has_partners or not alone:
                    contracts = [Contract(each, NO_TRUMP, alone, None, variant) for each in makers]
                    values = [self.stakes.of_ending(each, ending) for each in contracts]
                    value = Value(*map(fmean, zip(*values, strict=True)))
                    endings[Ending(making, _OUTCOMES[ending], alone)] = chance, value
        return _combined(points, endings, complete=view.hand.rules.stick_the_dealer)

    def _under(self, contract: Contract, points: float, euchre: float, march: float) -> Forecast:
        chances = euchre, 1 - _share(euchre) - _share(march), march
        values = self.values if contract is self.view.hand.contract else self._values(contract)
        making = self.view.seat in contract.makers
        endings = [Ending(making, outcome, contract.alone) for outcome in _OUTCOMES]
        scored = [value.points for value in values]
        points = min(max(points, min(scored)), max(scored))
        return _combined(points, dict(zip(endings, zip(chances, values, strict=True), strict=True)))

    def _certain(self, contract: Contract, ending: int) -> Forecast:
        end = Ending(self.view.seat in contract.makers, _OUTCOMES[ending], contract.alone)
        return Forecast(*self.stakes.of_ending(contract, ending), {end: 1.0})


def _share(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)


def _combined(
    points: float, endings: Mapping[Ending, tuple[float, Value]], complete: bool = True
) -> Forecast:
    """The forecast from a network's points, and each ending's chance and value."""
    total = sum(_share(chance) for chance, _ in endings.values())
    total = (total or 1) if complete else max(total, 1)
    odds = {ending: _share(chance) / total for ending, (chance, _) in endings.items()}
    values = {ending: value for ending, (_, value) in endings.items()}
    mean = sum(odds[ending] * value.points for ending, value in values.items())
    worth = sum(odds[ending] * value.worth for ending, value in values.items())
    # Points are learnt more closely than odds, so the odds are tilted until they give the points.
    tilts = {
        end: (odds[end] + _UNFORESEEN) * (value.points - mean) for end, value in values.items()
    }
    step = (points - mean) / sum(
        tilts[end] * (value.points - mean) for end, value in values.items()
    )
    worth += step * sum(tilts[end] * (value.worth - worth) for end, value in values.items())
    odds = {ending: _share(chance + step * tilts[ending]) for ending, chance in odds.items()}
    total = max(sum(odds.values()), not complete)
    return Forecast(points, worth, {ending: chance / total for ending, chance in odds.items()})
