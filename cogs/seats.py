"""Sitting down and standing up."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.interactions import lobbies
from bot.interactions.buttons import UnknownButton, button
from bot.interactions.hands import Hands, origin
from bot.interactions.options import apply_terms, with_terms
from bot.interactions.replies import answer, in_server
from bot.interactions.which_game import candidates
from bot.screens.my_games import my_games
from bot.tables import seating
from bot.tables.service import Tables
from bot.tables.terms import new_table, terms_of
from euchre.players.levels import Level
from euchre.refusal import Refusal
from euchre.seats import SEAT_NAMES, SEATS
from storage import servers
from storage.database import Database
from storage.model import Table
from storage.preferences import ServerSettings, server_settings
from storage.tables import NeedsNewerRelease


@dataclass(eq=False)
class Seats(commands.Cog):
    """Joining, leaving, practice and rematches."""

    db: Database
    tables: Tables
    hands: Hands

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(seat="North and South are partners, and so are East and West")
    async def join(
        self,
        interaction: discord.Interaction,
        seat: Literal["North", "East", "South", "West"] | None = None,
    ) -> None:
        """Sit at this channel's table, opening one if there is none."""
        settings = await server_settings(self.db, interaction.guild_id or 0)
        blank = new_table(settings)
        place = SEAT_NAMES.index(seat) if seat else None
        sit = partial(seating.sit, person=lobbies.person(interaction.user), seat=place)
        await lobbies.welcome(
            interaction, await lobbies.enter(self.tables, interaction, blank, sit)
        )

    @app_commands.command()
    async def leave(self, interaction: discord.Interaction) -> None:
        """Stand up. In a game under way, a stand-in plays my cards."""
        try:
            games = await candidates(self.tables, origin(interaction))
        except NeedsNewerRelease as unread:
            await self._leave(interaction, unread.table_id)
            return
        if len(games) == 1:
            await self._leave(interaction, games[0].id)
        else:
            heading = "**Which game do you want to leave?**"
            await answer(interaction, my_games(games, interaction.user.id, heading, "leave"))

    @app_commands.command()
    @app_commands.describe(level="How well the computers play")
    @with_terms
    async def practice(
        self, interaction: discord.Interaction, level: Level = "expert", **terms: Any
    ) -> None:
        """Play a game against three computers, wholly in our DM."""
        settings = apply_terms(ServerSettings(turn_seconds=0), terms)
        blank = new_table(settings, level=level)
        await self._practise(interaction, blank)

    async def _practise(self, interaction: discord.Interaction, blank: Table) -> None:
        south = SEAT_NAMES.index("South")
        table = seating.sit(replace(blank, casual=True), lobbies.person(interaction.user), south)
        note = "-# If your DMs are open, the game is there too. `/hand` shows it anywhere."
        await self.hands.open(
            interaction,
            seating.start(table, table.level),
            lambda hand, _: hand.with_notice(note if in_server(interaction) else ""),
        )

    @button("game-hand")
    async def _show_game(self, interaction: discord.Interaction, table_id: int) -> None:
        await self.hands.show(interaction, await self.tables.get(table_id))

    @button("join")
    async def _join(self, interaction: discord.Interaction, table_id: int) -> None:
        await self._sit(interaction, table_id, None)

    @button("seat")
    async def _seat(self, interaction: discord.Interaction, table_id: int, seat: int) -> None:
        if seat not in SEATS:
            raise UnknownButton
        await self._sit(interaction, table_id, seat)

    async def _sit(self, interaction: discord.Interaction, table_id: int, seat: int | None) -> None:
        await lobbies.tapped_table(self.tables, interaction, table_id)
        sit = partial(seating.sit, person=lobbies.person(interaction.user), seat=seat)
        await lobbies.welcome(interaction, await self.tables.change(table_id, sit))

    @button("leave")
    async def _leave(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self.tables.leave(table_id, interaction.user.id)
        words = "You have left the table."
        if table and table.daily:
            words += " `/daily` takes you back to where you were, until the day is over."
        elif table and table.live and table.game.hands:
            words += f" A stand-in plays your cards until you `/join` in <#{table.channel_id}>."
            if table.competitive:
                words += " The result is still yours."
        await answer(interaction, words)

    @button("rematch")
    async def _rematch(self, interaction: discord.Interaction, table_id: int) -> None:
        last, person = await self.tables.get(table_id), lobbies.person(interaction.user)
        if last.live or last.arranged or last.daily:
            raise UnknownButton
        if not last.sitter(person.id):
            raise Refusal("A rematch is for that game's players. `/join` takes any free seat.")
        blank = new_table(
            terms_of(last),
            guild_id=last.guild_id,
            channel_id=last.channel_id,
            casual=last.casual,
            level=last.level,
        )
        if last.channel_id is None:
            await self._practise(interaction, blank)
            return
        if await servers.is_removed(self.db, last.guild_id or 0):
            raise Refusal("I am no longer in the server where that game was played.")
        sit = partial(seating.sit_again, person=person, last=last)
        await lobbies.welcome(
            interaction, await lobbies.enter(self.tables, interaction, blank, sit)
        )


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Seats(parts.db, parts.tables, parts.hands))
