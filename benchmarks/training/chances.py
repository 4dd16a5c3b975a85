"""Count how hands end between club players, and rewrite `euchre/players/chances.py`.

Run as `python -m benchmarks.training.chances`. The hands are played for points alone, so the
tables that are there have no bearing on the new ones.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from tqdm import trange

from euchre.cards import PACK
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players import chances
from euchre.players.bidding import TURNS, Auction
from euchre.players.masks import bits, plain
from euchre.players.outlook import Outlook

DEALS_AN_UPCARD = 400
BORDERLINE = 0.15  # points from the edge of a decision
NETS = (4, 2, 1, -1, -2, -4)

TEMPLATE = '''"""How often hands end each way between club players.

Written by `python -m benchmarks.training.chances`.
"""

from typing import Final

# How often the dealer's side nets each number of points.
RESULTS: Final = {results}
# With a borderline hand, how much likelier each net score is after naming trump than passing.
BY_CALLING: Final = {by_calling}
# With a borderline loner, the chances of a euchre, a point and a march.
WITH_PARTNER: Final = {together}
WITHOUT_PARTNER: Final = {alone}
'''


def count(upcards: int, rng: Random) -> dict[str, Counter[int]]:
    """Net points, to the dealer's side for `dealt` and to the bidder's for the rest."""
    seen = {name: Counter[int]() for name in ("dealt", "called", "passed", "together", "alone")}
    for _ in trange(upcards, disable=None):
        view = Game(HouseRules(hands=1)).deal(Shuffle.random(rng)).seat_view(0)
        auction = Auction(view)
        outlook = Outlook(view, auction)
        cards = bits(plain(card for card in PACK if card != auction.upcard))
        for _ in range(DEALS_AN_UPCARD):
            rng.shuffle(cards)
            deal = tuple(sum(cards[start : start + 5]) for start in range(0, 25, 5))
            seen["dealt"][outlook.from_turn(deal, 0)] += 1
            for turn in range(TURNS):
                offers, sign = auction.offers(deal[auction.seat(turn)], turn), 1 if turn % 2 else -1
                trump, gain, alone = max(offers, key=lambda offer: offer.gain)
                calls = gain > 0 or auction.stuck(turn)
                if abs(gain) < BORDERLINE and not auction.stuck(turn):
                    seen["called"][sign * outlook.after_naming(deal, turn, trump, alone > 0)] += 1
                    seen["passed"][sign * outlook.from_turn(deal, turn + 1)] += 1
                if calls and abs(alone) < BORDERLINE:
                    seen["together"][sign * outlook.after_naming(deal, turn, trump, False)] += 1
                    seen["alone"][sign * outlook.after_naming(deal, turn, trump, True)] += 1
                if calls:
                    break
    return seen


def shares(counts: Counter[int], nets: tuple[int, ...]) -> tuple[float, ...]:
    """To three places, with the largest rounded so that they add up to 1."""
    rounded = [round(counts[net] / counts.total(), 3) for net in nets]
    rounded[rounded.index(max(rounded))] += 1 - sum(rounded)
    return tuple(round(share, 3) for share in rounded)


def source(seen: dict[str, Counter[int]]) -> str:
    """The text of `chances.py`."""
    shifts = zip(NETS, shares(seen["called"], NETS), shares(seen["passed"], NETS), strict=True)
    return TEMPLATE.format(
        results=dict(zip(NETS, shares(seen["dealt"], NETS), strict=True)),
        by_calling={net: round(called - passed, 3) for net, called, passed in shifts},
        together=shares(seen["together"], (-2, 1, 2)),
        alone=shares(seen["alone"], (-2, 1, 4)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upcards", type=int, default=400, help=f"of {DEALS_AN_UPCARD} deals each")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    Path(chances.__file__).write_text(source(count(options.upcards, Random(options.seed))))


if __name__ == "__main__":
    main()
