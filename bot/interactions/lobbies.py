"""Finding, opening and entering the table of the channel that a request comes from."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.interactions.access import require_permissions, server_of
from bot.interactions.replies import answer, in_server
from bot.screens.names import display_name, escaped_seat_names
from bot.tables.service import ChannelTaken, Tables
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.seats import SEAT_NAMES, partner_of
from storage.model import Person, Status, Table


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, display_name(user.display_name, user.name))


async def table_here(tables: Tables, interaction: discord.Interaction) -> Table:
    table = await tables.in_channel(interaction.channel_id or 0)
    if table is None:
        raise Refusal("There is no table in this channel. `/join` opens one.")
    return table


async def tapped_table(tables: Tables, interaction: discord.Interaction, table_id: int) -> Table:
    """The table that a button names, if the tap comes from its channel or one of its players."""
    table = await tables.get(table_id)
    if interaction.channel_id != table.channel_id and not table.sitter(interaction.user.id):
        raise Refusal("That button belongs to a table in another channel.")
    return table


async def open_here(tables: Tables, interaction: discord.Interaction, table: Table) -> Table:
    """Open a table in this channel, unless it already names its own."""
    if in_server(interaction):
        require_permissions(interaction)
    if table.channel_id is None:
        table = replace(table, guild_id=server_of(interaction), channel_id=interaction.channel_id)
    return await tables.open(table)


async def enter(
    tables: Tables, interaction: discord.Interaction, blank: Table, sit: Callable[[Table], Table]
) -> Table:
    """Sit at the channel's table, or at `blank` if there is none."""
    channel_id = blank.channel_id or interaction.channel_id or 0
    table = await tables.in_channel(channel_id)
    if table is None:
        try:
            return await open_here(tables, interaction, sit(blank))
        except ChannelTaken:  # by someone who joined in the same instant
            if (table := await tables.in_channel(channel_id)) is None:
                raise
    return await tables.change(table.id, sit)


async def welcome(interaction: discord.Interaction, table: Table) -> None:
    """Tell someone who has just sat down where they are and what comes next."""
    sitter = table.sitter(interaction.user.id)
    assert sitter
    opposite = partner_of(sitter.seat)
    waiting = table.status is Status.LOBBY
    words = f"You sit {SEAT_NAMES[sitter.seat]}"
    if table.holder(opposite) or not waiting:
        words += f", with {escaped_seat_names(table)[opposite]} as your partner"
    if waiting:
        needed = counted(4 - len(table.sitters), "more player")
        words += f". Waiting for {needed}; `/table start` fills up with computers."
    else:
        words += ". Your cards are in our DM, and `/hand` shows them here."
    await answer(interaction, words)
