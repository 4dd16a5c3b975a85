"""Checking in to a night, and which of those who did can be seated."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from bot.competitions.guests import enrol_guest
from bot.competitions.lifecycle import changing
from bot.competitions.model import Asker, Attendee, Competition
from bot.core.model import Person
from bot.tables.model import Status, Table
from bot.tables.service import Tables
from euchre.league.pairing import MAX_PLAYERS
from euchre.refusal import Refusal
from storage.competitions import entries
from storage.core.stored_rules import Unreadable
from storage.db.database import Database, Transaction, Unavailable
from storage.tables.tables import Damaged

GUESTS_EACH = 3


async def check_in(db: Database, night: Competition, person: Person, now: float) -> None:
    """Count someone in from the next round on. Checking in twice is harmless."""
    async with changing(db, night, now) as (tx, night):
        if not night.player(person.id):
            _check_room(night)
        await entries.save_attendee(tx, night.id, Attendee(*person, night.round))


async def add_guests(
    db: Database,
    night: Competition,
    typed: Iterable[str],
    checked: Callable[[str], Awaitable[str]],
    host: Asker,
    now: float,
) -> list[Refusal]:
    """Count guests in from the next round on, in one change. Returns why any were left out.

    `checked` may ask Discord about a name, so it is called before the night is held.
    """
    names, refusals = [], []
    for name in typed:
        try:
            names.append(await checked(name))
        except Refusal as refusal:
            refusals.append(refusal)
    async with changing(db, night, now) as (tx, night):
        if not night.terms.in_person:
            raise Refusal("Guests play only at a night in person.")
        for name in names:
            try:
                night = await _add_guest(tx, night, name, host)
            except Unavailable:
                raise
            except Refusal as refusal:
                refusals.append(refusal)
    return refusals


async def _add_guest(tx: Transaction, night: Competition, name: str, host: Asker) -> Competition:
    """Returns the night with them in it. Every refusal comes before the first write."""
    if not host.organiser and len(guests_of(night, host.user_id)) >= GUESTS_EACH:
        raise Refusal(f"You may bring {GUESTS_EACH} guests. An organiser can add more.")
    _check_room(night)
    guest = Attendee(*await enrol_guest(tx, night, name), night.round, host.user_id)
    await entries.save_attendee(tx, night.id, guest)
    return replace(night, players=(*night.players, guest))


def _check_room(night: Competition) -> None:
    if len(night.players) >= MAX_PLAYERS:
        raise Refusal(f"The night is full: it takes at most {MAX_PLAYERS} players.")


def guests_of(night: Competition, host_id: int | None) -> list[Attendee]:
    """The guests whom this member brought, or with None all of them."""
    return [p for p in night.players if p.user_id < 0 and host_id in (None, p.host_id)]


async def drop(db: Database, night: Competition, user_id: int, now: float) -> None:
    """Count someone out from the next round on. Their results stay."""
    async with changing(db, night, now) as (tx, night):
        if not night.player(user_id):
            raise Refusal(f"{f'<@{user_id}>' if user_id > 0 else 'That guest'} is not checked in.")
        await entries.remove_attendee(tx, night.id, user_id)


async def tables_of(tables: Tables, night: Competition) -> dict[int, Table]:
    """The games of the latest round, by id, without any that has been set aside."""
    found = {}
    for booking in night.bookings:
        if booking.table_id:
            with suppress(Unreadable):
                found[booking.table_id] = await tables.get(booking.table_id)
    return found


def expected(night: Competition, games: Iterable[Table]) -> list[Attendee]:
    """Those checked in, less any who gave up their seat this round and have not said they stay."""
    gone = {sitter.user_id for game in games for sitter in game.sitters if not sitter.seated}
    return [p for p in night.players if p.user_id not in gone or p.round == night.round]


def gives_way(other: Table, competition: Competition) -> bool:
    """Whether a quick seat is given up for a match: only if no one else's game suffers."""
    return other.status is Status.LOBBY and other.guild_id == competition.guild_id


async def is_busy(tables: Tables, competition: Competition, user_id: int) -> bool:
    """Whether this person has a quick game that they keep. Games that can wait do so."""
    try:
        other = await tables.quick_game_of(user_id)
    except Unreadable as unreadable:
        return not isinstance(unreadable, Damaged)  # which has just been set aside, freeing them
    return other is not None and not gives_way(other, competition)
