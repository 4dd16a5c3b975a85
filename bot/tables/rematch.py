"""The next game at a table: who sits where, and how a series stands."""

from collections.abc import Sequence, Set
from dataclasses import replace
from enum import StrEnum

from bot.core.model import Person
from bot.tables import seating
from bot.tables.arranging import lineup
from bot.tables.model import HeldSeat, NoticeReason, Presence, Status, Table, TableFacts
from bot.tables.terms import Setup
from bot.tables.waiting import LONGEST_QUEUE
from euchre.house_rules import TABLE_SIZES
from euchre.refusal import Refusal
from euchre.seats import Seat, Side
from euchre.variant import Variant


class NextGame(StrEnum):
    SAME = "same"
    SWITCH = "switch"  # partners
    WINNERS = "winners"  # stay, and the queue takes the losers' seats
    BIGGER = "bigger"  # a table, with seats for the queue as well


def winner(table: TableFacts, score: tuple[int, ...]) -> Side | None:
    decided = table.status is Status.FINISHED and score.count(max(score)) == 1
    return score.index(max(score)) if decided else None


def series_tally(table: TableFacts, score: tuple[int, ...]) -> tuple[int, ...]:
    """Games won by each side, with this one if it has finished. A tie counts for nobody."""
    won, before = winner(table, score), table.series_wins or table.variant.no_score
    return tuple(wins + (side == won) for side, wins in enumerate(before))


def series_goes_on(table: TableFacts, score: tuple[int, ...]) -> bool:
    """Whether this game finished, and left its series undecided."""
    undecided = 2 * max(series_tally(table, score)) < table.terms.best_of
    return table.status is Status.FINISHED and table.terms.best_of > 1 and undecided


def with_series_of(last: Table, table: Table) -> Table:
    if not series_goes_on(last, last.game.score):
        return table
    tally = series_tally(last, last.game.score)
    return replace(table, series_wins=tally if any(tally) else ())


def size_with_queue(table: TableFacts) -> int | None:
    """The smallest table that would seat the queue too, or else the largest. None if no bigger."""
    people = sum(sitter.seated for sitter in table.sitters) + len(table.queue)
    size = min((size for size in TABLE_SIZES if size >= people), default=max(TABLE_SIZES))
    return size if size > table.variant.players else None


def next_table(
    last: Table, choice: NextGame, asker_id: int, earlier: list[bool], busy: Set[int] = frozenset()
) -> Table:
    """A lobby with a seat held for each player. `earlier` is from `rematches_of` that game.

    Only a game's first rematch mentions anyone, so that its button cannot be used to pester.
    Those in the queue who are `busy` with another game are passed over.
    """
    players = {
        s.seat: Person(s.user_id, s.name)
        for s in last.sitters
        if s.user_id > 0 and (s.seated or (s.user_id == asker_id and s.presence is Presence.LEFT))
    }
    queue, setup = () if earlier else last.queue, last.setup
    if choice is NextGame.SWITCH:
        # North stays and the others move round, which in time gives everyone each partner.
        others = last.variant.seats[1:]
        moves = dict(zip(others, (*others[1:], others[0]), strict=True))
        players = {moves.get(seat, seat): person for seat, person in players.items()}
    elif choice is NextGame.WINNERS:
        players, queue = _winners_stay(last, players, queue, busy)
    elif choice is NextGame.BIGGER:
        setup = setup.changed({"players": size_with_queue(last) or last.variant.players})
        players, queue = _seat_line(setup.rules.variant, players, queue, busy)
    same_people = players and choice in (NextGame.SAME, NextGame.SWITCH)
    keeps_computers = same_people and not all(map(last.holder, last.variant.seats))
    table = Table.blank(
        setup,
        guild_id=last.guild_id,
        channel_id=last.channel_id,
        parent_id=last.parent_id,
        in_chat=last.in_chat,
        level=last.level,
        open_seats=last.open_seats,
        follows=last.id,
        computer_seats=last.variant.players - len(players) if keeps_computers else 0,
        held=tuple(HeldSeat(person, seat, int(not earlier)) for seat, person in players.items()),
        queue=queue,
    )
    if choice is NextGame.SAME and not any(earlier):
        table = with_series_of(last, table)
    return table if earlier else table.with_notice(NoticeReason.ASKED)


def sit(table: Table, person: Person, last: Table, expected: Setup) -> Table:
    """Take one's seat for the next game, unless it is one's turn to wait."""
    if not seating.takes_anyone(table) and any(each.id == person.id for each in table.queue):
        return table
    was = last.sitter(person.id)
    old_seat_free = was and was.seat in seating.free_seats(table) and not table.held_for(person.id)
    # They tapped for the `expected` game, and may not have seen that it is now another.
    agreed = table.setup == expected or table.follows != last.id or table.status is not Status.LOBBY
    table = seating.sit(table, person, was.seat if was and old_seat_free else None, agreed=agreed)
    return table if agreed else table.with_notice(NoticeReason.NEW_TERMS)


def _winners_stay(
    last: Table, players: dict[Seat, Person], queue: tuple[Person, ...], busy: Set[int]
) -> tuple[dict[Seat, Person], tuple[Person, ...]]:
    """Keep the winners' seats, and send the losers to the back of the queue.

    If it is short, that brings one straight back.
    """
    side = winner(last, last.game.score)
    if side is None or not queue:
        raise Refusal("That needs winners, and someone in the queue. **Rematch** plays again.")
    staying = {seat: players[seat] for seat in last.variant.seats_of(side) if seat in players}
    line = [*queue, *(person for seat, person in players.items() if seat not in staying)]
    return _seat_line(last.variant, staying, line, busy)


def _seat_line(
    variant: Variant, staying: dict[Seat, Person], line: Sequence[Person], busy: Set[int]
) -> tuple[dict[Seat, Person], tuple[Person, ...]]:
    """Give the other seats to the front of the line. Returns everyone's seat, and the queue."""
    open_seats = [seat for seat in variant.seats if seat not in staying]
    free = (person for person in line if person.id not in busy)
    coming = dict(zip(open_seats, free, strict=False))
    still_waiting = [person for person in line if person not in coming.values()]
    return staying | coming, tuple(still_waiting[:LONGEST_QUEUE])


def afresh_if_changed(before: Table, table: Table) -> Table:
    """Start a rematch's series afresh if the partnerships have changed, and then do not deal with
    computers unasked.
    """
    if before.id and before.status is Status.LOBBY and _sides(before) != _sides(table):
        return replace(table, series_wins=(), computer_seats=0)
    return table


def _sides(table: Table) -> list[set[int]]:
    people, sides = lineup(table), map(table.variant.seats_of, table.variant.sides)
    return [{people[seat].id for seat in seats if seat in people} for seats in sides]
