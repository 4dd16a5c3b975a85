"""Finding a seating from which the rest of the night can be played without a forbidden repeat.

The search depends only on who has met whom tonight, never on the seed or the season. So the way
through that it finds in one round it finds again in the next, in fewer steps: if a night can be
finished at its start, as the tests show for every size, it can be finished from every round that
this module has approved.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

from euchre.league.pairing.history import Foursome, History, oppositions, partnerships
from euchre.league.pairing.seating import Seating

_STEPS = 2_000


class Lookahead:
    """A depth-first search for rounds with no partner twice and no opponent too often."""

    def __init__(self, night: History, rounds: int, most_oppositions: int) -> None:
        self._partnered = [row.copy() for row in night.partnered]
        self._opposed = [row.copy() for row in night.opposed]
        self._games = night.games.copy()
        self._rounds = rounds
        self._most = most_oppositions
        self._steps = 0

    def approves(self, seating: Seating) -> bool:
        """Whether this round keeps the limits, and leaves rounds after it that do."""
        self._steps = _STEPS
        return all(map(self._allows, seating)) and self._leads_on(seating, self._rounds)

    def way_through(self, seated: Sequence[int] | None = None) -> Seating | None:
        """A round that `approves` would, of just these players if any are given."""
        self._steps = _STEPS
        return self._first_round(self._rounds, seated)

    def _first_round(self, rounds: int, seated: Sequence[int] | None = None) -> Seating | None:
        for players in self._fair_choices(rounds) if seated is None else [seated]:
            for seating in self._seatings(list(players)):
                if self._leads_on(seating, rounds):
                    return seating
            if self._steps <= 0:
                break
        return None

    def _leads_on(self, seating: Seating, rounds: int) -> bool:
        if rounds == 1:
            return True
        self._count(seating, +1)
        found = self._first_round(rounds - 1)
        self._count(seating, -1)
        return found is not None

    def _fair_choices(self, rounds: int) -> Iterator[list[int]]:
        """Each set of players who may be seated: those who have played most sit out."""
        games = self._games
        # Mixed anew for each round, or the same few would be left to the last table every time.
        players = Random(rounds).sample(range(len(games)), len(games))
        spare = len(players) % 4
        bar = sorted(games)[-spare] if spare else max(games) + 1
        due = [player for player in players if games[player] <= bar]
        level = [player for player in due if games[player] == bar]
        for byes in combinations(level, len(due) % 4):
            yield [player for player in due if player not in byes]

    def _seatings(self, players: list[int]) -> Iterator[Seating]:
        if not players:
            yield ()
            return
        first, *others = players
        self._steps -= 1
        rivals = [player for player in others if self._opposed[first][player] < self._most]
        rivals.sort(key=self._opposed[first].__getitem__)
        for partner in others:
            if self._partnered[first][partner]:
                continue
            met = self._opposed[partner]
            for left, right in combinations(
                (p for p in rivals if p != partner and met[p] < self._most), 2
            ):
                if self._steps <= 0:
                    return
                if not self._partnered[left][right]:
                    table = first, left, partner, right
                    for rest in self._seatings([p for p in others if p not in table]):
                        yield table, *rest

    def _allows(self, table: Foursome) -> bool:
        return not any(self._partnered[a][b] for a, b in partnerships(table)) and all(
            self._opposed[a][b] < self._most for a, b in oppositions(table)
        )

    def _count(self, tables: Iterable[Foursome], change: int) -> None:
        for table in tables:
            for player in table:
                self._games[player] += change
            for tally, pairs in (self._partnered, partnerships), (self._opposed, oppositions):
                for a, b in pairs(table):
                    tally[a][b] += change
                    tally[b][a] += change
