"""A finished hand's decisions, each judged on what its player could know at the time."""

from dataclasses import dataclass
from random import Random
from typing import Final

from euchre.actions import Action
from euchre.game import Game
from euchre.players import expert
from euchre.players.reasons import reason_for
from euchre.players.trial import Trial, estimate
from euchre.refusal import Refusal
from euchre.scoring import Outcome
from euchre.seats import Seat
from euchre.views import Phase, SeatView

_BATCHES: Final = 16
_ERRORS: Final = 3.0  # with 16 batches, luck passes this less than once in 200
_STYLE: Final = 0.1  # points allowed because real players are not the ones imagined

_MOMENTS: Final = {
    Phase.ROUND_ONE: "First round of bidding",
    Phase.ROUND_TWO: "Second round of bidding",
    Phase.DISCARD: "The discard",
    Phase.DEFEND: "Defending against the loner",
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
    """A verdict on each real choice that `seat` made in the finished `game.hands[index]`."""
    result = game.hands[index].public.result
    if result is None:
        raise Refusal("That hand is still being played. Review it once it is over.")
    rng, verdicts = Random(seed), []
    for before, move in game.decisions(index):
        view = before.seat_view(seat)
        # A move out of turn is a slip, not a choice between moves.
        if move.seat != seat or not view.legal or view.hand.phase is Phase.CUT:
            continue
        if move.action not in view.legal:
            assert result.outcome is Outcome.RENEGE
            verdicts.append(_renege(view, move.action, result.points, rng))
        elif len(view.legal) > 1:
            verdicts.append(_judge(view, move.action, rng))
    return tuple(verdicts)


def _judge(view: SeatView, made: Action, rng: Random) -> Verdict:
    best = expert.choose(view, rng.getrandbits(64))
    cost = margin = 0.0
    if best != made:
        # The deals that picked the best move flatter it, so the cost is measured on fresh ones.
        lead = _trial(view, [best, made], rng).lead(best, made)
        if lead.mean > 0:
            cost, margin = lead.mean, _ERRORS * lead.error + _STYLE
        else:
            best = made
    return Verdict(_moment(view), made, best, cost, margin, cost > margin, reason_for(view, best))


def _renege(view: SeatView, made: Action, penalty: int, rng: Random) -> Verdict:
    best = expert.choose(view, rng.getrandbits(64))
    trial = _trial(view, [best], rng)
    worth = estimate(trial.worth[best])
    cost = max(worth.mean - trial.stakes.worth[-penalty], 0.0)
    margin = _ERRORS * worth.error
    reason = "You must follow suit when you can, and this table penalises a renege."
    return Verdict(_moment(view), made, best, cost, margin, cost > margin, reason)


def _trial(view: SeatView, actions: list[Action], rng: Random) -> Trial:
    trial = Trial(view, rng.getrandbits(64))
    trial.run(actions, _BATCHES)
    return trial


def _moment(view: SeatView) -> str:
    return _MOMENTS.get(view.hand.phase) or f"Trick {len(view.hand.tricks) + 1}"
