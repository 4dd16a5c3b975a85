"""What the networks expect of each move, without imagining a single deal."""

from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from euchre.actions import Action, Call, Order
from euchre.players.features import encode
from euchre.players.network import RESULTS, networks
from euchre.players.stakes import stakes_for
from euchre.scoring import TRICKS_TO_MAKE
from euchre.seats import side_of
from euchre.views import Phase, SeatView


class Forecast(NamedTuple):
    """A move's net points from this hand, and its worth to the game at this score."""

    points: float
    worth: float


def forecasts(view: SeatView) -> dict[Action, Forecast]:
    """For each legal bid or card, or for none where the networks have learnt nothing.

    They have never seen a lone defender, nor a card played once the hand's result was settled.
    """
    hand = view.hand
    if not (hand.bidding or hand.phase in (Phase.DISCARD, Phase.PLAY)) or settled(view):
        return {}
    if hand.contract and hand.contract.lone_defender is not None:
        return {}
    features, moves = encode(view)
    outputs = networks()[not hand.bidding].outputs(features, moves.values())
    worth = stakes_for(view, side_of(view.seat)).worth
    found = {}
    for move, (points, *chances) in zip(moves, outputs, strict=True):
        chance, scored = dict(zip(RESULTS, chances, strict=True)), _results(view, move)
        found[move] = Forecast(
            _revalued(points, chance, scored),
            _revalued(points, chance, {net: worth[score] for net, score in scored.items()}),
        )
    return found


def _revalued(points: float, chance: Mapping[int, float], value: Mapping[int, float]) -> float:
    """The mean when each result counts for `value`, in place of its own points."""
    # Points are learnt more closely than chances, so a chance only carries what the points miss.
    extra = {net: value[net] - net for net in value}
    usual = median(extra.values())
    return points + usual + sum(chance[net] * (extra[net] - usual) for net in extra)


def settled(view: SeatView) -> bool:
    """Whether the hand's score is known already, whatever cards are played."""
    hand = view.hand
    if hand.contract is None:
        return False
    makers = side_of(hand.contract.maker)
    made, lost = hand.tricks_won(makers), hand.tricks_won(1 - makers)
    return lost >= TRICKS_TO_MAKE or (made >= TRICKS_TO_MAKE and lost > 0)


def _results(view: SeatView, move: Action) -> dict[int, int]:
    """The results that can follow a move: as the networks know them, and as this table scores."""
    contract = view.hand.contract
    if contract:
        sign = 1 if side_of(contract.maker) == side_of(view.seat) else -1
        alone = contract.alone
    elif isinstance(move, Order | Call):
        sign, alone = 1, move.alone
    else:
        return {net: net for net in RESULTS}
    march, euchre = (4, view.hand.rules.euchred_loner) if alone else (2, 2)
    return {-2 * sign: -euchre * sign, sign: sign, march * sign: march * sign}
