"""From who is present, and the places that they have had, to their next places. No I/O."""

from collections.abc import Mapping, Sequence
from itertools import groupby, permutations

from euchre.league.pairing import USUAL_NIGHT, Round, next_round
from euchre.league.pairing.history import Table, partnerships
from euchre.seats import Seat
from storage.nights.model import Night, RoundPlace

_NOBODY = 0  # a computer, or someone erased


def season_rounds(seatings: Sequence[Sequence[int]], left_over: Sequence[int]) -> list[Round]:
    """A season's games and byes, as pairing takes them. It counts them, in whatever rounds."""
    games = Round(tuple((a, b, c, d) for a, b, c, d in seatings), ())
    return [games, *(Round((), (user_id,)) for user_id in left_over)]


def next_places(
    night: Night, names: Mapping[int, str], earlier: Sequence[RoundPlace], season: Sequence[Round]
) -> list[RoundPlace]:
    """A place in the night's next round for each of these people."""
    tonight = [_round(list(places)) for _, places in groupby(earlier, lambda place: place.round)]
    # A seat among computers is a bye to pairing, which so shares them out. A partner there counts
    # as tonight's, and an opponent as the season's.
    spare = Round(_tables([place for place in earlier if place.left_over]), ())
    if len(names) < 4:
        paired = Round((), tuple(names))
    else:
        paired = next_round(
            list(names), tonight, [*season, spare], partnered=_partners([spare]), seed=night.id
        )
    tables: list[Sequence[int]] = [*paired.tables]
    if night.computers:
        may_part = bool(paired.tables) and night.round < USUAL_NIGHT
        tables += _spare_tables(paired.byes, [*tonight, spare], may_part=may_part)
    seats: dict[int, tuple[int | None, Seat | None]] = dict.fromkeys(names, (None, None))
    for number, table in enumerate(tables, 1):
        seats |= {user_id: (number, seat) for seat, user_id in enumerate(table)}
    return [
        RoundPlace(night.round + 1, user_id, name, *seats[user_id], user_id in paired.byes)
        for user_id, name in names.items()
    ]


def _round(places: Sequence[RoundPlace]) -> Round:
    byes = tuple(place.user_id for place in places if place.left_over)
    return Round(_tables([place for place in places if not place.left_over]), byes)


def _tables(places: Sequence[RoundPlace]) -> tuple[Table, ...]:
    tables: dict[tuple[int, int | None], list[int]] = {}
    for place in places:
        if place.seat is not None:
            seats = tables.setdefault((place.round, place.number), [_NOBODY] * 4)
            seats[place.seat] = place.user_id
    return tuple((a, b, c, d) for a, b, c, d in tables.values())


def _partners(rounds: Sequence[Round]) -> list[tuple[int, int]]:
    return [pair for past in rounds for table in past.tables for pair in partnerships(table)]


def _spare_tables(
    left_over: Sequence[int], tonight: Sequence[Round], *, may_part: bool
) -> list[Sequence[int]]:
    """From North on. Two sit against each other; of three, the two least used to it partner.

    Three who have all been partners take two tables, if they `may_part`.
    """
    met = list(map(set, _partners(tonight)))
    seats = min(permutations(left_over), key=lambda seats: met.count(set(seats[::2])))
    return [seats[:2], seats[2:]] if may_part and set(seats[::2]) in met else [seats]
