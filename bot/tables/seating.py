"""Sitting down and standing up. Each function returns the table as it then is, or refuses."""

from dataclasses import replace

from bot.core.fitting import listed
from bot.core.model import Person
from bot.tables.model import Presence, Reason, Sitter, Status, Table, TableFacts
from euchre.refusal import Refusal
from euchre.seats import Seat


class TableFull(Refusal):
    """There is no seat that this person may take."""

    def __init__(self, table: Table) -> None:
        if not table.in_chat and any(sitter.presence is Presence.LEFT for sitter in table.sitters):
            words = "This game is under way. To play for someone who left, use `/table substitute`."
        elif table.held:
            words = "This table is full: its other seats are held for people who have been asked."
        elif len(table.sitters) < table.variant.players:
            words = "This table is full: whoever opened it chose to keep the computers."
        else:
            words = "This table is full."
        super().__init__(words)
        self.table = table


def sit(table: Table, person: Person, seat: Seat | None = None, *, agreed: bool = True) -> Table:
    """Take a free seat, a computer's, or one's own again. Filling a lobby starts the game."""
    _check_open(table)
    known, held = table.sitter(person.id), table.held_for(person.id)
    places = table.variant.seat_names
    if seat is not None and seat not in table.variant.seats:
        raise no_such_seat(table)
    if known and table.status is not Status.LOBBY:
        return _rejoin(table, known, seat)
    if known and seat in (None, known.seat):
        raise Refusal(f"You are already at this table, sitting {places[known.seat]}.")
    free = [held.seat, *free_seats(table)] if held else free_seats(table)
    if not free or not (known or held or takes_anyone(table)):
        raise TableFull(table)
    if seat is not None and seat not in free:
        names = ", ".join(places[place] for place in free)
        raise Refusal(f"{places[seat]} is taken. Free: {names}.")
    seat = free[0] if seat is None else seat
    table = stop_waiting(table, person.id)
    first = table.status is Status.LOBBY and not table.sitters
    sitter = known or Sitter(
        person.id, person.name, seat, since=table.decision, host=first, agreed=agreed
    )
    return deal_if_ready(_with(table, replace(sitter, seat=seat)))


def seat_named(table: TableFacts, name: str) -> Seat:
    if name not in table.variant.seat_names:
        raise no_such_seat(table)
    return table.variant.seat_names.index(name)


def no_such_seat(table: TableFacts) -> Refusal:
    return Refusal(f"This table's seats are {listed(table.variant.seat_names)}.")


def free_seats(table: TableFacts) -> list[Seat]:
    """The seats that nobody has and that are held for nobody."""
    held = {each.seat for each in table.held}
    return [seat for seat in table.variant.seats if table.holder(seat) is None and seat not in held]


def takes_anyone(table: TableFacts) -> bool:
    """Whether a passer-by can sit down. Not in a computer's place, while a rematch gathers."""
    welcome = not table.computer_seats if table.status is Status.LOBBY else table.open_seats
    return welcome and bool(free_seats(table))


def stop_waiting(table: Table, user_id: int) -> Table:
    """Give up a held seat, or a place in the queue."""
    return replace(
        table,
        held=tuple(each for each in table.held if each.person.id != user_id),
        queue=tuple(person for person in table.queue if person.id != user_id),
    )


def deal_if_ready(table: Table) -> Table:
    full = table.status is Status.LOBBY and len(table.sitters) >= table.deals_at
    return _begin(table) if full and all(sitter.agreed for sitter in table.sitters) else table


def _rejoin(table: Table, known: Sitter, seat: Seat | None) -> Table:
    if seat not in (None, known.seat):
        raise _second_seat(table, known)
    if known.presence is Presence.REPLACED:
        raise Refusal(
            "A substitute has your seat. If they leave, `/table substitute` takes it back."
        )
    if known.presence is Presence.AWAY:
        return come_back(table, known.user_id)
    if known.presence is Presence.HERE:
        raise Refusal("You are already playing here. `/hand` shows your cards.")
    return _with(table, replace(known, presence=Presence.HERE))


def _second_seat(table: Table, known: Sitter) -> Refusal:
    place = table.variant.seat_names[known.seat]
    return Refusal(f"Whoever has seen {place}'s cards cannot take another seat in this game.")


