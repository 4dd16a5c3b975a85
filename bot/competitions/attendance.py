"""Checking in to a night, and which of those who did can be seated."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.competitions.guests import enrol_guest
from bot.competitions.lifecycle import changing, find
from bot.competitions.model import Asker, Attendee, Competition
from bot.competitions.roster import doubts_about
from bot.competitions.terms import CompetitionKind
from bot.core.model import Person
from bot.league import links
from bot.league.model import Entrant, LeaguePlayer
from bot.tables.model import Status, Table
from bot.tables.service import Tables
from euchre.league.pairing import MAX_PLAYERS
from euchre.refusal import Refusal
from storage.competitions import competitions, entries, rounds
from storage.core.stored_rules import Unreadable
from storage.db.database import Database, Transaction, Unavailable
from storage.tables.tables import Damaged

GUESTS_EACH = 3


async def check_in(db: Database, night: Competition, person: Person, now: float) -> None:
    """Count someone in from the next round on. Checking in twice is harmless."""
    async with changing(db, night, now) as (tx, night):
        await _add_member(tx, night, person)


async def add_guest(db: Database, night: Competition, name: str, host: Asker, now: float) -> None:
    """Count a guest in under exactly this name, whomever it resembles."""
    async with changing(db, night, now) as (tx, night):
        await _add_guest(tx, night, name, host)


async def admit(
    db: Database,
    night: Competition,
    people: Sequence[Person | str],
    checked: Callable[[Person | str], Awaitable[None]],
    host: Asker,
    now: float,
) -> list[Refusal]:
    """Count members, and guests by name, in from the next round. Returns why any were left out.

    It is one change, so the overview is edited once. `checked` may ask Discord about someone, so
    it is called before the night is held. A name that is like a known
    guest's is left out, to be asked about.
    """
    names = [person for person in people if isinstance(person, str)]
    doubts = await doubts_about(db, night, names)
    allowed, refusals = [], list[Refusal]()
    for person in people:
        try:
            await checked(person)
            if isinstance(person, str) and person in doubts:
                raise doubts[person]
            allowed.append(person)
        except Refusal as refusal:
            refusals.append(refusal)
    async with changing(db, night, now) as (tx, night):
        for person in allowed:
            try:
                if isinstance(person, str):
                    night = await _add_guest(tx, night, person, host)
                else:
                    night = await _add_member(tx, night, person)
            except Unavailable:
                raise
            except Refusal as refusal:
                refusals.append(refusal)
    return refusals


async def _add_member(tx: Transaction, night: Competition, person: Person) -> Competition:
    """Returns the night with them in it."""
    others = replace(night, players=tuple(p for p in night.players if p.user_id != person.id))
    _check_room(others)
    await entries.save_attendee(tx, night.id, member := Attendee(*person, night.round))
    return replace(night, players=(*others.players, member))


async def _add_guest(tx: Transaction, night: Competition, name: str, host: Asker) -> Competition:
    """Returns the night with them in it. Every refusal comes before the first write."""
    if not night.terms.in_person:
        raise Refusal("Guests play only at a night in person.")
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


async def link(
    db: Database, guild_id: int, guest_name: str, person: Entrant, now: float
) -> tuple[str, str]:
    """Link a guest to someone, who also takes their check-in and seats at the night under way."""

    async def follow(tx: Transaction, guest: LeaguePlayer, player: LeaguePlayer) -> None:
        if night_id := await competitions.latest(tx, guild_id, CompetitionKind.NIGHT):
            await competitions.lock(tx, night_id, now)
            night = await find(tx, guild_id, CompetitionKind.NIGHT, night_id)
            if not night.settled:
                await _hand_over(tx, night, -guest.id, Person(player.person_id, player.name))

    return await links.link(db, guild_id, guest_name, person, follow)


async def _hand_over(tx: Transaction, night: Competition, guest_id: int, heir: Person) -> None:
    if attendee := night.player(guest_id):
        await entries.remove_attendee(tx, night.id, guest_id)
        if not night.player(heir.id):
            host_id = attendee.host_id if heir.id < 0 else None
            await entries.save_attendee(tx, night.id, Attendee(*heir, attendee.round, host_id))
    places = await rounds.places(tx, night.id)
    for place in (each for each in places if each.user_id == guest_id):
        own = next((p for p in places if (p.round, p.user_id) == (place.round, heir.id)), None)
        if own and own.number and place.number:
            raise Refusal(
                f"Both have a seat in round {place.round}, so they cannot be one person. "
                "First take one of them out of it, under Organise, or link them after the night."
            )
        kept = own if own and own.number else place._replace(user_id=heir.id, name=heir.name)
        await rounds.remove(tx, night.id, place.round, (guest_id, heir.id))
        await rounds.insert(tx, night.id, [kept])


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
