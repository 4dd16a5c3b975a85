"""Inviting people to a table."""

from collections.abc import Sequence

import discord

from bot.core.model import Person
from bot.core.requests.access import server_of
from bot.tables import seating, waiting
from bot.tables.model import Table
from bot.tables.requests import lobbies
from bot.tables.requests.lobbies import Lobbies
from bot.tables.requests.reaching import check_can_come, check_may_reach
from bot.tables.service import SeatedElsewhere
from euchre.refusal import Refusal
from storage.db.database import Transaction
from storage.tables import invitations


async def invite(
    room: Lobbies,
    interaction: discord.Interaction,
    users: Sequence[discord.User | discord.Member],
    table: Table | None = None,
) -> Table:
    """Hold seats for all of them or for none: at `table`, or else at this channel's."""
    tables, guild_id, sender = room.tables, server_of(interaction), lobbies.person(interaction.user)
    users = list({user.id: user for user in users}.values())
    here = table or await tables.in_channel(interaction.channel_id or 0)
    blank = await room.blank(interaction)
    await check_may_reach(tables, sender.id, [user.id for user in users])
    people = [await _invitee(room, interaction, user, here or blank) for user in users]

    def hold(table: Table) -> Table:
        seating.check_lobby(table)
        if not table.seated(sender.id):
            table = seating.sit(table, sender)
        return waiting.invite(table, sender.id, people)

    async def record(tx: Transaction, table: Table) -> None:
        ids = [person.id for person in people]
        await invitations.record(tx, guild_id, sender.id, ids, tables.clock(), table_id=table.id)

    if here:
        return await room.sit(interaction, here, hold, record)
    return await room.enter(interaction, blank, hold, record)


async def _invitee(
    room: Lobbies,
    interaction: discord.Interaction,
    user: discord.User | discord.Member,
    table: Table,
) -> Person:
    """Refuses anyone who cannot be invited, and never says where else they are playing."""
    if user.bot:
        raise Refusal("A bot cannot be invited. **Fill with computers** seats my own players.")
    if user.id == interaction.user.id:
        raise Refusal("You need no invitation to your own table. Name someone else.")
    await check_can_come(room.api, room.tables, interaction, interaction.channel_id, user.id)
    try:
        await room.tables.check_room(user.id, table)
    except SeatedElsewhere:
        raise Refusal(f"<@{user.id}> is busy with another game just now.") from None
    return lobbies.person(user)