def start(table: Table, level: str) -> Table:
    """Deal now, with computers in the empty seats."""
    check_lobby(table)
    if waiting := [f"<@{sitter.user_id}>" for sitter in table.sitters if not sitter.agreed]:
        raise Refusal(
            f"The terms have changed, and the deal waits for OK from {', '.join(waiting)}."
        )
    if not table.sitters:
        raise Refusal("Nobody has sat down yet.")
    return _begin(replace(table, level=level))


def _begin(table: Table) -> Table:
    sitters = tuple(replace(sitter, began=True, host=False) for sitter in table.sitters)
    return replace(table, status=Status.PLAYING, sitters=sitters, motion=None, held=())


def leave(table: Table, user_id: int) -> Table:
    sitter = seated(table, user_id)
    if table.status is not Status.LOBBY:
        return _with(table, replace(sitter, presence=Presence.LEFT))
    others = tuple(other for other in table.sitters if other is not sitter)
    # With nobody left to play with, the invitations are withdrawn.
    table = replace(table, sitters=others, motion=None, held=table.held if others else ())
    return _with(table, replace(others[0], host=True)) if sitter.host and others else table


def come_back(table: Table, user_id: int) -> Table:
    """Give their seat back to someone who timed out, at any sign of life."""
    table = back_in_reach(table) if table.seated(user_id) else table
    sitter = table.sitter(user_id)
    if table.live and sitter and sitter.presence is Presence.AWAY:
        table = replace(table, returned=table.decision)
        return _with(table, replace(sitter, presence=Presence.HERE))
    return table


def wait_for_tap(table: Table) -> Table:
    """Stop the clock of a table whose player to act cannot be told so."""
    return replace(table, status=Status.PAUSED, reason=Reason.OUT_OF_REACH)


def back_in_reach(table: Table) -> Table:
    waiting = table.live and table.reason is Reason.OUT_OF_REACH
    return replace(table, status=Status.PLAYING, reason=None) if waiting else table


def time_out(table: Table, sitter: Sitter) -> Table:
    return _with(table, replace(sitter, presence=Presence.AWAY, timed_out=table.decision))


def substitute(
    table: Table, outgoing_id: int, incoming: Person, *, asked_by: int, organiser: bool
) -> Table:
    """Hand a seat over, cards and all. Its result stays with whoever began there."""
    _check_open(table)
    outgoing = table.sitter(outgoing_id)
    if table.status is Status.LOBBY:
        raise Refusal("The game has not started: `/leave` and `/join` change the seats.")
    if outgoing is None or outgoing.presence is Presence.REPLACED:
        raise Refusal("That person has no seat at this table.")
    volunteer = outgoing.presence is Presence.LEFT and asked_by == incoming.id
    if not (organiser or volunteer):
        raise Refusal(
            "Only an organiser can move people in and out of seats. Otherwise the player uses "
            "`/leave`, and their replacement then uses this command."
        )
    known = table.sitter(incoming.id)
    if known is outgoing:
        raise Refusal("Name someone else to take the seat.")
    if known and known.seat != outgoing.seat:
        raise _second_seat(table, known)
    table = _with(stop_waiting(table, incoming.id), replace(outgoing, presence=Presence.REPLACED))
    began = known is not None and known.began
    sitter = Sitter(incoming.id, incoming.name, outgoing.seat, began=began, since=table.decision)
    return _with(table, sitter)


def seated(table: Table, user_id: int) -> Sitter:
    """This person's place at a live table."""
    _check_open(table)
    sitter = table.sitter(user_id)
    if sitter and sitter.seated:
        return sitter
    if sitter and sitter.presence is Presence.LEFT:
        way_back = "**Join** on its board" if table.in_chat else table.policy.way_back
        raise Refusal(f"You left this game. {way_back} takes your seat back.")
    join = "**Join**" if table.in_chat else "`/join`"
    raise Refusal(f"You have no seat at this table. {join} takes one if it is free.")


def check_lobby(table: Table) -> None:
    _check_open(table)
    if table.status is not Status.LOBBY:
        raise Refusal("This game has already started.")


def _check_open(table: Table) -> None:
    if not table.live:
        raise Refusal("That table has closed. `/join` opens a new one.")


def _with(table: Table, sitter: Sitter) -> Table:
    others = (other for other in table.sitters if other.user_id != sitter.user_id)
    return replace(table, sitters=tuple(sorted((*others, sitter), key=lambda s: s.seat)))
