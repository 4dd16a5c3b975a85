"""Keeping a server's tables for its members, even when a request comes from a DM."""

import discord

from bot.core.api.errors import Failure
from bot.core.api.requests import Api
from bot.core.requests.surfaces import league_here
from bot.tables.delivery.departures import look_up
from bot.tables.service import Tables
from euchre.refusal import Refusal


async def require_member(
    api: Api, tables: Tables, interaction: discord.Interaction, guild_id: int | None
) -> None:
    """Refuse someone who has left that server, or is timed out there. None means this one.

    Call it when someone opens, joins or reports, and never for a move.
    """
    member: discord.User | discord.Member | None = interaction.user
    if guild_id and guild_id != league_here(interaction):
        try:
            member = await look_up(api, tables, guild_id, interaction.user.id)
        except Failure:
            return  # Discord's trouble bars nobody
    if member is None:
        raise Refusal("You are no longer in that server, so you cannot play there.")
    if isinstance(member, discord.Member) and member.is_timed_out():
        raise Refusal("You are timed out in that server. You can play there again once it ends.")
