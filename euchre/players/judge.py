"""Points lost: what each decision of a finished hand gave up, on what its player could see.

    judged = judge_hand(game, index, seed)       # pure, and the result can be pickled
    points_lost(judged.decisions, seat)          # for one hand, or for many chained together
    points_lost(judged.decisions, seat, bidding=True)
    judged.par                                   # above 0: seat 0's side had the cards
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
from euchre.players.forecast import Outlook
from euchre.players.habits import Lapse, Occasion, lapse_of, occasion_of
from euchre.players.manners import natural_card
from euchre.players.par import par_of
from euchre.players.weighing import Weighing
from euchre.refusal import Refusal
from euchre.scoring import Result
from euchre.seats import Seat
from euchre.views import Phase, SeatView

JUDGE_VERSION: Final = 8  # raised whenever the expert's moves, the costs or what counts change

_TRIFLE: Final = 0.04  # points; a forecast's lead that is smaller is not searched
_LAYOUTS: Final = 32
_MOST_LAYOUTS: Final = 128  # for a cost that may or may not be beyond its margin
_ERRORS: Final = 2.0
_STYLE: Final = 0.1  # points allowed because real players are not the ones imagined


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """One choice between moves. Its figures are points, weighted by the score."""

    hand: int  # the index in `Game.hands`
    move: int  # the index in that hand's `moves`
    seat: Seat
    bidding: bool  # False for a card, played, discarded or given
    made: Action
    best: Action  # `made`, when nothing was found better
    cost: float  # of `made` beside `best`, and never below 0
    margin: float  # a cost beyond this is a mistake; a smaller one still counts as points lost
    occasion: Occasion
    lapse: Lapse | None  # how `made` differs from `best`
    natural: Action | None  # the move by rule of thumb, where `made` is the best and clearly better
    gain: float  # of `made` over `natural`, or 0

    @property
    def mistake(self) -> bool:
        return self.cost > self.margin


@dataclass(frozen=True, slots=True)
class JudgedHand:
    """A hand's decisions in order, and the net points that its cards promised seat 0's side."""

    decisions: tuple[Decision, ...]
    par: float


def judge_hand(
    game: Game, index: int, seed: int, seats: Collection[Seat] | None = None
) -> JudgedHand:
    """Every real choice that these seats, or all of them, made in the finished `game.hands[index]`.

    A forced move, the cut, a blind call and a move out of turn are no choice. A decision's figures
    depend only on the seed and on what its seat could see, not on which other seats are judged.
    """
    seats = game.variant.seats if seats is None else seats
    decisions = tuple(decision for _, decision in judged_views(game, index, seed, seats))
    return JudgedHand(decisions, par_of(game, index))


def points_lost(decisions: Iterable[Decision], seat: Seat, bidding: bool | None = None) -> float:
    """The sum of a seat's costs, however small: all of them, or those of its bidding or play."""
    return sum(
        each.cost for each in decisions if each.seat == seat and bidding in (None, each.bidding)
    )


def judged_views(
    game: Game, index: int, seed: int, seats: Collection[Seat]
) -> Iterator[tuple[SeatView, Decision]]:
    """The decisions of `judge_hand`, each with what its seat could see."""
    result = game.hands[index].public.result
    if result is None:
        raise Refusal("That hand is still being played. Review it once it is over.")
    for number, (before, (seat, made)) in enumerate(game.decisions(index)):
        guessed = before.hand.public.phase in (Phase.CUT, Phase.BLIND_CALL)
        if seat not in seats or seat != before.turn or guessed:
            continue
        view = before.seat_view(seat)
        if view.legal == (made,):
            continue
        outlook = Outlook(view)
        weighing = Weighing(outlook, Random(f"{seed}/{number}").getrandbits(64))
        # Layouts that picked the best move would flatter it, so the forecast picks it.
        best, natural = expert.best_move(outlook, weighing, close=0), None
        cost = margin = gain = 0.0
        if made not in view.legal:
            cost, margin = _renege(outlook, weighing, best, result)
        elif made != best:
            cost, margin = _lead(weighing, best, made)
            if cost <= 0:
                best, cost, margin = made, 0.0, 0.0
        elif not outlook.sight.settled:
            playing = view.hand.phase in (Phase.DISCARD, Phase.PLAY)
            natural = natural_card(outlook.sight) if playing else club.choose(view)
            lead, needed = _lead(weighing, made, natural, trifle=_STYLE)
            gain = lead if lead > needed else 0.0
        decision = Decision(
            hand=index % len(game.hands),
            move=number,
            seat=seat,
            bidding=not outlook.sight.moves,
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


def _lead(
    weighing: Weighing, move: Action, over: Action, trifle: float = _TRIFLE
) -> tuple[float, float]:
    """How much more one move is worth than another, and the margin beyond which that is clear."""
    found = weighing.lead(move, over, 0)
    if found.mean > trifle:
        found = weighing.lead(move, over, _LAYOUTS)
    if _STYLE < found.mean < _STYLE + 2 * _ERRORS * found.error:
        found = weighing.lead(move, over, _MOST_LAYOUTS)
    return found.mean, _STYLE + _ERRORS * found.error


def _renege(
    outlook: Outlook, weighing: Weighing, best: Action, penalty: Result
) -> tuple[float, float]:
    worth, error = weighing.lead(best, None, _MOST_LAYOUTS)
    return max(worth - outlook.stakes.of_result(penalty).worth, 0.0), _ERRORS * error
