"""Opening and closing a night, and people's coming and going."""

from bot.tables.seating import Person
from euchre.league.pairing import MAX_PLAYERS
from euchre.refusal import Refusal
from storage.database import Conflict, Database, Reader, Transaction
from storage.nights import nights
from storage.nights.model import Attendee, Night


class NoNight(Refusal):
    """The night that was meant is not open."""

    def __init__(self) -> None:
        super().__init__("That league night is not open. An organiser's `/night open` begins one.")


async def open_night(
    db: Database, guild_id: int, channel_id: int, hands: int, *, computers: bool, now: float
) -> Night:
    """A server has one open night at a time."""
    try:
        async with db.transaction() as tx:
            night_id = await nights.insert(tx, guild_id, channel_id, hands, computers, now)
    except Conflict:
        where = (await find_night(db, guild_id)).channel_id
        raise Refusal(f"A night is already open in <#{where}>. `/night close` ends it.") from None
    return await find_night(db, guild_id, night_id)


async def find_night(db: Reader, guild_id: int, night_id: int | None = None) -> Night:
    """One of this server's nights, open or not, by default its latest."""
    night = await nights.load(db, guild_id, night_id)
    if night is None:
        raise Refusal("There is no league night here. An organiser's `/night open` begins one.")
    return night


async def hold_open(tx: Transaction, night: Night, now: float) -> int:
    """Lock a night for a change, or refuse if it has closed. Returns its latest round."""
    latest = await nights.lock(tx, night.id, now)
    if latest is None:
        raise NoNight
    return latest


async def check_in(db: Database, night: Night, person: Person, now: float) -> None:
    """Count someone in from the next round on. Checking in twice is harmless."""
    async with db.transaction() as tx:
        player = Attendee(*person, await hold_open(tx, night, now))
        if await nights.check_in(tx, night.id, player) > MAX_PLAYERS:
            raise Refusal(f"The night is full: it takes at most {MAX_PLAYERS} players.")


async def drop(db: Database, night: Night, user_id: int, now: float) -> None:
    """Count someone out from the next round on. Their results stay."""
    async with db.transaction() as tx:
        await hold_open(tx, night, now)
        if not await nights.drop(tx, night.id, user_id):
            raise Refusal(f"<@{user_id}> is not checked in.")


async def close(db: Database, night_id: int, now: float) -> None:
    """The results follow as soon as no table is playing."""
    async with db.transaction() as tx:
        await nights.close(tx, night_id, now)


async def repost(db: Database, night: Night) -> None:
    """Have the overview posted again, at the foot of its channel."""
    async with db.transaction() as tx:
        await nights.ask_repost(tx, night.id)
