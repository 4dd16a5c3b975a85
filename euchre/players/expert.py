"""The expert: it imagines the unseen cards many times over, and tries every move in each deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Final, NamedTuple

from euchre.actions import Action, Call, DefendAlone, Order, Pass, Play, Redeal
from euchre.players import club
from euchre.players.bidding import Auction
from euchre.players.masks import BIT, bits, card_at, highest, plain, sure_tricks, touching
from euchre.players.outlook import Outlook
from euchre.players.position import history
from euchre.players.sampling import Sampler
from euchre.seats import side_of
from euchre.views import Phase, SeatView

_BATCH: Final = 64  # deals
_FIRST_BATCHES: Final = 4  # every move is tried in these
_MOST_BATCHES: Final = 20
_CONFIDENCE: Final = 2.2  # standard errors behind the leader at which a move is dropped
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
    """Moves tried on batches of imagined deals. Moves tried together share their deals."""

    def __init__(self, view: SeatView, rng: Random) -> None:
        self.auction = Auction(view)
        self._sampler, self._outlook = Sampler(view, self.auction), Outlook(view, self.auction)
        self._stakes, self._rng = self.auction.stakes[side_of(view.seat)], rng
        # Each batch's mean. Deals within a batch are related, so errors come from whole batches.
        self.points: dict[Action, list[float]] = {action: [] for action in view.legal}
        self.worth: dict[Action, list[float]] = {action: [] for action in view.legal}

    def run(self, actions: Sequence[Action]) -> None:
        """Try these moves on one more batch."""
        points, worth = [0] * len(actions), [0.0] * len(actions)
        worth_of = self._stakes.worth
        for deal, count in self._sampler.draw(_BATCH, self._rng).items():
            for i, net in enumerate(self._outlook.nets(deal, actions)):
                points[i] += net * count
                worth[i] += worth_of[net] * count
        for i, action in enumerate(actions):
            self.points[action].append(points[i] / _BATCH)
            redeal = isinstance(action, Redeal)
            self.worth[action].append(self._stakes.redeal if redeal else worth[i] / _BATCH)

    def lead(self, action: Action, over: Action) -> Estimate:
        """How much more one move is worth than another, on the deals that both were tried in."""
        return _difference(self.worth[action], self.worth[over])


def _difference(first: Sequence[float], second: Sequence[float]) -> Estimate:
    return estimate([a - b for a, b in zip(first, second, strict=False)])


def choose(view: SeatView, seed: int) -> Action:
    """The move for a seat whose turn it is."""
    habit = club.choose(view)
    if view.hand.phase is Phase.CUT or len(set(_stand_ins(view, habit).values())) == 1:
        return habit
    return options(view, seed)[0].action


def options(view: SeatView, seed: int) -> tuple[Option, ...]:
    """Every legal move, the best for the game first."""
    habit = club.choose(view)
    if view.hand.phase is Phase.CUT:
        return Option(habit, 0.0, 0.0), Option(Pass(), 0.0, 0.0)
    trial, stand_in = Trial(view, Random(seed)), _stand_ins(view, habit)
    tried = list(dict.fromkeys(stand_in.values()))
    for _ in range(_FIRST_BATCHES):
        trial.run(tried)
    barred = _barred(view, trial.auction)
    best = _race(trial, [action for action in tried if action not in barred], habit)

    def place(action: Action) -> tuple[bool, bool, float]:
        return action != best, action in barred, trial.lead(best, stand_in[action]).mean

    def option(action: Action) -> Option:
        # Measured from the best move, so that moves dropped early are not ranked by luck.
        points = trial.points[stand_in[action]]
        behind = _difference(trial.points[best], points).mean
        return Option(action, estimate(trial.points[best]).mean - behind, estimate(points).error)

    return tuple(map(option, sorted(view.legal, key=place)))


def _race(trial: Trial, runners: list[Action], habit: Action) -> Action:
    """Spend more deals only on the moves that might still be best."""

    def merit(action: Action) -> float:
        worth = trial.worth[action]
        return sum(worth) / len(worth) + _HABIT * (action == habit)

    while True:
        leader = max(runners, key=merit)
        runners = [
            action
            for action in runners
            if action == leader
            or merit(leader) - merit(action) < _CONFIDENCE * trial.lead(leader, action).error
        ]
        if len(runners) == 1 or len(trial.worth[leader]) >= _MOST_BATCHES:
            return leader
        trial.run(runners)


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


def _barred(view: SeatView, auction: Auction) -> set[Action]:
    """Moves that no run of imagined deals should talk a player into."""
    if view.hand.phase is Phase.DEFEND and not auction.lone_defence_matters(view.seat):
        return {DefendAlone()}
    if not view.hand.bidding:
        return set()
    barred: set[Action] = set()
    turn, hand = len(view.hand.bids), plain(view.cards)
    if not (auction.loner_matters(view.seat) or auction.must_go_alone(turn)):
        barred |= {bid for bid in view.legal if isinstance(bid, Order | Call) and bid.alone}
    suits = [offer.trump for offer in auction.offers(hand, turn)]
    if any(sure_tricks(auction.holding(hand, suit, turn)) >= 3 for suit in suits):
        barred.add(Pass())
    return barred
