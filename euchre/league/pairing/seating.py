"""Seatings that repeat as little as possible, found by swapping seats."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from euchre.league.pairing.history import Foursome, History, oppositions, partnerships

Seating = tuple[Foursome, ...]

# Each kind of repeat weighs more than any likely number of the next kind.
_STEP = 1 << 14
_NIGHT_PARTNER, _NIGHT_THIRD_OPPOSITION, _NIGHT_OPPONENT, _SEASON_PARTNER = (
    _STEP**power for power in (4, 3, 2, 1)
)
# Fresh starts are cheap in a small room, where they matter most.
_SEATS_SHUFFLED = 320
_LEAST_STARTS = 2


class Repeats:
    """The price of seating two players as partners or as opponents."""

    def __init__(self, night: History, season: History) -> None:
        room = range(len(night.games))
        self._partner = [[0] * len(room) for _ in room]
        self._opponent = [[0] * len(room) for _ in room]
        for a, b in combinations(room, 2):
            partnered, opposed = night.partnered[a][b], night.opposed[a][b]
            # Two who have shared a table tonight in the other way would rather meet someone new.
            self._partner[a][b] = self._partner[b][a] = (
                partnered * _NIGHT_PARTNER + season.partnered[a][b] * _SEASON_PARTNER + opposed
            )
            self._opponent[a][b] = self._opponent[b][a] = (
                max(0, opposed - 1) * _NIGHT_THIRD_OPPOSITION
                + opposed * _NIGHT_OPPONENT
                + season.opposed[a][b]
                + partnered
            )

    def seatings(self, players: Sequence[int], random: Random) -> list[Seating]:
        """Several good seatings of these players, the best first."""
        found = []
        for _ in range(max(_LEAST_STARTS, _SEATS_SHUFFLED // len(players))):
            seats = random.sample(players, len(players))
            while self._swap_players(seats) or self._swap_sides(seats):
                pass
            found.append(tuple(_tables(seats)))
        return sorted(found, key=lambda seating: sum(map(self._price, seating)))

    def _price(self, table: Foursome) -> int:
        partners = sum(self._partner[a][b] for a, b in partnerships(table))
        return partners + sum(self._opponent[a][b] for a, b in oppositions(table))

    def _swap_players(self, seats: list[int]) -> bool:
        """Make each swap of two players that lowers the price; say whether any did."""
        partner, opponent = self._partner, self._opponent

        # Seats run in fours, so seat ^ 2 is across the table and ^ 1 and ^ 3 are beside it.
        def price(seat: int) -> int:
            player = seats[seat]
            against = opponent[player]
            return (
                partner[player][seats[seat ^ 2]]
                + against[seats[seat ^ 1]]
                + against[seats[seat ^ 3]]
            )

        prices = list(map(price, range(len(seats))))
        improved = False
        for i, j in combinations(range(len(seats)), 2):
            if before := prices[i] + prices[j]:
                seats[i], seats[j] = seats[j], seats[i]
                if price(i) + price(j) < before:
                    improved = True
                    for seat in (i, i ^ 1, i ^ 2, i ^ 3, j, j ^ 1, j ^ 2, j ^ 3):
                        prices[seat] = price(seat)
                else:
                    seats[i], seats[j] = seats[j], seats[i]
        return improved

    def _swap_sides(self, seats: list[int]) -> bool:
        """The same for partnerships, which single swaps cannot move without breaking them up."""

        def price(side: int, facing: int) -> int:
            one, other = self._opponent[seats[side]], self._opponent[seats[side ^ 2]]
            left, right = seats[facing ^ 1], seats[facing ^ 3]
            return one[left] + one[right] + other[left] + other[right]

        improved = False
        for i, j in combinations((seat for seat in range(len(seats)) if not seat & 2), 2):
            if i ^ j != 1 and price(i, j) + price(j, i) < price(i, i) + price(j, j):
                seats[i], seats[j] = seats[j], seats[i]
                seats[i ^ 2], seats[j ^ 2] = seats[j ^ 2], seats[i ^ 2]
                improved = True
        return improved


def _tables(seats: list[int]) -> Iterator[Foursome]:
    return zip(seats[0::4], seats[1::4], seats[2::4], seats[3::4], strict=True)
