"""From who is present, and the places that they have had, to their next places. No I/O."""

from collections.abc import Mapping, Sequence
from itertools import groupby, permutations

from bot.competitions.model import NO_WINNER, Booking, Competition, RoundPlace
from bot.competitions.namesakes import distinct_names
from bot.competitions.terms import Pairing
from euchre.league.pairing import USUAL_NIGHT, Round, next_round, perfect_round, winners_move_up
from euchre.league.pairing.history import Foursome, partnerships
from euchre.seats import Score, Seat

_NOBODY = 0  # a computer, or someone erased


def season_rounds(seatings: Sequence[Sequence[int]], left_over: Sequence[int]) -> list[Round]:
    """A season's games and byes, as pairing takes them. It counts them, in whatever rounds."""
    games = Round(tuple((a, b, c, d) for a, b, c, d in seatings), ())
    return [games, *(Round((), (user_id,)) for user_id in left_over)]


def next_places(
    night: Competition,
    names: Mapping[int, str],
    earlier: Sequence[RoundPlace],
    season: Sequence[Round],
    shuffle: int = 0,
) -> list[RoundPlace]:
    """A place in the night's next round for each of these people. Each `shuffle` may differ."""
    tonight = [_round(list(places)) for _, places in groupby(earlier, lambda place: place.round)]
    # A seat among computers is a bye to pairing, which so shares them out. A partner there counts
    # as tonight's, and an opponent as the season's.
    spare = Round(_tables([place for place in earlier if place.left_over]), ())
    present, pairing, paired = list(names), night.terms.pairing, None
    if len(present) < 4:
        paired = Round((), tuple(present))
    elif pairing is Pairing.MOVE_UP and night.round:
        scores = [_score(b) for b in night.this_round if b.places and not b.places[0].left_over]
        paired = winners_move_up(present, tonight, scores, seed=night.id)
    elif pairing is Pairing.PERFECT:
        paired = perfect_round(present, tonight, seed=night.id)
    paired = paired or next_round(
        present, tonight, [*season, spare], partnered=_partners([spare]), seed=night.id + shuffle
    )
    tables: list[Sequence[int]] = [*paired.tables]
    if night.terms.computers:
        may_part = bool(paired.tables) and night.round < USUAL_NIGHT
        tables += _spare_tables(paired.byes, [*tonight, spare], may_part=may_part)
    seats: dict[int, tuple[int | None, Seat | None]] = dict.fromkeys(names, (None, None))
    for number, table in enumerate(tables, 1):
        seats |= {user_id: (number, seat) for seat, user_id in enumerate(table)}
    return [
        RoundPlace(night.round + 1, user_id, name, *seats[user_id], user_id in paired.byes)
        for user_id, name in names.items()
    ]


def _score(booking: Booking) -> Score | None:
    """A reported score will do, since a round need not wait for it to stand."""
    scores = [game.score for game in booking.games if not game.voided]
    scores += [report.score for report in booking.reports if not report.disputed]
    return scores[0] if scores else None


def winner_of(booking: Booking) -> int:
    """The side that would move up from this table, or `NO_WINNER` if a lot would decide."""
    score = _score(booking)
    return NO_WINNER if score is None or score[0] == score[1] else int(score[1] > score[0])


def seating_of(night: Competition) -> tuple[Round, dict[int, str]]:
    """The latest round with its people's names, as a chart is drawn from them."""
    tables = {b.number: _tables(b.places)[0] for b in night.this_round if b.places}
    # A chart numbers its tables by their order, so one that erasure has emptied keeps its place.
    nobody = _NOBODY, _NOBODY, _NOBODY, _NOBODY
    in_order = tuple(tables.get(number, nobody) for number in range(1, max(tables, default=0) + 1))
    names = {**distinct_names(night), _NOBODY: "Someone"}
    return Round(in_order, tuple(place.user_id for place in night.byes)), names


def _round(places: Sequence[RoundPlace]) -> Round:
    byes = tuple(place.user_id for place in places if place.left_over)
    return Round(_tables([place for place in places if not place.left_over]), byes)


def _tables(places: Sequence[RoundPlace]) -> tuple[Foursome, ...]:
    tables: dict[tuple[int, int], list[int]] = {}
    for place in places:
        if place.seat is not None:
            seats = tables.setdefault((place.round, place.number or 0), [_NOBODY] * 4)
            seats[place.seat] = place.user_id
    return tuple((a, b, c, d) for _, (a, b, c, d) in sorted(tables.items()))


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
