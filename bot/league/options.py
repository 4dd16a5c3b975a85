"""Reading the league commands' options: seasons, guests, imports, members and servers."""

import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from itertools import islice
from typing import TypeVar

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.core.api.errors import Barred, Failure
from bot.core.api.requests import Api
from bot.core.api.transport import with_second_try
from bot.core.requests.surfaces import league_here
from bot.core.screens.names import display_name
from bot.league.days import zone_of, zones_like
from bot.league.model import Entrant
from bot.league.screens.questions import import_words
from bot.tables.terms import HANDED
from euchre.league.sheets import name_key
from euchre.league.sheets.sheet import quoted
from euchre.league.standings import Measure
from euchre.refusal import Refusal
from storage.db.database import Database
from storage.league import imports, players, seasons

_T = TypeVar("_T")

MEASURES = [Choice(name=measure.value, value=measure.value) for measure in Measure]
SIZES = [Choice(name=str(size), value=size) for size in HANDED]
_MOST_CHOICES = 25
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


def _choices(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in islice(names, _MOST_CHOICES)]


async def time_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Autocompletion of a time zone."""
    return _choices(zones_like(typed))


def known_size(size: int) -> int:
    """Refuses a number of players that no game has."""
    if size not in HANDED:
        raise Refusal("A game has 2, 3, 4 or 6 players.")
    return size


class LeagueChoices(commands.Cog):
    """Autocompletion, for the cogs whose commands name seasons and guests."""

    db: Database

    async def seasons(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        """This server's seasons, newest first, after all time."""
        if (league_id := league_here(interaction)) is None:
            return []
        known = await seasons.seasons(self.db, league_id)
        known.append(seasons.all_time(known[-1]))
        return _choices(s.name for s in reversed(known) if name_key(typed) in name_key(s.name))

    async def guests(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        """This server's guests who are not linked to anyone."""
        found = await players.guests(self.db, interaction.guild_id or 0, typed)
        return _choices(guest.name for guest in found if not guest.linked_to)

    async def linked(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        """This server's guests who are linked to someone."""
        found = await players.guests(self.db, interaction.guild_id or 0, typed)
        return _choices(guest.name for guest in found if guest.linked_to)

    async def imports(self, interaction: discord.Interaction, typed: str) -> list[Choice[int]]:
        """This server's imports that can be undone, newest first."""
        guild_id = interaction.guild_id or 0
        zone = await zone_of(self.db, guild_id)
        return [
            Choice(name=import_words(sheet, zone), value=sheet.number)
            for sheet in await imports.of_server(self.db, guild_id)
            if not sheet.undone and str(sheet.number).startswith(str(typed))
        ][:_MOST_CHOICES]


def entrant_of(user: discord.User | discord.Member) -> Entrant:
    """Refuses a bot."""
    if user.bot:
        raise Refusal("A bot cannot play in the league.")
    return Entrant(display_name(user.display_name, user.name), user.id)


async def read_entrant(api: Api, interaction: discord.Interaction, typed: str) -> Entrant:
    """A member if the text is their mention, and otherwise a name."""
    mention = _MENTION.fullmatch(typed.strip())
    if mention is None and "<@" in typed:
        raise Refusal(f"{quoted(typed)} is not one player. Give one @member, or a guest's name.")
    if mention is None:
        return Entrant(typed)
    assert interaction.guild
    if member := await _fetched(partial(api.member, interaction.guild, int(mention[1]))):
        return entrant_of(member)
    raise Refusal("Someone you mentioned is not in this server. Type their name instead.")


async def my_server(api: Api, user_id: int, guild_id: int) -> discord.Guild | None:
    """The server, if both this person and the bot are in it now. It may be on another shard."""
    guild = await _fetched(partial(api.server, guild_id))
    member = await _fetched(partial(api.member, guild, user_id)) if guild else None
    return guild if member else None


async def my_servers(api: Api, user_id: int, known: Iterable[int]) -> list[discord.Guild]:
    """Those of these servers that `my_server` finds, up to as many as a message has buttons."""
    ids = islice(dict.fromkeys(known), _MOST_CHOICES)
    return [guild for guild_id in ids if (guild := await my_server(api, user_id, guild_id))]


async def _fetched(ask: Callable[[], Awaitable[_T]]) -> _T | None:
    """None for what Discord says is not there, or is not the bot's to see."""
    try:
        return await with_second_try(ask)
    except Barred:
        return None
    except Failure:
        raise Refusal("Discord would not say who is in that server. Try again shortly.") from None
