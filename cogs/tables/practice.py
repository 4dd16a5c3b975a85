"""Practice against computers, and its guided start."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.requests.buttons import UnknownButton, button
from bot.tables import practice
from bot.tables.kinds import Kind
from bot.tables.moves import view_for
from bot.tables.requests import solo_games
from bot.tables.requests.hands import Hands
from bot.tables.requests.options import apply_terms, with_terms
from bot.tables.service import Tables
from bot.tables.terms import Setup
from euchre.players.levels import LEVELS, Level


@dataclass(eq=False)
class Practice(commands.Cog):
    """Opens practice games, and deals their hands."""

    tables: Tables
    hands: Hands

    @app_commands.command()
    @app_commands.describe(level="How well the computers play (default: as last time)")
    @with_terms()
    async def practice(
        self, interaction: discord.Interaction, level: Level | None = None, **terms: Any
    ) -> None:
        """Play a game against computers, which only you see."""
        chosen = level or await solo_games.usual_level(self.tables, interaction.user.id)
        blank = practice.new_table(apply_terms(practice.SETUP, terms), chosen)
        await solo_games.begin(self.hands, interaction, blank)

    async def usual_setup(self, interaction: discord.Interaction) -> Setup:
        return practice.SETUP

    @button("practice")
    async def _practise(self, interaction: discord.Interaction) -> None:
        await solo_games.begin_or_resume(self.hands, interaction)

    @button("practice-level")
    async def _choose_level(
        self, interaction: discord.Interaction, table_id: int, level: str
    ) -> None:
        if level not in LEVELS:
            raise UnknownButton
        change = partial(practice.with_level, user_id=interaction.user.id, level=level)
        await self.hands.change(interaction, await self.tables.get(table_id), change)

    @button("guided")
    async def _learn(self, interaction: discord.Interaction) -> None:
        game = await solo_games.current(self.tables, interaction.user.id)
        if game and game.kind is Kind.GUIDED:
            await self.hands.show(interaction, game)
            return
        with self.hands.answering(interaction):
            if game and practice.untouched(game, view_for(game, interaction.user.id)):
                await self.tables.leave(game.id, interaction.user.id)
            await solo_games.begin(self.hands, interaction, practice.guided_table())

    @button("undo-move")
    async def _undo(self, interaction: discord.Interaction, table_id: int, decision: int) -> None:
        undo = partial(practice.undo, user_id=interaction.user.id, decision=decision)
        await self.hands.change(interaction, await self.tables.get(table_id), undo)

    @button("deal")
    async def _deal(self, interaction: discord.Interaction, table_id: int) -> None:
        await solo_games.deal_next(self.hands, interaction, table_id)


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(Practice(bot.services.tables, bot.services.hands))
