"""The next game at a table: who sits where, and how a series stands."""

from collections.abc import Set
from dataclasses import replace
from enum import StrEnum

from bot.core.model import Person
from bot.tables import seating
from bot.tables.arranging import lineup
from bot.tables.model import HeldSeat, NoticeReason, Presence, Status, Table, TableFacts
from bot.tables.waiting import LONGEST_QUEUE
from euchre.refusal import Refusal
from euchre.seats import SEATS, SIDES, Seat, Side, side_of

# North stays, so that three switches give everyone each partner once.
_SWITCHED = (0, 2, 3, 1)


class NextGame(StrEnum):
    SAME = "same"
    SWITCH = "switch"  # partners
    WINNERS = "winners"  # stay, and the queue takes the losers' seats


def winner(table: TableFacts, score: tuple[int, ...]) -> Side | None:
    decided = table.status is Status.FINISHED and score[0] != score[1]
    return score.index(max(score)) if decided else None


def series_tally(table: TableFacts, score: tuple[int, ...]) -> tuple[int, int]:
    """Games won by each side, with this one if it has finished. A tie counts for neither."""
    side = winner(table, score)
    return table.north_south_wins + (side == 0), table.east_west_wins + (side == 1)


def series_goes_on(table: TableFacts, score: tuple[int, ...]) -> bool:
    """Whether this game finished, and left its series undecided."""
    undecided = 2 * max(series_tally(table, score)) < table.terms.best_of
    return table.status is Status.FINISHED and table.terms.best_of > 1 and undecided


def with_series_of(last: Table, table: Table) -> Table:
    if not series_goes_on(last, last.game.score):
        return table
    north_south, east_west = series_tally(last, last.game.score)
    return replace(table, north_south_wins=north_south, east_west_wins=east_west)


def next_table(
    last: Table, choice: NextGame, asker_id: int, earlier: list[bool], busy: Set[int] = frozenset()
) -> Table:
    """A lobby with a seat held for each player. `earlier` is from `rematches_of` that game.

    Only a game's first rematch mentions anyone, so that its button cannot be used to pester.
    Winners stay passes over those in the queue who are `busy` with another game.
    """
    players = {
        s.seat: Person(s.user_id, s.name)
        for s in last.sitters
        if s.user_id > 0 and (s.seated or (s.user_id == asker_id and s.presence is Presence.LEFT))
    }
    queue = () if earlier else last.queue
    if choice is NextGame.SWITCH:
        players = {_SWITCHED[seat]: person for seat, person in players.items()}
    elif choice is NextGame.WINNERS:
        players, queue = _winners_stay(last, players, queue, busy)
    had_computers = not all(map(last.holder, SEATS)) and choice is not NextGame.WINNERS
    table = Table.blank(
        last.setup,
        guild_id=last.guild_id,
        channel_id=last.channel_id,
        parent_id=last.parent_id,
        level=last.level,
        open_seats=last.open_seats,
        follows=last.id,
        deals_at=len(players) if had_computers and players else len(SEATS),
        held=tuple(HeldSeat(person, seat, int(not earlier)) for seat, person in players.items()),
        queue=queue,
    )
    if choice is NextGame.SAME and not any(earlier):
        table = with_series_of(last, table)
    return table if earlier else table.with_notice(NoticeReason.ASKED)


def sit(table: Table, person: Person, last: Table) -> Table:
    """Take one's seat for the next game, unless it is one's turn to wait."""
    if not seating.takes_anyone(table) and any(each.id == person.id for each in table.queue):
        return table
    was = last.sitter(person.id)
    old_seat_free = was and was.seat in seating.free_seats(table) and not table.held_for(person.id)
    # They tapped for the same game again, and may not have seen that it is now another.
    agreed = (
        table.setup == last.setup or table.follows != last.id or table.status is not Status.LOBBY
    )
    table = seating.sit(table, person, was.seat if was and old_seat_free else None, agreed=agreed)
    return table if agreed else table.with_notice(NoticeReason.NEW_TERMS)


def _winners_stay(
    last: Table, players: dict[Seat, Person], queue: tuple[Person, ...], busy: Set[int]
) -> tuple[dict[Seat, Person], tuple[Person, ...]]:
    """The losers go to the back of the queue. If it is short, that brings one straight back."""
    side = winner(last, last.game.score)
    if side is None or not queue:
        raise Refusal("That needs winners, and someone in the queue. **Rematch** plays again.")
    staying = {seat: person for seat, person in players.items() if side_of(seat) == side}
    line = [*queue, *(person for seat, person in players.items() if seat not in staying)]
    open_seats = [seat for seat in SEATS if seat not in staying]
    free = (person for person in line if person.id not in busy)
    coming = dict(zip(open_seats, free, strict=False))
    still_waiting = [person for person in line if person not in coming.values()]
    return staying | coming, tuple(still_waiting[:LONGEST_QUEUE])


def afresh_if_changed(before: Table, table: Table) -> Table:
    """A series, and dealing with computers unasked, are only for the same partnerships."""
    if before.id and before.status is Status.LOBBY and _sides(before) != _sides(table):
        return replace(table, north_south_wins=0, east_west_wins=0, deals_at=len(SEATS))
    return table


def _sides(table: Table) -> list[set[int]]:
    people = lineup(table).items()
    return [{person.id for seat, person in people if side_of(seat) == side} for side in SIDES]
