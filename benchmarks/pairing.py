"""Time a round's pairing by size of room, and see how evenly a season mixes partners."""

import argparse
import time
from collections import Counter
from itertools import combinations
from random import Random

from euchre.league.pairing import MAX_PLAYERS, next_round

SIZES = (8, 12, 14, 18, 32, 100, MAX_PLAYERS)
ROUNDS = 6
ABSENT = 0.15


def play_season(size, nights, absent):
    """The season's rounds, and the most processor time that one took."""
    random = Random(size)
    season, slowest = [], 0.0
    for seed in range(nights):
        night = []
        for _ in range(ROUNDS):
            present = random.sample(range(size), size - random.randint(0, round(size * absent)))
            start = time.process_time()
            night.append(next_round(present, night, season, seed=seed))
            slowest = max(slowest, time.process_time() - start)
        season += night
    return season, slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=10)
    nights = parser.parse_args().nights
    print("players  slowest round: steady  coming and going  times each pair partnered")
    for size in SIZES:
        season, steady = play_season(size, nights, 0)
        _, changing = play_season(size, nights, ABSENT)
        met = Counter(frozenset(t[n::2]) for past in season for t in past.tables for n in (0, 1))
        times = [met[frozenset(pair)] for pair in combinations(range(size), 2)]
        print(
            f"{size:7}  {steady * 1000:18.0f} ms  {changing * 1000:13.0f} ms"
            f"  {min(times)} to {max(times)}"
        )


if __name__ == "__main__":
    main()
