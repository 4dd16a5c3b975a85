"""Asking Discord whether someone is still in a server, which it does not announce."""

from contextlib import suppress

import discord

from bot.core.api.requests import Api
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.tables import seats


async def look_up(api: Api, tables: Tables, guild_id: int, user_id: int) -> discord.Member | None:
    """Fetch a server's member, or None for someone who has gone, whose seats there are then given
    up.

    May raise a `Failure`.
    """
    member = await api.member(await api.server(guild_id), user_id)
    if member is None:
        for seat in await seats.of_person(tables.db, user_id):
            with suppress(Refusal):
                if (await tables.get(seat.table_id)).guild_id == guild_id:
                    await tables.leave(seat.table_id, user_id)
    return member
