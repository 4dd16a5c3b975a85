"""Opening one table of a stored round. Every step can be repeated, so a crash strands nobody."""

from functools import partial

import discord

from bot.client import EuchreBot
from bot.delivery.budget import Priority
from bot.delivery.outlet import Barred, Trouble, nonce, request
from bot.nights.attendance import gives_way
from bot.screens.night.notices import summons, table_name
from bot.tables import seating
from bot.tables.service import ChannelTaken, SeatedElsewhere, Tables
from euchre.game import Game
from storage.model import Status, Table
from storage.nights import rounds
from storage.nights.model import Booking, Night
from storage.preferences import server_settings

# The expert thinks less when the host is busy, which a result must not depend on.
_COMPUTERS = "club"


async def open_table(bot: EuchreBot, night: Night, booking: Booking) -> None:
    """Start its thread, call its players there, and deal."""

    async def keep(thread_id: int | None) -> None:
        async with bot.db.transaction() as tx:
            await rounds.set_thread(tx, night.id, night.round, booking.number, thread_id)

    thread_id = booking.thread_id
    if thread_id is None:
        thread_id = await _start_thread(bot, night.channel_id, table_name(night, booking))
        await keep(thread_id)
    try:
        await bot.office.budget.ticket(Priority.PROMPT)
        await bot.office.outlet.send(thread_id, summons(night, booking), nonce("table", thread_id))
        await _deal(bot.tables, night, await _seated(bot, night, booking, thread_id))
    except (Barred, ChannelTaken) as error:
        if isinstance(error, Barred) and not error.deleted:
            raise
        await keep(None)
        raise Trouble("the thread was deleted or taken, so another is needed") from None


async def _start_thread(bot: EuchreBot, channel_id: int, name: str) -> int:
    await bot.office.budget.ticket(Priority.PROMPT)
    async with request():
        # By id, since after a restart the channel may not be in the cache yet.
        thread = await bot.http.start_thread_without_message(
            channel_id,
            name=name,
            auto_archive_duration=60,
            type=discord.ChannelType.public_thread.value,
        )
    return int(thread["id"])


async def _seated(bot: EuchreBot, night: Night, booking: Booking, thread_id: int) -> Table:
    settings = await server_settings(bot.db, night.guild_id)
    table = Table(
        guild_id=night.guild_id,
        channel_id=thread_id,
        night_id=night.id,
        turn_seconds=settings.turn_seconds,
        game=Game(settings.rules.changed({"hands": night.hands})),
    )
    for place in booking.places:
        table = seating.sit(table, seating.Person(place.user_id, place.name), place.seat)
    return seating.start(table, _COMPUTERS) if table.status is Status.LOBBY else table


async def _deal(tables: Tables, night: Night, table: Table) -> None:
    """Someone who has begun another game since the pairing has a stand-in until they come."""
    while True:
        try:
            await tables.open(table)
        except SeatedElsewhere as elsewhere:
            user_id = elsewhere.user_id
            other = await tables.of_person(user_id)
            if other and gives_way(other, night):
                await tables.change(other.id, partial(_stand_up, night=night, user_id=user_id))
            elif other:
                table = seating.leave(table, user_id)
        else:
            return


def _stand_up(other: Table, night: Night, user_id: int) -> Table:
    """Judged again under the table's lock: a lobby may have filled meanwhile."""
    return seating.leave(other, user_id) if gives_way(other, night) else other
