"""From who is present, and the places that they have had, to their next places. No I/O."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, permutations

from euchre.league.pairing import Round, next_round
from euchre.league.pairing.history import Table, partnerships
from storage.nights.model import Night, Place

_NOBODY = 0  # a computer, or someone erased


def season_rounds(seatings: Sequence[Sequence[int]], left_over: Sequence[int]) -> list[Round]:
    """A season's games and byes, as pairing takes them. It counts them, in whatever rounds."""
    games = Round(tuple((a, b, c, d) for a, b, c, d in seatings), ())
    return [games, *(Round((), (user_id,)) for user_id in left_over)]


def next_places(
    night: Night, names: Mapping[int, str], earlier: Sequence[Place], season: Sequence[Round]
) -> list[Place]:
    """A place in the night's next round for each of these people."""
    tonight = [_round(list(places)) for _, places in groupby(earlier, lambda place: place.round)]
    if len(names) < 4:
        paired = Round((), tuple(names))
    else:
        paired = next_round(list(names), tonight, season, seed=night.id)

    def places() -> Iterator[tuple[int, int | None, int | None]]:
        spare = [_spare_table(paired.byes, tonight)] if night.computers else []
        for number, table in enumerate((*paired.tables, *spare), 1):
            yield from ((user_id, number, seat) for seat, user_id in enumerate(table))
        if not night.computers:
            yield from ((user_id, None, None) for user_id in paired.byes)

    return [
        Place(night.round + 1, user_id, names[user_id], number, seat, user_id in paired.byes)
        for user_id, number, seat in places()
    ]


def _round(places: Sequence[Place]) -> Round:
    """A seat among computers is a game, and also a turn at being left over."""
    seats = {(place.number, place.seat): place.user_id for place in places}

    def table(number: int) -> Table:
        a, b, c, d = (seats.get((number, seat), _NOBODY) for seat in range(4))
        return a, b, c, d

    numbers = sorted({place.number for place in places if place.number})
    return Round(tuple(map(table, numbers)), tuple(p.user_id for p in places if p.left_over))


def _spare_table(left_over: Sequence[int], tonight: Sequence[Round]) -> tuple[int, ...]:
    """From North on. Two sit against each other; of three, the two least used to it partner."""
    met = [set(pair) for past in tonight for table in past.tables for pair in partnerships(table)]
    return min(permutations(left_over), key=lambda seats: met.count(set(seats[::2])))
