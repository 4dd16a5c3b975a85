"""Opening one table of a stored round. Every step can be repeated, so a crash strands nobody."""

from dataclasses import replace
from functools import partial

from bot.api.budget import Priority
from bot.api.errors import ChannelGone, Trouble
from bot.api.requests import Api, nonce
from bot.nights.attendance import gives_way, is_busy
from bot.screens.night.notices import summons, table_name
from bot.tables import seating
from bot.tables.service import ChannelTaken, SeatedElsewhere, Tables
from bot.tables.terms import new_table
from storage.database import Reader
from storage.model import Person, Status, Table
from storage.nights import rounds
from storage.nights.model import Booking, Night
from storage.preferences import server_settings

# The expert thinks less when the host is busy, which a result must not depend on.
_COMPUTERS = "club"


async def open_table(api: Api, tables: Tables, night: Night, booking: Booking) -> None:
    """Start its thread, call its players there, and deal."""

    async def keep(thread_id: int | None) -> None:
        async with tables.db.transaction() as tx:
            await rounds.set_thread(tx, night.id, night.round, booking.number, thread_id)

    thread_id = booking.thread_id
    if thread_id is None:
        thread_id = await api.start_thread(night.channel_id, table_name(night, booking))
        await keep(thread_id)
    try:
        call, once = summons(night, booking), nonce("table", thread_id)
        await api.send(thread_id, call, once, priority=Priority.PROMPT)
        await _deal(tables, night, await _seated(tables.db, night, booking, thread_id))
    except (ChannelGone, ChannelTaken):
        await keep(None)
        raise Trouble("the thread was deleted or taken, so another is needed") from None


async def _seated(db: Reader, night: Night, booking: Booking, thread_id: int) -> Table:
    settings = await server_settings(db, night.guild_id)
    terms = replace(settings, rules=settings.rules.changed({"hands": night.hands}))
    table = new_table(terms, guild_id=night.guild_id, channel_id=thread_id, night_id=night.id)
    for place in booking.places:
        table = seating.sit(table, Person(place.user_id, place.name), place.seat)
    return seating.start(table, _COMPUTERS) if table.status is Status.LOBBY else table


async def _deal(tables: Tables, night: Night, table: Table) -> None:
    """Someone who has begun another game since the pairing has a stand-in until they come."""
    while True:
        try:
            await tables.open(table)
        except SeatedElsewhere as elsewhere:
            user_id = elsewhere.user_id
            if await is_busy(tables, night, user_id):
                table = seating.leave(table, user_id)
            elif other := await tables.quick_game_of(user_id):
                await tables.change(other.id, partial(_stand_up, night=night, user_id=user_id))
        else:
            return


def _stand_up(other: Table, night: Night, user_id: int) -> Table:
    """Judged again under the table's lock: a lobby may have filled meanwhile."""
    return seating.leave(other, user_id) if gives_way(other, night) else other
