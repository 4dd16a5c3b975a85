"""Fit the forecast's weight in `euchre/players/weighing.py`, and print it to be rounded.

Run as `python -m benchmarks.training.weighing`. Experts play each other for points alone. At each
choice, what the hand went on to score is regressed on the two opinions of the move that was made.
"""

import argparse
from collections.abc import Iterator
from math import sqrt
from random import Random

from tqdm import trange

from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players import expert
from euchre.players.forecast import forecasts
from euchre.players.trial import Estimate, Trial, estimate
from euchre.seats import side_of

BATCHES = 6

# How far the forecast was from the imagined deals' mean, and how far the real result was.
Gaps = tuple[float, float]


def gaps_in_hand(rng: Random) -> Iterator[tuple[str, Gaps]]:
    """For each choice that the networks have an opinion of, with its kind."""
    game, opinions = Game(HouseRules(hands=1)).deal(Shuffle.random(rng)), []
    while (seat := game.turn) is not None:
        view = game.seat_view(seat)
        move = expert.choose(view, rng.getrandbits(64), quick=True)
        if len(view.legal) > 1 and (forecast := forecasts(view).get(move)):
            # Fresh deals, since those that chose the move overrate it.
            trial = Trial(view, rng.getrandbits(64))
            trial.run([move], BATCHES)
            kind = "bids" if view.hand.bidding else "cards"
            opinions.append((kind, seat, forecast.points, estimate(trial.points[move]).mean))
        game = game.after(seat, move)
    for kind, seat, forecast, tried in opinions:
        net = game.score[side_of(seat)] - game.score[1 - side_of(seat)]
        yield kind, (forecast - tried, net - tried)


def slope(hands: list[list[Gaps]]) -> Estimate:
    """By least squares. A hand's choices share its luck, so the error is taken over whole hands."""
    spread = sum(x * x for hand in hands for x, _ in hand)
    fitted = sum(x * y for hand in hands for x, y in hand) / spread
    misses = [sum(x * (y - fitted * x) for x, y in hand) for hand in hands]
    return Estimate(fitted, sqrt(sum(miss * miss for miss in misses)) / spread)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = Random(options.seed)
    hands = [list(gaps_in_hand(rng)) for _ in trange(options.hands, disable=None)]
    for wanted in "bids", "cards":
        weight = slope([[gaps for kind, gaps in hand if kind == wanted] for hand in hands])
        print(f"In {wanted}: {weight.mean:.2f} (standard error {weight.error:.2f})")


if __name__ == "__main__":
    main()
