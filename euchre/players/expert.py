"""The expert: it weighs the moves that a partner can trust, by its networks and on imagined deals.

It counts deals and never reads a clock, so a view and a seed give one move on every machine.
"""

from dataclasses import dataclass
from typing import Final

from euchre.actions import Action, Call, DefendAlone, Discard, Order, Pass, Play
from euchre.players import club
from euchre.players.bidding import COMPANY, Auction
from euchre.players.forecast import settled
from euchre.players.masks import BIT, bits, card_at, plain, touching
from euchre.players.thrift import Sight, spare, trusted
from euchre.players.weighing import Weighing
from euchre.views import Phase, SeatView

_HOPELESS: Final = 0.4  # points behind in the forecast at which a bid is not tried
_MOST_BATCHES: Final = 22
_QUICK_BATCHES: Final = 3
_MOST_TRIES: Final = 54  # batches, summed over the moves
_SHOWN_BATCHES: Final = 6  # the fewest behind any figure in a hint
_CONFIDENCE: Final = 1.7  # standard errors behind the leader at which a move is dropped
_HABIT: Final = 0.005  # the club player's move stands unless another is this much better
_CLOSE: Final = 0.04  # points behind the best card at which the solver is asked as well
_SOLVED_BATCHES: Final = (1, 3, 4, 2)  # in each trick; the solver is slowest in the first
_SOLVERS_SAY: Final = 0.3


@dataclass(frozen=True, slots=True)
class Option:
    """A move, with the net points that the seat's side can expect from the hand after it."""

    action: Action
    points: float
    error: float
    worth: float = 0.0  # to the game, in points weighted by the score


def choose(view: SeatView, seed: int, *, quick: bool = False) -> Action:
    """The move for a seat whose turn it is. A `quick` choice spends little on a close call."""
    if view.hand.phase is Phase.CUT or settled(view):
        return club.choose(view)
    moves = candidates(view)
    return moves[0] if len(moves) == 1 else _best(view, Weighing(view, seed), moves, quick)


def options(view: SeatView, seed: int) -> tuple[Option, ...]:
    """Every legal move: the one that `choose` makes, then the rest by their worth to the game."""
    if view.hand.phase is Phase.CUT:
        return Option(club.choose(view), 0.0, 0.0), Option(Pass(), 0.0, 0.0)
    weighing, allowed, stand_in = Weighing(view, seed), candidates(view), stand_ins(view)
    best = club.choose(view) if settled(view) else _best(view, weighing, allowed)
    weighing.run(list(dict.fromkeys(stand_in.values())), _SHOWN_BATCHES)
    leader = stand_in[best]

    def option(action: Action) -> Option:
        move = stand_in[action]
        points, error = weighing.points(move)
        worth = weighing.worth(leader).mean + weighing.worth(move, leader).mean
        if error:
            # Measured from the best move, so that moves dropped early are not ranked by luck.
            points = weighing.points(leader).mean + weighing.points(move, leader).mean
        return Option(action, points, error, worth if error else weighing.worth(move).mean)

    def place(each: Option) -> tuple[bool, float, bool]:
        return each.action != best, -each.worth, each.action not in allowed

    return tuple(sorted(map(option, view.legal), key=place))


def candidates(view: SeatView) -> list[Action]:
    """The legal moves, less those that no arithmetic should talk a partner into."""
    hand = view.hand
    if hand.phase in (Phase.DISCARD, Phase.PLAY):
        assert hand.trump
        sight = Sight.of(view)
        if hand.phase is Phase.DISCARD:
            return [Discard(card_at(card, hand.trump)) for card in bits(spare(sight.hand))]
        return [Play(card_at(card, hand.trump)) for card in bits(trusted(sight))]
    barred = set() if hand.phase is Phase.CUT else _barred(view, Auction(view))
    return [action for action in view.legal if action not in barred]


def stand_ins(view: SeatView) -> dict[Action, Action]:
    """The move to rate for each legal one: cards with nothing between them are rated once."""
    trump, found = view.hand.trump, {action: action for action in view.legal}
    if trump is None or view.hand.phase is Phase.DEFEND:
        return found
    sight, allowed = Sight.of(view), candidates(view)
    moves = {BIT[trump][move.card]: move for move in found if isinstance(move, Play | Discard)}
    for run in touching(sum(moves), sight.unseen | sight.position.best):
        equals = [moves[card] for card in bits(run)]
        found |= dict.fromkeys(equals, max(equals, key=allowed.__contains__))
    return found


def _best(view: SeatView, weighing: Weighing, moves: list[Action], quick: bool = False) -> Action:
    if view.hand.bidding:
        forecast = {bid: each.worth for bid, each in weighing.forecasts.items() if bid in moves}
        floor = max(forecast.values(), default=0) - _HOPELESS
        moves = [move for move in moves if forecast.get(move, floor) >= floor]
    if len(moves) == 1:
        return moves[0]
    habit = club.choose(view)
    leader = _race(weighing, moves, habit, _QUICK_BATCHES if quick else _MOST_BATCHES)
    if quick or view.hand.phase is not Phase.PLAY:
        return leader
    # Imagined players share the club player's blind spots. The solver has none, though it peeks.
    behind = {move: weighing.worth(leader, move).mean for move in moves}
    close = sorted((move for move in moves if behind[move] < _CLOSE), key=behind.__getitem__)[:3]
    if len(close) == 1:
        return leader
    solved = weighing.trial.solved(close, _SOLVED_BATCHES[len(view.hand.tricks)])
    merits = [
        _SOLVERS_SAY * worth - (1 - _SOLVERS_SAY) * behind[move] + _HABIT * (move == habit)
        for move, worth in zip(close, solved, strict=True)
    ]
    return close[merits.index(max(merits))]


def _race(weighing: Weighing, runners: list[Action], habit: Action, most: int) -> Action:
    """The move that weighs best. More deals go only to those that might be it."""

    def merit(action: Action, over: Action) -> float:
        bonus = _HABIT * ((action == habit) - (over == habit))
        return (
            weighing.worth(action, over).mean
            + bonus
            - COMPANY * (goes_alone(action) - goes_alone(over))
        )

    leader, tries = runners[0], len(runners)
    for batches in range(2, most + 1):
        weighing.run(runners, batches)
        tries += len(runners)
        for action in runners:
            leader = action if merit(action, leader) > 0 else leader
        # An error taken from few batches is itself unsure, so a wider gap is asked for.
        errors = _CONFIDENCE + 10 / (batches - 1) ** 2
        runners = [
            action
            for action in runners
            if action == leader
            or merit(leader, action) < errors * weighing.worth(leader, action).error
        ]
        if len(runners) == 1 or tries >= _MOST_TRIES:
            break
    return leader


def goes_alone(action: Action) -> bool:
    """Whether this is a bid to play without a partner."""
    return isinstance(action, Order | Call) and action.alone


def _barred(view: SeatView, auction: Auction) -> set[Action]:
    if view.hand.phase is Phase.DEFEND:
        return set() if auction.lone_defence_matters(view.seat) else {DefendAlone()}
    barred: set[Action] = set()
    turn, hand = len(view.hand.bids), plain(view.cards)
    if not (auction.loner_matters(view.seat) or auction.must_go_alone(turn)):
        barred |= {bid for bid in view.legal if goes_alone(bid)}
    if auction.loses_to_upcard(hand, turn):
        barred.add(Order(alone=True))
    if auction.has_sure_call(hand, turn):
        barred.add(Pass())
    return barred
