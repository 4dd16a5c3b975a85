"""Rounds, and the tally of who has met whom in them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

Foursome = tuple[int, int, int, int]
"""A table's players, clockwise."""
Pairs = list[list[int]]
"""A number for each pair of players, the same both ways round."""


@dataclass(frozen=True, slots=True)
class Round:
    """Each table's players clockwise, so first and third are partners, and who sits out."""

    tables: tuple[Foursome, ...]
    byes: tuple[int, ...]


def partnerships(table: Foursome) -> Iterator[tuple[int, int]]:
    yield from ((table[0], table[2]), (table[1], table[3]))


def oppositions(table: Foursome) -> Iterator[tuple[int, int]]:
    yield from ((table[seat - 1], table[seat]) for seat in range(4))


class History:
    """What some rounds held for the players now present, each known by their place in the list."""

    def __init__(
        self,
        players: Sequence[int],
        rounds: Iterable[Round],
        partnered: Iterable[tuple[int, int]] = (),
    ) -> None:
        self._places = places = {player: place for place, player in enumerate(players)}
        self.partnered: Pairs = [[0] * len(players) for _ in players]
        self.opposed: Pairs = [[0] * len(players) for _ in players]
        self.games = [0] * len(players)
        self.byes = [0] * len(players)
        self._count(self.partnered, partnered)
        for past in rounds:
            for player in places.keys() & past.byes:
                self.byes[places[player]] += 1
            for table in past.tables:
                for player in places.keys() & table:
                    self.games[places[player]] += 1
                self._count(self.partnered, partnerships(table))
                self._count(self.opposed, oppositions(table))

    def _count(self, tally: Pairs, pairs: Iterable[tuple[int, int]]) -> None:
        places = self._places
        for one, other in pairs:
            if one in places and other in places:
                tally[places[one]][places[other]] += 1
                tally[places[other]][places[one]] += 1
