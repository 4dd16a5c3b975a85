"""Plain PIMC, a baseline: sample 100 deals, solve each open-handed, make the best move on average.

It respects voids and the upcard, draws nothing from the bidding, and counts a pass as no points.
Its solver is C, compiled with `gcc` when it is first needed.
"""

import ctypes
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from euchre.actions import Action, Pass
from euchre.game import Game
from euchre.players.bidding import Auction
from euchre.players.outlook import Outlook
from euchre.players.position import Position
from euchre.players.sampling import Sampler

SAMPLES = 100
_State = ctypes.c_int * 17


@cache
def _compiled() -> Callable[..., int]:
    with TemporaryDirectory() as folder:
        library, source = Path(folder, "pimc.so"), Path(__file__).with_suffix(".c")
        subprocess.run(["gcc", "-O2", "-shared", "-fPIC", "-o", library, source], check=True)
        return ctypes.CDLL(str(library)).ending


def solve(position: Position, deal: list[int], card: int = 0) -> int:
    """`euchre.players.solver.solve`, compiled."""
    maker, players, following, turn, waiting, led, best, winner, _, possible, made, lost = position
    hands = [hand if possible[seat] else 0 for seat, hand in enumerate(deal)]
    state = _State(*hands, *following, maker, players, turn, waiting, led, best, winner, made, lost)
    return _compiled()(state, card or position.playable(hands[turn]))


def move(game: Game, seed: int) -> Action:
    """The move for the seat whose turn it is, from that seat's view alone."""
    assert game.turn is not None
    view = game.seat_view(game.turn)
    if len(view.legal) == 1:
        return view.legal[0]
    # Of equal moves it makes the first, so the lowest cards come first.
    tried = [action for action in view.legal if action != Pass()]
    tried = tried if view.hand.bidding else tried[::-1]
    outlook = Outlook(view, Auction(view), solve)
    totals: dict[Action, int] = dict.fromkeys([Pass()] * (Pass() in view.legal) + tried, 0)
    for deal, count in Sampler(view, lambda *_: 1).draw(SAMPLES, Random(seed)).items():
        for action, net in zip(tried, outlook.nets(deal, tried), strict=True):
            totals[action] += net * count
    return max(totals, key=totals.__getitem__)
