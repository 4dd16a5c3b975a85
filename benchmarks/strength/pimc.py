"""Plain PIMC, a baseline: sample 100 deals, solve each open-handed, make the best move on average.

It respects voids and the upcard, draws nothing from the bidding, and counts a pass as no points.
With a hand that it would pass, it claims a redeal or goes under if it may. It needs `gcc`.
"""

import ctypes
from functools import cache
from pathlib import Path

from benchmarks.training.mirror import MOVES, Mirror
from euchre.actions import Action, GoUnder, Pass, Redeal
from euchre.game import Game
from euchre.views import Phase

SAMPLES = 100


@cache
def _mirror() -> Mirror:
    return Mirror(Path(__file__).with_suffix(".c"), "-O3", "-march=native")


def move(game: Game, seed: int) -> Action:
    """The move for the seat whose turn it is, from what that seat has seen."""
    assert game.turn is not None
    view, mirror, means = game.seat_view(game.turn), _mirror(), (ctypes.c_double * MOVES)()
    if len(view.legal) == 1 or view.hand.phase in (Phase.CUT, Phase.BLIND_CALL):
        return view.legal[0]
    mirror.deal(game.hand, game.rules)
    for _, action in game.hand.moves[view.hand.cut is not None :]:
        mirror.follow(action)
    mirror.c.rate_moves(ctypes.c_uint64(seed), SAMPLES, means)
    # Of equal moves it makes the first, so a pass and the lowest cards come first.
    moves = view.legal if Pass() in view.legal or view.hand.bidding else view.legal[::-1]
    best = max(moves, key=lambda action: round(means[mirror.number(action)], 9))
    claims = [action for action in view.legal if isinstance(action, Redeal | GoUnder)]
    return claims[0] if claims and best == Pass() else best
