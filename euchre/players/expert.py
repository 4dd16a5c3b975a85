"""The expert: it imagines the unseen cards many times over, and tries every move in each deal."""

from dataclasses import dataclass
from typing import Final

from euchre.actions import Action, Call, DefendAlone, Order, Pass, Play
from euchre.players import club
from euchre.players.bidding import COMPANY, Auction
from euchre.players.masks import BIT, bits, card_at, highest, plain, touching
from euchre.players.position import history
from euchre.players.trial import Trial, difference, estimate
from euchre.views import Phase, SeatView

_MOST_BATCHES: Final = 22
_MOST_TRIES: Final = 54  # batches, summed over the moves
_SHOWN_BATCHES: Final = 6  # the fewest behind any figure in a hint
_CONFIDENCE: Final = 2.0  # standard errors behind the leader at which a move is dropped
_HABIT: Final = 0.01  # the club player's move stands unless another is this much better
_CLOSE: Final = 0.04  # points behind the best card at which the solver is asked as well
_SOLVED_BATCHES: Final = (1, 4)  # in the first two tricks; later ones gain nothing by it
_SOLVERS_SAY: Final = 0.25


@dataclass(frozen=True, slots=True)
class Option:
    """A move, with the net points that the seat's side can expect from the hand after it."""

    action: Action
    points: float
    error: float


def choose(view: SeatView, seed: int) -> Action:
    """The move for a seat whose turn it is."""
    habit = club.choose(view)
    if view.hand.phase is Phase.CUT:
        return habit
    return _best(view, Trial(view, seed), habit)


def options(view: SeatView, seed: int) -> tuple[Option, ...]:
    """Every legal move: the one that `choose` makes, then the rest by their worth to the game."""
    habit = club.choose(view)
    if view.hand.phase is Phase.CUT:
        return Option(habit, 0.0, 0.0), Option(Pass(), 0.0, 0.0)
    trial, stand_in = Trial(view, seed), _stand_ins(view, habit)
    best, barred = _best(view, trial, habit), _barred(view, trial.auction)
    trial.run(list(dict.fromkeys(stand_in.values())), _SHOWN_BATCHES)

    def place(action: Action) -> tuple[bool, bool, float]:
        return action != best, action in barred, trial.lead(best, stand_in[action]).mean

    def option(action: Action) -> Option:
        # Measured from the best move, so that moves dropped early are not ranked by luck.
        points = trial.points[stand_in[action]]
        behind = difference(trial.points[best], points).mean
        return Option(action, estimate(trial.points[best]).mean - behind, estimate(points).error)

    return tuple(map(option, sorted(view.legal, key=place)))


def _best(view: SeatView, trial: Trial, habit: Action) -> Action:
    barred = _barred(view, trial.auction)
    moves = [move for move in dict.fromkeys(_stand_ins(view, habit).values()) if move not in barred]
    if len(moves) == 1:
        return moves[0]
    leader, trick = _race(trial, moves, habit), len(view.hand.tricks)
    if view.hand.phase is not Phase.PLAY or trick >= len(_SOLVED_BATCHES):
        return leader
    # Imagined players share the club player's blind spots. The solver has none, though it peeks.
    behind = {move: trial.lead(leader, move).mean for move in moves}
    close = sorted((move for move in moves if behind[move] < _CLOSE), key=behind.__getitem__)[:3]
    if len(close) == 1:
        return leader
    merits = [
        _SOLVERS_SAY * solved - (1 - _SOLVERS_SAY) * behind[move] + _HABIT * (move == habit)
        for move, solved in zip(close, trial.solved(close, _SOLVED_BATCHES[trick]), strict=True)
    ]
    return close[merits.index(max(merits))]


def _race(trial: Trial, runners: list[Action], habit: Action) -> Action:
    """The move that club players do best with. More deals go only to those that might be it."""

    def merit(action: Action) -> float:
        worth = trial.worth[action]
        return sum(worth) / len(worth) + _HABIT * (action == habit) - COMPANY * _alone(action)

    for batches in range(2, _MOST_BATCHES + 1):
        trial.run(runners, batches)
        leader = max(runners, key=merit)
        # An error taken from few batches is itself unsure, so a wider gap is asked for.
        errors = _CONFIDENCE + 12 / (batches - 1) ** 2
        runners = [
            action
            for action in runners
            if action == leader
            or merit(leader) - merit(action) < errors * trial.lead(leader, action).error
        ]
        if len(runners) == 1 or sum(map(len, trial.worth.values())) >= _MOST_TRIES:
            break
    return leader


def _stand_ins(view: SeatView, habit: Action) -> dict[Action, Action]:
    """The move to try for each legal one: cards with nothing between them are tried once."""
    trump = view.hand.trump
    if trump is None or not isinstance(habit, Play):
        return {action: action for action in view.legal}
    position, bit = history(view.hand)[1], BIT[trump]
    held = sum(bit[card] for card in view.cards)
    stand_ins: dict[Action, Action] = {}
    for run in touching(position.playable(held), (position.live ^ held) | position.best):
        chosen = run & bit[habit.card] or (run & -run if position.led else highest(run))
        for card in bits(run):
            stand_ins[Play(card_at(card, trump))] = Play(card_at(chosen, trump))
    return stand_ins


def _alone(action: Action) -> bool:
    return isinstance(action, Order | Call) and action.alone


def _barred(view: SeatView, auction: Auction) -> set[Action]:
    """Moves that no run of imagined deals should talk a player into."""
    if view.hand.phase is Phase.DEFEND and not auction.lone_defence_matters(view.seat):
        return {DefendAlone()}
    if not view.hand.bidding:
        return set()
    barred: set[Action] = set()
    turn, hand = len(view.hand.bids), plain(view.cards)
    if not (auction.loner_matters(view.seat) or auction.must_go_alone(turn)):
        barred |= {bid for bid in view.legal if _alone(bid)}
    if auction.has_sure_call(hand, turn):
        barred.add(Pass())
    return barred
