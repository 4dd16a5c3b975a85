"""A night's next round: first who sits out, then who sits with whom."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from math import comb
from random import Random

from euchre.league.pairing.history import History, Round
from euchre.league.pairing.lookahead import Lookahead
from euchre.league.pairing.seating import Repeats, Seating
from euchre.league.pairing.whist import perfect_chart
from euchre.refusal import Refusal

MAX_PLAYERS = 200
MAX_ROUNDS = 50
USUAL_NIGHT = 6  # rounds, which is how far pairing looks ahead

_SEATINGS_TRIED = 6


def next_round(
    present: Sequence[int],
    tonight: Sequence[Round],
    season: Sequence[Round] = (),
    *,
    partnered: Iterable[tuple[int, int]] = (),
    seed: int = 0,
) -> Round:
    """Seat those present, repeating as little as possible of tonight and then of earlier nights.

    While the same six or more stay, six rounds bring no partner twice, byes within one of each
    other, and no opponent more than twice (three times, for exactly eight). Those who have
    `partnered` tonight during a bye are kept apart too, where that can be done.
    """
    players = sorted(set(present))
    check_room(len(players))
    random = Random(f"{seed} {len(tonight)}")
    night, earlier = History(players, tonight, partnered), History(players, season)
    seated = _to_seat(night, earlier, random)
    seating = _safest(Repeats(night, earlier).seatings(seated, random), seated, night, len(tonight))
    tables = tuple((players[a], players[b], players[c], players[d]) for a, b, c, d in seating)
    return Round(tables, tuple(sorted(set(players).difference(*tables))))


def chart(players: int, rounds: int, *, seed: int = 0) -> list[Round]:
    """A whole night for players numbered from 0. A long one follows the perfect chart, if any."""
    check_room(players)
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(f"A chart has 1 to {MAX_ROUNDS} rounds, not {rounds}.")
    perfect = perfect_chart(range(players), seed=seed)
    # In a shorter night, pairing round by round repeats no partner and spreads opponents wider.
    if perfect and rounds > max(USUAL_NIGHT, len(perfect) // 2):
        return list(islice(cycle(perfect), rounds))
    night: list[Round] = []
    for _ in range(rounds):
        night.append(next_round(range(players), night, seed=seed))
    return night


def check_room(players: int) -> None:
    """Refuses too few players for a round, or too many."""
    if players < 4:
        raise Refusal(f"A round needs at least 4 players, not {players}.")
    if players > MAX_PLAYERS:
        raise Refusal(f"A round seats at most {MAX_PLAYERS} players, not {players}.")


def _to_seat(night: History, season: History, random: Random) -> list[int]:
    """Everyone but those next in line for a bye."""

    def place_in_line(player: int) -> tuple[int, bool, int, float]:
        games, byes = night.games[player], night.byes[player]
        # Counting games puts latecomers at the back. A share, unlike a count, lets someone who
        # joins in mid-season off catching up on everyone else's byes.
        share = season.byes[player] / max(1, season.byes[player] + season.games[player])
        return -games, games + byes == 0, byes, share

    room = len(night.games)
    return sorted(random.sample(range(room), room), key=place_in_line)[room % 4 :]


def _safest(seatings: list[Seating], seated: list[int], night: History, played: int) -> Seating:
    """The best seating that does not lead to a dead end later in the night."""
    room = len(night.games)
    # Four or five players run out of partners before the usual night is over.
    rounds = min(USUAL_NIGHT, comb(room, 2) // (room // 4 * 2)) - played
    if rounds < 1:
        return seatings[0]
    # For eight, so few charts keep to two oppositions that finding one is too slow.
    limit = 3 if room == 8 else 2
    # Comings and goings may put the limit on opponents out of reach; partners still matter.
    for most_oppositions in (limit, USUAL_NIGHT):
        ahead = Lookahead(night, rounds, most_oppositions)
        approved = next(filter(ahead.approves, seatings[:_SEATINGS_TRIED]), None)
        if safe := approved or ahead.way_through(seated) or ahead.way_through():
            return safe
    return seatings[0]
