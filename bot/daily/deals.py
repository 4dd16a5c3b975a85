"""Choosing a day's deals, and what the expert makes of them. This runs in a worker."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from bot.tables.set_deals import position_seed
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.hand import Hand
from euchre.house_rules import STANDARD
from euchre.players import club, expert, levels, simple
from euchre.seats import SEAT_NAMES
from euchre.views import SeatView

# With a fixed number of hands the computers play for points, so the score so far changes nothing.
DAILY_RULES = STANDARD.changed({"hands": 4})
DAILY_SEAT = SEAT_NAMES.index("South")
FIRST_DEALER = SEAT_NAMES.index("East")  # so that the player speaks first

# What a tempting move must cost, in points: enough to matter, and too little to be plain to all.
_LEAST_COST, _MOST_COST = 0.15, 0.9
_EARLY_CHOICES = 2  # a later one would depend too much on how the player had begun


def choose_deal(index: int, secret: str) -> Shuffle:
    """The day's deal with this index, which also says who deals it."""
    rng = Random(f"{index} {secret}")
    while not holds_a_decision(index, shuffle := Shuffle.random(rng)):
        continue
    return shuffle


def holds_a_decision(index: int, shuffle: Shuffle) -> bool:
    """Whether the player, beginning as the expert would, soon meets a choice that matters."""
    dealt = _dealt(index, shuffle)
    # Club players are quick, and show whether the deal is worth the expert's time.
    for place, view in enumerate(islice(_choices("club", dealt), _EARLY_CHOICES)):
        if _matters(view):
            return view in islice(_choices("expert", dealt), place + 1)
    return False


def expert_points(index: int, shuffle: Shuffle) -> int:
    """The net points of the expert in the player's seat, against the same answers."""
    *_, end = _positions("expert", _dealt(index, shuffle))
    return net_points(end.hand)


def net_points(hand: Hand) -> int:
    """What a finished deal gave the player's side, or took from it."""
    result, own = hand.public.result, DAILY_RULES.variant.side_of(DAILY_SEAT)
    assert result
    return result.points if result.side == own else -result.points


def _dealt(index: int, shuffle: Shuffle) -> Game:
    return Game(DAILY_RULES, DAILY_RULES.variant.left_of(FIRST_DEALER, index)).deal(shuffle)


def _positions(level: levels.Level, game: Game) -> Iterator[Game]:
    """The hand move by move, with this computer in every seat."""
    yield game
    while (seat := game.turn) is not None:
        view = game.seat_view(seat)
        forced = len(view.legal) == 1
        move = view.legal[0] if forced else levels.choose(level, view, position_seed(game.hand))
        yield (game := game.after(seat, move))


def _choices(level: levels.Level, dealt: Game) -> Iterator[SeatView]:
    views = (game.seat_view(DAILY_SEAT) for game in _positions(level, dealt))
    return (view for view in views if len(view.legal) > 1)


def _matters(view: SeatView) -> bool:
    """Whether the lesser computers disagree, and one of them is wrong by enough."""
    tempting = {simple.choose(view), club.choose(view)}
    if len(tempting) == 1:
        return False
    best, *others = expert.options(view, seed=0)
    costs = (best.points - option.points for option in others if option.action in tempting)
    return any(_LEAST_COST <= cost <= _MOST_COST for cost in costs)
