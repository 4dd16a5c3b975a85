"""The expert: the move that its networks rate best, with close cards settled by a search.

It counts layouts and never reads a clock, so a view and a seed give one move on every machine.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final

from euchre.actions import Action
from euchre.players.forecast import Ending, Outlook
from euchre.players.manners import goes_alone, mannerly
from euchre.players.weighing import Weighing
from euchre.views import SeatView

MANNERS: Final = 0.1  # the points that a move must gain to break a rule of good manners
_COMPANY: Final = 0.03  # and to leave a partner out
_CLOSE: Final = 0.2  # points behind in the forecast within which a card is searched
_RACE: Final = (64, 160, 384)  # layouts, more only for the cards that may yet be the best
_TRIFLE: Final = 0.01  # a standard error that is not worth more layouts
_LAYOUTS: Final = 96  # behind a hint's figures, and a breach of manners


@dataclass(frozen=True, slots=True)
class Option:
    """A move, with the net points that the seat's side can expect from the hand after it."""

    action: Action
    points: float
    error: float
    worth: float  # to the game, in points weighted by the score
    odds: Mapping[Ending, float] = field(hash=False)


def choose(view: SeatView, seed: int) -> Action:
    """The move for a seat whose turn it is."""
    if len(view.legal) == 1:
        return view.legal[0]
    outlook = Outlook(view)
    return best_move(outlook, Weighing(outlook, seed))


def options(view: SeatView, seed: int) -> tuple[Option, ...]:
    """Every legal move: the one that `choose` makes, then the rest by their worth to the game."""
    outlook = Outlook(view)
    weighing, polite = Weighing(outlook, seed), mannerly(outlook)
    best = best_move(outlook, weighing)
    points, error = weighing.lead(best, None, _LAYOUTS, "points")
    worth = weighing.lead(best, None, _LAYOUTS).mean

    def option(move: Action) -> Option:
        behind, doubt = weighing.lead(best, move, _LAYOUTS, "points")
        unsure = max(error, doubt) if len(outlook[move].odds) > 1 else 0.0
        worse = weighing.lead(best, move, _LAYOUTS).mean
        return Option(move, points - behind, unsure, worth - worse, outlook[move].odds)

    def place(each: Option) -> tuple[bool, float, bool]:
        return each.action != best, -each.worth, each.action not in polite

    return tuple(sorted(map(option, view.legal), key=place))


def best_move(outlook: Outlook, weighing: Weighing, close: float = _CLOSE) -> Action:
    """The best mannerly move, with `close` cards searched, unless another is clearly better."""
    polite = mannerly(outlook)
    merits = {move: outlook.worth(move) - _COMPANY * goes_alone(move) for move in polite}
    leader = max(polite, key=merits.__getitem__)
    rivals = [move for move in polite if merits[leader] - merits[move] < close]
    if outlook.sight.moves and len(rivals) > 1:
        # Until a trick has gone, more layouts cost most and add nothing to the forecast.
        counts = _RACE if outlook.view.hand.tricks else _RACE[:1]
        leader = _race(weighing, leader, rivals, counts)
    return overruled(outlook, weighing, leader, MANNERS)


def _race(
    weighing: Weighing, favourite: Action, runners: list[Action], counts: Sequence[int]
) -> Action:
    """The card that weighs best."""
    leader = favourite
    for count in counts:
        leads = {move: weighing.lead(move, favourite, count).mean for move in runners}
        leader = max(runners, key=leads.__getitem__)
        gaps = {move: weighing.lead(leader, move, count) for move in runners if move != leader}
        close = [move for move, (gap, error) in gaps.items() if error > max(gap / 2, _TRIFLE)]
        if not close:
            break
        favourite, runners = leader, [leader, *close]
    return leader


def overruled(outlook: Outlook, weighing: Weighing, move: Action, margin: float) -> Action:
    """This move, unless both the forecast and the search put another `margin` ahead of it."""
    # A loner that manners forbid has nothing to gain, unless it is to be given a card.
    aided = outlook.view.hand.rules.partners_best and outlook.view.hand.bidding
    rivals = [each for each in outlook.stand_ins.values() if aided or not goes_alone(each)]
    rival = max(rivals or [move], key=outlook.worth)
    ahead = outlook.worth(rival) - outlook.worth(move) > margin
    return rival if ahead and weighing.lead(rival, move, _LAYOUTS).mean > margin else move
