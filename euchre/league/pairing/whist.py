"""Perfect charts: everyone partners everyone once and opposes everyone twice.

Such a chart, a whist tournament, takes 4n - 1 rounds for 4n players and 4n + 1 rounds for 4n + 1.
The players stand in a circle, with one outside it if they number 4n, and each round is the first
with everyone in the circle moved on a place. `scripts/whist_starters.py` finds the first rounds.
"""

from collections.abc import Sequence
from random import Random

from euchre.league.pairing.history import Round

# By the number of players: the first round's tables, each clockwise.
_FIRST_ROUNDS = {
    4: "3 1 0 2",
    5: "3 4 2 1",
    8: "7 3 0 2, 6 5 4 1",
    9: "6 2 3 1, 8 5 4 7",
    12: "2 4 9 5, 7 3 1 6, 11 8 0 10",
    13: "1 8 4 2, 5 10 7 9, 12 6 3 11",
    16: "12 6 10 5, 7 13 2 4, 9 11 1 8, 15 14 0 3",
    17: "6 1 12 14, 9 7 4 5, 10 3 2 13, 15 11 16 8",
    20: "1 7 6 18, 17 3 13 5, 19 14 0 4, 8 10 2 11, 16 12 9 15",
    21: "4 1 11 10, 2 16 18 6, 17 9 14 8, 5 13 3 7, 19 20 15 12",
    24: "4 11 3 21, 7 20 1 12, 10 17 6 8, 16 13 5 15, 23 9 0 14, 22 18 19 2",
    25: "4 2 18 23, 17 15 8 5, 13 22 14 3, 19 6 11 1, 12 16 10 9, 20 24 7 21",
    28: "23 1 8 17, 2 11 21 25, 9 26 7 20, 10 5 3 4, 27 13 0 16, 15 14 6 18, 19 22 24 12",
    29: "16 4 5 2, 28 18 13 24, 8 12 15 21, 11 19 10 23, 22 7 14 20, 25 6 1 3, 9 27 26 17",
    32: (
        "1 16 3 10, 28 29 13 11, 4 24 30 12, 31 5 0 22, "
        "18 7 15 8, 21 17 14 26, 9 23 20 19, 27 2 6 25"
    ),
    33: (
        "5 3 1 27, 10 25 21 31, 8 22 15 9, 6 14 11 30, "
        "28 12 18 13, 20 19 23 7, 26 16 24 2, 32 29 17 4"
    ),
    36: (
        "1 9 34 28, 8 15 13 12, 10 17 6 30, 35 29 0 18, "
        "16 31 22 4, 5 7 20 19, 25 3 24 21, 2 32 27 11, 14 26 23 33"
    ),
    37: (
        "2 3 32 6, 21 30 13 15, 5 27 29 25, 12 33 11 24, "
        "18 19 22 8, 36 17 26 31, 10 23 16 35, 20 4 1 9, 34 7 14 28"
    ),
    40: (
        "6 1 29 23, 20 30 10 17, 39 4 0 18, 9 34 33 22, 13 16 31 14, "
        "2 36 11 35, 21 5 24 12, 26 8 37 28, 38 15 3 7, 25 27 19 32"
    ),
    41: (
        "21 5 22 30, 19 32 1 29, 8 13 17 15, 39 14 2 20, 26 11 12 6, "
        "23 24 35 9, 16 36 33 28, 40 18 10 37, 25 27 4 34, 38 31 7 3"
    ),
    44: (
        "43 1 0 4, 2 31 10 11, 24 33 30 7, 22 28 18 29, 39 12 41 26, "
        "5 13 15 20, 23 17 35 42, 40 9 19 14, 38 25 27 6, 32 36 16 8, 37 34 3 21"
    ),
    45: (
        "30 1 2 19, 44 3 31 5, 6 41 17 8, 9 36 12 32, 39 42 29 37, "
        "38 13 16 28, 43 4 34 20, 10 15 24 40, 7 33 26 25, 22 11 23 18, 27 14 21 35"
    ),
}


def circle_size(players: int) -> int:
    """How many players move from round to round, which is also the number of rounds."""
    return players if players % 2 else players - 1


def moved(player: int, by: int, circle: int) -> int:
    """The player who is `by` places further round the circle."""
    if player == circle:
        return player
    if circle == 9:
        # No first round works for a circle of nine, so they move on a three by three grid.
        return (player // 3 + by // 3) % 3 * 3 + (player + by) % 3
    return (player + by) % circle


def perfect_chart(present: Sequence[int], *, seed: int = 0) -> list[Round] | None:
    """Every round for these players, or None if their number has no perfect chart here."""
    players = sorted(set(present))
    if len(players) not in _FIRST_ROUNDS:
        return None
    Random(seed).shuffle(players)
    circle = circle_size(len(players))
    first = [list(map(int, table.split())) for table in _FIRST_ROUNDS[len(players)].split(",")]
    rounds = []
    for by in range(circle):
        seated = ([players[moved(player, by, circle)] for player in table] for table in first)
        tables = tuple((a, b, c, d) for a, b, c, d in seated)
        rounds.append(Round(tables, tuple(set(players).difference(*tables))))
    return rounds


def perfect_round(
    present: Sequence[int], tonight: Sequence[Round], *, seed: int = 0
) -> Round | None:
    """The next round of the perfect chart, or None unless tonight has followed it so far.

    After its last round the chart begins again.
    """
    rounds = perfect_chart(present, seed=seed)
    if rounds is None or any(
        set(past.tables) != set(rounds[number % len(rounds)].tables)
        for number, past in enumerate(tonight)
    ):
        return None
    return rounds[len(tonight) % len(rounds)]
