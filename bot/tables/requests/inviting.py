"""Inviting people to a table, by name or by calling a role."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.core.api.errors import Failure
from bot.core.model import Person
from bot.core.requests.access import league_of, server_of
from bot.core.runtime.timing import DAY, MINUTE
from bot.tables import seating, waiting
from bot.tables.model import Table
from bot.tables.requests import lobbies
from bot.tables.requests.lobbies import Lobbies
from bot.tables.requests.reaching import check_can_come, check_may_reach
from bot.tables.screens import status
from bot.tables.service import SeatedElsewhere, Tables
from euchre.refusal import Refusal
from storage.core.preferences import server_settings
from storage.db.database import Reader, Transaction
from storage.tables import invitations, seats

_BETWEEN_CALLS = 30 * MINUTE


async def invite(
    room: Lobbies,
    interaction: discord.Interaction,
    users: Sequence[discord.User | discord.Member],
    table: Table | None = None,
) -> Table:
    """Invite people to `table`, or else to this channel's.

    Seats are held for all of them or for none.
    """
    tables, guild_id, sender = room.tables, league_of(interaction), lobbies.person(interaction.user)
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
    """The person to invite.

    Refuses anyone who cannot be invited, and never says where else they are playing.
    """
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


async def decline(tables: Tables, table_id: int, user_id: int) -> None:
    """Give up a held seat, and record that the invitation was declined."""

    async def record(tx: Transaction, table: Table) -> None:
        await invitations.decline(tx, user_id, tables.clock(), table_id=table.id)

    await tables.change(table_id, partial(waiting.decline, user_id=user_id), record)


async def call_role(room: Lobbies, interaction: discord.Interaction, table: Table) -> None:
    """Ask the server's role of players to come, unless it has been asked lately."""
    db, guild_id, now = room.tables.db, server_of(interaction), room.tables.clock()

    async def swap_call(old: float, new: float) -> bool:
        async with db.transaction() as tx:
            return await invitations.swap_call(tx, guild_id, old, new)

    role_id = await _role_to_call(db, interaction)
    last = await invitations.players_called_at(db, guild_id)
    if now < last + _BETWEEN_CALLS or not await swap_call(last, now):
        again = status.moment((last if now < last + _BETWEEN_CALLS else now) + _BETWEEN_CALLS)
        raise Refusal(f"Players were called in the last 30 minutes. They can be again {again}.")
    try:
        await room.call_players(interaction, table, role_id)
    except Failure as failure:
        await swap_call(now, last)
        raise Refusal(f"I could not post the call: {failure}.") from None


async def _role_to_call(db: Reader, interaction: discord.Interaction) -> int:
    role_id = (await server_settings(db, server_of(interaction))).players_role_id
    role = interaction.guild.get_role(role_id) if interaction.guild and role_id else None
    if role is None:
        raise Refusal(
            "This server has no role for players to call. An organiser can choose one with "
            "`/settings players_role`. Meanwhile, **Invite** asks people by name."
        )
    if not (role.mentionable or interaction.app_permissions.mention_everyone):
        raise Refusal(
            f"I cannot ping {role.mention}. Someone who manages roles can switch on "
            "**Allow anyone to @mention this role**."
        )
    return role.id


async def forget_old(tables: Tables) -> None:
    """Forget invitations, held seats and queues that are over a day old."""
    before = tables.clock() - DAY
    async with tables.db.transaction() as tx:
        await invitations.forget(tx, before)
        await seats.forget_waiting(tx, before)
