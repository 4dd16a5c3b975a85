"""A finished hand's decisions in words, for the player who made them."""

from dataclasses import dataclass
from typing import Final

from euchre.actions import Action
from euchre.coach.explaining import explain
from euchre.coach.reasons import reason_for
from euchre.game import Game
from euchre.players.judge import Decision, judged_views
from euchre.seats import Seat
from euchre.views import Phase, PublicHand, SeatView

_MOMENTS: Final = {
    Phase.ROUND_ONE: "First round of bidding",
    Phase.ROUND_TWO: "Second round of bidding",
    Phase.BLIND_CALL: "The blind call",
    Phase.DISCARD: "The discard",
    Phase.ALONE: "After the blind call",
    Phase.DEFEND: "Before the defence",
    Phase.GIVE: "Partner's best",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    """`cost` and `margin` are in points, weighted by the score. `reason` explains `best`."""

    moment: str
    made: Action
    best: Action
    cost: float
    margin: float
    mistake: bool
    reason: str


def review(game: Game, index: int, seat: Seat, seed: int) -> tuple[Verdict, ...]:
    """A verdict on each real choice that `seat` made in the finished `game.hands[index]`.

    The verdicts are that seat's decisions from `judge.judge_hand` with the same seed, in order.
    """
    return tuple(_verdict(*judged) for judged in judged_views(game, index, seed, [seat]))


def moment_of(hand: PublicHand) -> str:
    """What to call the decision that a hand stands at."""
    return _MOMENTS.get(hand.phase) or f"Trick {len(hand.tricks) + 1}"


def _verdict(view: SeatView, decision: Decision) -> Verdict:
    if decision.lapse == "reneged":
        reason = "You must follow suit when you can, and this table penalises a renege."
    elif decision.lapse:
        reason = explain(view, decision.best, decision.made)
    else:
        reason = reason_for(view, decision.best)
    return Verdict(
        moment=moment_of(view.hand),
        made=decision.made,
        best=decision.best,
        cost=decision.cost,
        margin=decision.margin,
        mistake=decision.mistake,
        reason=reason,
    )
