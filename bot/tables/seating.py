"""Sitting down and standing up. Each function returns the table as it then is, or refuses."""

from dataclasses import replace

from euchre.refusal import Refusal
from euchre.seats import SEAT_NAMES, SEATS, Seat
from storage.model import Person as Person
from storage.model import Presence, Sitter, Status, Table


def sit(table: Table, person: Person, seat: Seat | None = None) -> Table:
    """Take a free seat, a computer's, or one's own again. The fourth in a lobby starts the game."""
    _check_open(table)
    known = table.sitter(person.id)
    if known and table.status is not Status.LOBBY:
        return _rejoin(table, known, seat)
    if known and seat in (None, known.seat):
        raise Refusal(f"You are already at this table, sitting {SEAT_NAMES[known.seat]}.")
    free = [place for place in SEATS if table.holder(place) is None]
    if not free:
        raise Refusal(_full(table))
    if seat is not None and seat not in free:
        names = ", ".join(SEAT_NAMES[place] for place in free)
        raise Refusal(f"{SEAT_NAMES[seat]} is taken. Free: {names}.")
    seat = free[0] if seat is None else seat
    table = _with(table, Sitter(person.id, person.name, seat, since=table.decision))
    return _begin(table) if table.status is Status.LOBBY and len(table.sitters) == 4 else table


def _full(table: Table) -> str:
    if any(sitter.presence is Presence.LEFT for sitter in table.sitters):
        return "This game is under way. To play for someone who left, use `/table substitute`."
    return "This table is full. Wait for the next game, or `/join` in another channel or thread."


def _rejoin(table: Table, known: Sitter, seat: Seat | None) -> Table:
    if seat not in (None, known.seat):
        raise _second_seat(known)
    if known.presence is Presence.REPLACED:
        raise Refusal(
            "A substitute has your seat. If they leave, `/table substitute` takes it back."
        )
    if known.presence is Presence.AWAY:
        return come_back(table, known.user_id)
    if known.presence is Presence.HERE:
        raise Refusal("You are already playing here. `/hand` shows your cards.")
    return _with(table, replace(known, presence=Presence.HERE))


def _second_seat(known: Sitter) -> Refusal:
    return Refusal(
        f"Whoever has seen {SEAT_NAMES[known.seat]}'s cards cannot take another seat in this game."
    )


def sit_again(table: Table, person: Person, last: Table) -> Table:
    """A rematch: the same seat if it is free, and the same computers once everyone is back."""
    was = last.sitter(person.id)
    table = sit(table, person, was.seat if was and table.holder(was.seat) is None else None)
    players = {sitter.user_id for sitter in last.sitters if sitter.seated}
    same_game = table.rules == last.rules and {s.user_id for s in table.sitters} == players
    had_computers = not all(map(last.holder, SEATS))
    if table.status is Status.LOBBY and same_game and had_computers:
        return start(table, last.level)
    return table


def start(table: Table, level: str) -> Table:
    """Deal now, with computers in the empty seats."""
    _check_open(table)
    if table.status is not Status.LOBBY:
        raise Refusal("This game has already started.")
    return _begin(replace(table, level=level))


def _begin(table: Table) -> Table:
    sitters = tuple(replace(sitter, began=True) for sitter in table.sitters)
    return replace(table, status=Status.PLAYING, sitters=sitters, motion=None)


def leave(table: Table, user_id: int) -> Table:
    sitter = seated(table, user_id)
    if table.status is Status.LOBBY:
        others = tuple(other for other in table.sitters if other is not sitter)
        return replace(table, sitters=others, motion=None)
    return _with(table, replace(sitter, presence=Presence.LEFT))


def come_back(table: Table, user_id: int) -> Table:
    """Any sign of life from someone who timed out."""
    sitter = table.sitter(user_id)
    if table.live and sitter and sitter.presence is Presence.AWAY:
        table = replace(table, returned=table.decision)
        return _with(table, replace(sitter, presence=Presence.HERE))
    return table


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
        raise _second_seat(known)
    table = _with(table, replace(outgoing, presence=Presence.REPLACED))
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
        way_back = "`/daily`" if table.daily else "`/join` in its channel"
        raise Refusal(f"You left this game. {way_back} takes your seat back.")
    raise Refusal("You have no seat at this table. `/join` takes one if it is free.")


def _check_open(table: Table) -> None:
    if not table.live:
        raise Refusal("That table has closed. `/join` opens a new one.")


def _with(table: Table, sitter: Sitter) -> Table:
    others = (other for other in table.sitters if other.user_id != sitter.user_id)
    return replace(table, sitters=tuple(sorted((*others, sitter), key=lambda s: s.seat)))
