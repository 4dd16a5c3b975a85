"""Reading the league commands' options: seasons, guests, members and servers."""

import re
from collections.abc import Awaitable, Iterable
from itertools import islice
from typing import TypeVar

import discord
from discord.app_commands import Choice

from bot.client import EuchreBot
from bot.delivery.outlet import Barred, Failure, request
from euchre.league.sheets import name_key
from euchre.league.sheets.sheet import quoted
from euchre.league.standings import Measure
from euchre.refusal import Refusal
from storage.league import players, seasons
from storage.league.model import Entrant

Interaction = discord.Interaction[EuchreBot]
_T = TypeVar("_T")

MEASURES = [Choice(name=measure.value, value=measure.value) for measure in Measure]
_MOST_CHOICES = 25
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


def _choices(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in islice(names, _MOST_CHOICES)]


async def season_choices(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """This server's seasons, newest first."""
    if interaction.guild_id is None:
        return []
    known = await seasons.seasons(interaction.client.db, interaction.guild_id)
    return _choices(s.name for s in reversed(known) if name_key(typed) in name_key(s.name))


async def guest_choices(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """This server's guests who are not linked to a member."""
    found = await players.guests(interaction.client.db, interaction.guild_id or 0, typed)
    return _choices(guest.name for guest in found if not guest.linked_to)


async def linked_choices(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """This server's guests who are linked to a member."""
    found = await players.guests(interaction.client.db, interaction.guild_id or 0, typed)
    return _choices(guest.name for guest in found if guest.linked_to)


def entrant_of(user: discord.User | discord.Member) -> Entrant:
    """Refuses a bot."""
    if user.bot:
        raise Refusal("A bot cannot play in the league.")
    return Entrant(user.display_name, user.id)


async def read_entrant(interaction: discord.Interaction, typed: str) -> Entrant:
    """A member if the text is their mention, and otherwise a name."""
    mention = _MENTION.fullmatch(typed.strip())
    if mention is None and "<@" in typed:
        raise Refusal(f"{quoted(typed)} is not one player. Give one @member, or a guest's name.")
    if mention is None:
        return Entrant(typed)
    assert interaction.guild
    if member := await _fetched(interaction.guild.fetch_member(int(mention[1]))):
        return entrant_of(member)
    raise Refusal("Someone you mentioned is not in this server. Type their name instead.")


async def my_server(interaction: discord.Interaction, guild_id: int) -> discord.Guild | None:
    """The server, if both the caller and the bot are in it now. It may be on another shard."""
    client = interaction.client
    guild = client.get_guild(guild_id) or await _fetched(client.fetch_guild(guild_id))
    # Asked afresh: without the privileged intent, nobody tells the bot who has left.
    member = await _fetched(guild.fetch_member(interaction.user.id)) if guild else None
    return guild if member else None


async def _fetched(asking: Awaitable[_T]) -> _T | None:
    """None for what Discord says is not there, or is not the bot's to see."""
    try:
        async with request():
            return await asking
    except Barred:
        return None
    except Failure:
        raise Refusal("Discord would not say who is in that server. Try again shortly.") from None
