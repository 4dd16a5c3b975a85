"""Refit `euchre/players/weights.py` by self-play, starting from the weights that are there.

Run as `python -m benchmarks.training.bidding`. Club players bid random deals. Wherever a bid
is close, the hand is finished both ways, and the difference in points is regressed on the hand's
features. Each round plays against the last round's weights, until nobody gains by changing.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from math import exp
from pathlib import Path
from random import Random

import numpy as np
from tqdm import trange

from euchre.cards import PACK
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players import appraisal, weights
from euchre.players.bidding import TURNS, Auction
from euchre.players.masks import TRUMPS, bits, plain
from euchre.players.outlook import Outlook

TABLES = {"CALL": weights.CALL, "ALONE": weights.ALONE}
NAMES = list(weights.CALL)
DEALS_AN_UPCARD = 400
CLOSE = 0.45  # points; a straight line need only be right near the decision
TIMID = 0.2  # points; people pass many a thin hand, so the later turns are fitted for that
STUDIED = (0.1, 0.2, 0.3, 0.4, 0.7, 1, 1, 1)  # later turns come up less often
MEMORY = 0.8  # the weight of the last round's evidence in this round's fit
RIDGE = 100  # hands' worth of pull towards the last weights, for features seldom seen

Lesson = tuple[str, int, list[int], int]  # table, turn, features, points gained


def lessons(rng: Random) -> Iterator[Lesson]:
    """The close decisions in many deals under one upcard and one table's rules."""
    lead = "left of loner" if rng.random() < 0.25 else "left of dealer"
    rules = HouseRules(hands=1, stick_the_dealer=rng.random() < 0.75, loner_lead=lead)
    view = Game(rules).deal(Shuffle.random(rng)).seat_view(1)
    auction = Auction(view)
    outlook = Outlook(view, auction)
    cards = bits(plain(card for card in PACK if card != auction.upcard))

    def close(points: float, long: bool) -> bool:
        return rng.random() < (0.2 if long else 0.02) + exp(-((points / CLOSE) ** 2) / 2)

    for _ in range(DEALS_AN_UPCARD):
        rng.shuffle(cards)
        deal = tuple(sum(cards[start : start + 5]) for start in range(0, 25, 5))
        for turn in range(TURNS):
            hand, sign = deal[auction.seat(turn)], -1 if turn % 2 else 1
            offers = auction.offers(hand, turn)
            best = max(offer.gain for offer in offers)
            for trump, gain, alone in offers:
                held = auction.holding(hand, trump, turn)
                # Long hands are rare, and passing a good one is the error that people notice.
                long = (held & TRUMPS).bit_count() >= 3
                if rng.random() > STUDIED[turn] * (8 if long and turn in (0, 2) else 1):
                    continue
                calling = close(gain - max(best, 0) if turn == TURNS - 1 else gain, long)
                going_alone = (gain > -0.3 or auction.stuck(turn)) and close(alone, long)
                if gain < best - 0.6 or not (calling or going_alone):
                    continue
                features = {
                    **appraisal.table_features(auction.upcard, trump, rules),
                    **appraisal.hand_features(held),
                }
                row = [features[name] for name in NAMES]
                called = outlook.after_naming(deal, turn, trump, False)
                if calling:
                    yield "CALL", turn, row, sign * (called - outlook.from_turn(deal, turn + 1))
                if going_alone:
                    lone = outlook.after_naming(deal, turn, trump, True)
                    yield "ALONE", turn, row, sign * (lone - called)
            if best > TIMID * rng.expovariate(1):
                break


def fit(rounds: int, upcards: int, rng: Random) -> None:
    """Change the weights in place."""
    moments: dict[tuple[str, int], np.ndarray] = defaultdict(lambda: np.zeros(1))
    for _ in trange(rounds, disable=None):
        rows = defaultdict(list)
        for _ in range(upcards):
            for table, turn, row, gained in lessons(rng):
                rows[table, turn].append([*row, gained])
        for (table, turn), seen in rows.items():
            data = np.array(seen, dtype=float)
            moment = moments[table, turn] = MEMORY * moments[table, turn] + data.T @ data
            old = np.array([TABLES[table][name][turn] for name in NAMES])
            pull = RIDGE * np.eye(len(NAMES))
            new = np.linalg.solve(moment[:-1, :-1] + pull, moment[:-1, -1] + pull @ old)
            for name, weight in zip(NAMES, new, strict=True):
                each = list(TABLES[table][name])
                each[turn] = float(weight)
                TABLES[table][name] = tuple(each)
        appraisal._appraise.cache_clear()


def source() -> str:
    """The text of `weights.py`."""
    lines = [
        '"""Bidding weights in points, a column for each of the eight turns to bid.\n',
        "CALL is naming trump against passing; ALONE is going alone against taking partner along.",
        'Written by `python -m benchmarks.training.bidding`.\n"""\n\n# fmt: off',
    ]
    for table, rows in TABLES.items():
        lines.append(f"{table}: dict[str, tuple[float, ...]] = {{")
        for name, row in rows.items():
            label = f'"{name}":'
            lines.append(f"    {label:<23}({', '.join(f'{weight:6.3f}' for weight in row)}),")
        lines.append("}")
    return "\n".join([*lines, "# fmt: on\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--upcards", type=int, default=1000, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    fit(options.rounds, options.upcards, Random(options.seed))
    Path(weights.__file__).write_text(source())


if __name__ == "__main__":
    main()
