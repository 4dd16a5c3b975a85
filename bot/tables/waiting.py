"""People who wait on a table: those for whom a seat is held, and the queue for the next game."""

from collections.abc import Sequence, Set
from dataclasses import replace

from bot.core.model import Person
from bot.tables import seating
from bot.tables.model import HeldSeat, NoticeReason, Status, Table
from euchre.refusal import Refusal

LONGEST_QUEUE = 8


class StaleInvitation(Refusal):
    def __init__(self) -> None:
        super().__init__("No seat is held for you there now. `/euchre` shows where you can play.")


def invite(table: Table, sender_id: int, people: Sequence[Person]) -> Table:
    """Hold a seat for each, the first of them as the sender's partner if there is room."""
    seating.check_lobby(table)
    partners = table.variant.partners_of(seating.seated(table, sender_id).seat)
    for person in people:
        if table.sitter(person.id) or table.held_for(person.id):
            raise Refusal(f"<@{person.id}> already has a seat at this table.")
    free = sorted(seating.free_seats(table), key=lambda seat: seat not in partners)
    if len(people) > len(free):
        raise Refusal(f"There is room for {len(free) or 'no'} more at this table.")
    return _ask(table, list(map(HeldSeat, people, free)))


def _ask(table: Table, seats: Sequence[HeldSeat]) -> Table:
    for each in seats:
        table = seating.stop_waiting(table, each.person.id)
    table = table.with_notice(NoticeReason.ASKED)
    asked = (each._replace(notice=table.notices) for each in seats)
    return replace(table, held=(*table.held, *asked))


def accept(table: Table, person: Person) -> Table:
    if not (table.live and (table.held_for(person.id) or table.seated(person.id))):
        raise StaleInvitation
    return seating.sit(table, person)


def decline(table: Table, user_id: int) -> Table:
    if not (table.live and table.held_for(user_id)):
        raise StaleInvitation
    return seating.stop_waiting(table, user_id).with_notice(NoticeReason.DECLINED)


def join_queue(table: Table, person: Person) -> Table:
    if not table.live:
        raise Refusal("That game is over. `/euchre` shows where you can play.")
    if table.arranged:
        raise Refusal("This table belongs to a night or a tournament, so it has no next game.")
    if table.seated(person.id) or table.held_for(person.id):
        raise Refusal("You already have a seat at this table.")
    if any(waiter.id == person.id for waiter in table.queue):
        return table
    if len(table.queue) >= LONGEST_QUEUE:
        raise Refusal(f"The queue is full, at {LONGEST_QUEUE}. A second table would be quicker.")
    return replace(table, queue=(*table.queue, person))


def release_seats(table: Table, busy: Set[int]) -> Table:
    """Stop holding seats for people who could not take them. A series waits for its players."""
    held = tuple(each for each in table.held if each.person.id not in busy)
    if held == table.held or table.series_wins:
        return table
    return replace(table, held=held, computer_seats=0)


def offer_free_seats(table: Table, busy: Set[int]) -> Table:
    """Offer a lobby's free seats to the front of its queue. The busy keep their places in it."""
    if table.status is not Status.LOBBY or table.computer_seats:
        return table
    free = (person for person in table.queue if person.id not in busy)
    offers = list(map(HeldSeat, free, seating.free_seats(table)))
    return _ask(table, offers) if offers else table
