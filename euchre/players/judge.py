"""Points lost: what each decision of a finished hand gave up, on what its player could see.

    judged = judge_hand(game, index, seed)       # pure, and the result can be pickled
    points_lost(judged.decisions, seat)          # for one hand, or for many chained together
    points_lost(judged.decisions, seat, bidding=True)
    judged.par                                   # above 0: seats 0 and 2 had the cards
    best_judged(decisions)                       # the play of the hand, or of the game
    habits.habit_of(decisions)                   # from one player's decisions in many games

Store `JUDGE_VERSION` with each figure, since figures of different versions are not comparable.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Final

from euchre.actions import Action
from euchre.game import Game
from euchre.players import club, expert
from euchre.players.habits import Lapse, Occasion, lapse_of, occasion_of
from euchre.players.par import par_of
from euchre.players.trial import Estimate
from euchre.players.weighing import Weighing
from euchre.refusal import Refusal
from euchre.scoring import Outcome
from euchre.seats import SEATS, Seat
from euchre.views import Phase, SeatView

JUDGE_VERSION: Final = 6  # raised whenever the expert's moves, the costs or what counts change

_BATCHES: Final = 5
_MOST_BATCHES: Final = 16  # for a cost that may or may not be beyond its margin
_ERRORS: Final = 3.0
_STYLE: Final = 0.1  # points allowed because real players are not the ones imagined


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """One choice between moves. Its figures are points, weighted by the score."""

    hand: int  # the index in `Game.hands`
    move: int  # the index in that hand's `moves`
    seat: Seat
    bidding: bool  # False for a card, played or discarded
    made: Action
    best: Action  # `made`, when nothing was found better
    cost: float  # of `made` beside `best`, and never below 0
    margin: float  # a cost beyond this is a mistake; a smaller one still counts as points lost
    occasion: Occasion
    lapse: Lapse | None  # how `made` differs from `best`
    natural: Action | None  # the club player's move, where `made` is the best and clearly better
    gain: float  # of `made` over `natural`, or 0

    @property
    def mistake(self) -> bool:
        return self.cost > self.margin


@dataclass(frozen=True, slots=True)
class JudgedHand:
    """A hand's decisions in order, and the net points that its cards promised seats 0 and 2."""

    decisions: tuple[Decision, ...]
    par: float


def judge_hand(game: Game, index: int, seed: int, seats: Collection[Seat] = SEATS) -> JudgedHand:
    """Every real choice that these seats made in the finished `game.hands[index]`.

    A forced move, the cut and a move out of turn are no choice. A decision's figures depend only
    on the seed and on what its seat could see, and so not on which other seats are judged.
    """
    decisions = tuple(decision for _, decision in judged_views(game, index, seed, seats))
    return JudgedHand(decisions, par_of(game, index))


def points_lost(decisions: Iterable[Decision], seat: Seat, bidding: bool | None = None) -> float:
    """The sum of a seat's costs, however small: all of them, or those of its bidding or play."""
    return sum(
        each.cost for each in decisions if each.seat == seat and bidding in (None, each.bidding)
    )


def best_judged(decisions: Iterable[Decision]) -> Decision | None:
    """The right choice whose natural alternative would have cost most, if there is one."""
    found = (each for each in decisions if each.natural is not None)
    return max(found, key=lambda each: each.gain, default=None)


def judged_views(
    game: Game, index: int, seed: int, seats: Collection[Seat]
) -> Iterator[tuple[SeatView, Decision]]:
    """The decisions of `judge_hand`, each with what its seat could see."""
    result = game.hands[index].public.result
    if result is None:
        raise Refusal("That hand is still being played. Review it once it is over.")
    for number, (before, (seat, made)) in enumerate(game.decisions(index)):
        if seat not in seats or seat != before.turn or before.hand.public.phase is Phase.CUT:
            continue
        view, rng = before.seat_view(seat), Random(f"{seed}/{number}")
        if view.legal == (made,):
            continue
        best, natural = expert.choose(view, rng.getrandbits(64), quick=True), club.choose(view)
        cost = margin = gain = 0.0
        if made not in view.legal:
            assert result.outcome is Outcome.RENEGE
            cost, error = _renege(view, best, result.points, rng)
            margin = _ERRORS * error
        elif made != best:
            cost, error = _lead(view, best, made, rng)
            margin = _ERRORS * error + _STYLE
            if cost <= 0:
                best, cost, margin = made, 0.0, 0.0
        elif made != natural:
            lead, error = _lead(view, made, natural, rng)
            gain = lead if lead > max(_ERRORS * error, _STYLE) else 0.0
        decision = Decision(
            hand=index % len(game.hands),
            move=number,
            seat=seat,
            bidding=view.hand.phase not in (Phase.DISCARD, Phase.PLAY),
            made=made,
            best=best,
            cost=cost,
            margin=margin,
            occasion=occasion_of(view),
            lapse=lapse_of(view, made, best),
            natural=natural if gain else None,
            gain=gain,
        )
        yield view, decision


def _lead(view: SeatView, action: Action, over: Action, rng: Random) -> Estimate:
    # The deals that picked the best move flatter it, so its lead is measured on fresh ones.
    stand_in = expert.stand_ins(view)
    if stand_in[action] == stand_in[over]:
        return Estimate(0.0, 0.0)
    weighing = Weighing(view, rng.getrandbits(64))
    moves = stand_in[action], stand_in[over]
    weighing.run(moves, _BATCHES)
    lead, error = weighing.worth(*moves)
    if _STYLE < lead < _STYLE + 1.5 * _ERRORS * error:
        weighing.run(moves, _MOST_BATCHES)
    return weighing.worth(*moves)


def _renege(view: SeatView, best: Action, penalty: int, rng: Random) -> Estimate:
    weighing = Weighing(view, rng.getrandbits(64))
    weighing.run([best], _MOST_BATCHES)
    worth, error = weighing.worth(best)
    return Estimate(max(worth - weighing.trial.stakes.worth[-penalty], 0.0), error)
