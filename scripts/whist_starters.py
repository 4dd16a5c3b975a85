"""Search for the first rounds that `euchre.league.pairing.whist` stores.

    python -m scripts.whist_starters [PLAYERS ...]

A first round gives a perfect chart when every distance round the circle of players comes once
between partners and twice between opponents. The search draws partnerships that meet the first
condition, and then tries to put them at tables that meet the second.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from euchre.league.pairing.history import Foursome, oppositions
from euchre.league.pairing.whist import circle_size, moved

_LARGEST = 45  # which takes minutes, and larger rooms longer still

_Option = tuple[Foursome, Counter[int]]
"""A table, and how often each distance comes between its opponents."""


def first_round(players: int) -> list[Foursome]:
    """Tables that give a perfect chart. The same on every run."""
    circle, random = circle_size(players), Random(players)
    distances = {
        frozenset((player, moved(player, by, circle))): by
        for by in range(1, circle)
        for player in range(circle)
    }
    while True:
        # Player 0 partners the one outside the circle, or without one sits out.
        pairs = [(circle, 0)] * (players - circle) + _partnerships(circle, distances, random)
        options = []
        for (a, c), (b, d) in combinations(pairs, 2):
            opposed = map(frozenset, oppositions((a, b, c, d)))
            met = Counter(distances[pair] for pair in opposed if pair in distances)
            options.append(((a, b, c, d), met))
        if tables := _tables({a for a, _ in pairs}, options, Counter()):
            return tables


def _partnerships(
    circle: int, distances: dict[frozenset[int], int], random: Random
) -> list[tuple[int, int]]:
    """Pairs of the players from 1 up, each at another distance, by evicting whichever clash."""
    pairs: dict[int, tuple[int, int]] = {}
    while len(pairs) < circle // 2:
        free = sorted(set(range(1, circle)).difference(*pairs.values()))
        one, other = random.choice(free), random.randrange(1, circle)
        if one == other:
            continue
        distance = distances[frozenset((one, other))]
        # Evicting two at once undoes progress, but now and then it is the only way on.
        if other in free or distance not in pairs or random.random() < 0.001:
            pairs = {each: pair for each, pair in pairs.items() if other not in pair}
            pairs[distance] = one, other
    return list(pairs.values())


def _tables(
    waiting: set[int], options: Sequence[_Option], met: Counter[int]
) -> list[Foursome] | None:
    """Seat the waiting partnerships, each known by its first player, the hardest to seat first."""
    if not waiting:
        return []
    options = [
        (table, more)
        for table, more in options
        if table[0] in waiting
        and table[1] in waiting
        and all(met.get(distance, 0) + count <= 2 for distance, count in more.items())
    ]
    choices = Counter(player for table, _ in options for player in table[:2])
    hardest = min(sorted(waiting), key=choices.__getitem__)
    for table, more in options:
        if hardest in table:
            rest = _tables(waiting - set(table), options, met + more)
            if rest is not None:
                return [table, *rest]
    return None


if __name__ == "__main__":
    sizes = [size for size in range(4, _LARGEST + 1) if size % 4 < 2]
    for size in map(int, sys.argv[1:] or sizes):
        seats = ", ".join(" ".join(map(str, table)) for table in first_round(size))
        print(f'{size}: "{seats}",', flush=True)
