"""The club player: the expert's networks, thinking less.

It bids loosely among sound bids, and plays by rules of thumb unless they are clearly wrong.
"""

from random import Random
from typing import Final

from euchre.actions import Action
from euchre.players.expert import overruled
from euchre.players.forecast import Outlook
from euchre.players.manners import goes_alone, mannerly, natural_card
from euchre.players.weighing import Weighing
from euchre.views import Phase, SeatView

_WHIM: Final = 0.4  # the most points by which it may overrate a bid
_COMPANY: Final = 0.4  # the points that it gives up to take its partner along
_OVERSIGHT: Final = 0.25  # the most that a card of its own choosing may cost
_MANNERS: Final = 0.25  # the points that a card must gain to break a rule of good manners


def choose(view: SeatView, seed: int = 0) -> Action:
    """The move for a seat whose turn it is."""
    if len(view.legal) == 1:
        return view.legal[0]
    outlook = Outlook(view)
    polite = mannerly(outlook)
    if not outlook.sight.moves:
        rng = Random(f"{seed} {view.cards} {len(view.hand.bids)}")
        whims = {move: _WHIM * rng.random() - _COMPANY * goes_alone(move) for move in polite}
        return max(polite, key=lambda move: outlook.worth(move) + whims[move])
    best = max(polite, key=outlook.worth)
    habit = best if view.hand.phase is Phase.GIVE else natural_card(outlook.sight)
    card = habit if outlook.worth(best) - outlook.worth(habit) < _OVERSIGHT else best
    return overruled(outlook, Weighing(outlook, seed), card, _MANNERS)
