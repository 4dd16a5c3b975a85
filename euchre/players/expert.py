"""The expert: it imagines the unseen cards many times over, and tries every move in each deal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Final, NamedTuple

from euchre.actions import Action, Call, DefendAlone, Order, Pass, Play, Redeal
from euchre.players import club
from euchre.players.bidding import COMPANY, Auction
from euchre.players.inference import Evidence
from euchre.players.masks import BIT, bits, card_at, highest, plain, touching
from euchre.players.outlook import Outlook
from euchre.players.position import history
from euchre.players.sampling import Deal, Sampler
from euchre.seats import side_of
from euchre.views import Phase, SeatView

_BATCH: Final = 64  # deals
_MOST_BATCHES: Final = 24
_MOST_TRIES: Final = 64  # batches, summed over the moves
_SHOWN_BATCHES: Final = 6  # the fewest behind any figure in a hint
_CONFIDENCE: Final = 2.0  # standard errors behind the leader at which a move is dropped
_HABIT: Final = 0.01  # the club player's move stands unless another is this much better


class Estimate(NamedTuple):
    mean: float
    error: float  # standard error


def estimate(values: Sequence[float]) -> Estimate:
    """The mean of two or more independent values."""
    mean = sum(values) / len(values)
    spread = sum((value - mean) ** 2 for value in values) / (len(values) - 1)
    return Estimate(mean, sqrt(spread / len(values)))


@dataclass(frozen=True, slots=True)
class Option:
    """A move, with the net points that the seat's side can expect from the hand after it."""

    action: Action
    points: float
    error: float


class Trial:
    """Moves tried on batches of imagined deals, the same deals for every move."""

    def __init__(self, view: SeatView, seed: int) -> None:
        self.auction = Auction(view)
        self.stakes = self.auction.stakes[side_of(view.seat)]
        self._sampler = Sampler(view, Evidence(view, self.auction).likelihood)
        self._outlook = Outlook(view, self.auction)
        self._rng = Random(seed)
        self._batches: list[Counter[Deal]] = []
        # Each batch's mean. Deals within a batch are related, so errors come from whole batches.
        self.points: dict[Action, list[float]] = {action: [] for action in view.legal}
        self.worth: dict[Action, list[float]] = {action: [] for action in view.legal}

    def run(self, actions: Sequence[Action], batches: int) -> None:
        """See that each of these moves has been tried on this many batches."""
        while len(self._batches) < batches:
            self._batches.append(self._sampler.draw(_BATCH, self._rng))
        for done, batch in enumerate(self._batches[:batches]):
            if due := [action for action in actions if len(self.worth[action]) == done]:
                self._try(due, batch)

    def _try(self, actions: list[Action], batch: Counter[Deal]) -> None:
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

    def lead(self, action: Action, over: Action) -> Estimate:
        """How much more one move is worth than another, on the deals that both were tried in."""
        return _difference(self.worth[action], self.worth[over])


def _difference(first: Sequence[float], second: Sequence[float]) -> Estimate:
    return estimate([a - b for a, b in zip(first, second, strict=False)])


def choose(view: SeatView, seed: int) -> Action:
    """The move for a seat whose turn it is."""
    habit = club.choose(view)
    if view.hand.phase is Phase.CUT:
        return habit
    return _race(view, Trial(view, seed), habit)


def options(view: SeatView, seed: int) -> tuple[Option, ...]:
    """Every legal move: the one that `choose` makes, then the rest by their worth to the game."""
    habit = club.choose(view)
    if view.hand.phase is Phase.CUT:
        return Option(habit, 0.0, 0.0), Option(Pass(), 0.0, 0.0)
    trial, stand_in = Trial(view, seed), _stand_ins(view, habit)
    best, barred = _race(view, trial, habit), _barred(view, trial.auction)
    trial.run(list(dict.fromkeys(stand_in.values())), _SHOWN_BATCHES)

    def place(action: Action) -> tuple[bool, bool, float]:
        return action != best, action in barred, trial.lead(best, stand_in[action]).mean

    def option(action: Action) -> Option:
        # Measured from the best move, so that moves dropped early are not ranked by luck.
        points = trial.points[stand_in[action]]
        behind = _difference(trial.points[best], points).mean
        return Option(action, estimate(trial.points[best]).mean - behind, estimate(points).error)

    return tuple(map(option, sorted(view.legal, key=place)))


def _race(view: SeatView, trial: Trial, habit: Action) -> Action:
    """The best move, spending more deals only on those that might still be."""
    barred = _barred(view, trial.auction)
    runners = [move for move in _stand_ins(view, habit).values() if move not in barred]
    runners = list(dict.fromkeys(runners))
    if len(runners) == 1:
        return runners[0]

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
