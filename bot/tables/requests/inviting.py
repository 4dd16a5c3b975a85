"""Inviting people to a table, within limits that keep invitations from becoming a nuisance."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.core.api.errors import Failure
from bot.core.requests.access import server_of
from bot.core.runtime.timing import DAY, HOUR
from bot.tables import seating, waiting
from bot.tables.delivery.members import look_up
from bot.tables.model import Person, Table
from bot.tables.requests import lobbies
from bot.tables.requests.lobbies import Lobbies
from bot.tables.service import SeatedElsewhere
from bot.tables.terms import new_table
from euchre.refusal import Refusal
from storage.core import preferences
from storage.db.database import Transaction
from storage.tables import invitations

INVITATIONS_AN_HOUR = 10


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
    settings = await preferences.server_settings(tables.db, guild_id)
    blank = new_table(settings)
    sent = await invitations.count_sent(tables.db, sender.id, tables.clock() - HOUR)
    if sent + len(users) > INVITATIONS_AN_HOUR:
        raise Refusal(
            f"You can send {INVITATIONS_AN_HOUR} invitations an hour, and have sent {sent}."
        )
    people = [await _invitee(room, interaction, user, here or _placed(blank)) for user in users]

    def hold(table: Table) -> Table:
        seating.check_lobby(table)
        if not table.seated(sender.id):
            table = seating.sit(table, sender)
        return waiting.invite(table, sender.id, people)

    async def record(tx: Transaction, table: Table) -> None:
        ids = [person.id for person in people]
        await invitations.record(tx, table.id, guild_id, sender.id, ids, tables.clock())

    if here:
        return await room.sit(interaction, here, hold, record)
    return await room.enter(interaction, blank, hold, record)


def _placed(blank: Table) -> Table:
    """As it will be once it has a channel, without which it would pass for practice."""
    return replace(blank, channel_id=0)


async def _invitee(
    room: Lobbies,
    interaction: discord.Interaction,
    user: discord.User | discord.Member,
    table: Table,
) -> Person:
    """Refuses anyone who cannot be invited, and never says where else they are playing."""
    db, who = room.tables.db, f"<@{user.id}>"
    if user.bot:
        raise Refusal("A bot cannot be invited. **Fill with computers** seats my own players.")
    if user.id == interaction.user.id:
        raise Refusal("You need no invitation to your own table. Name someone else.")
    if (await preferences.profile(db, user.id)).no_invitations:
        raise Refusal(f"{who} has turned invitations off.")
    if user.id in await invitations.decliners(db, interaction.user.id, room.tables.clock() - DAY):
        raise Refusal(f"{who} declined your last invitation, so you can ask again a day after it.")
    with suppress(Failure):  # Discord's trouble bars nobody
        member = await look_up(room.api, room.tables, server_of(interaction), user.id)
        if member is None or not _can_see(member, interaction):
            raise Refusal(f"{who} cannot see this channel, so they cannot play here.")
        if member.is_timed_out():
            raise Refusal(f"{who} cannot play just now.")
    try:
        await room.tables.check_room(user.id, table)
    except SeatedElsewhere:
        raise Refusal(f"{who} is busy with another game just now.") from None
    return lobbies.person(user)


def _can_see(member: discord.Member, interaction: discord.Interaction) -> bool:
    """True as well if the channel is not cached, since its permissions are then unknown."""
    channel = member.guild.get_channel_or_thread(interaction.channel_id or 0)
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    return channel is None or channel.permissions_for(member).view_channel
