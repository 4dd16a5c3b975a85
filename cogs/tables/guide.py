"""`/help` and `/rules`."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer
from bot.core.requests.surfaces import Surface, surface_of
from bot.core.screens.faces import Faces
from bot.tables.requests.lobbies import usual_setup
from bot.tables.screens.help import chat_help_page, help_page
from bot.tables.screens.rules import rules_page
from bot.tables.service import Tables
from bot.tables.terms import Setup
from storage.db.database import Database


@dataclass(eq=False)
class Guide(commands.Cog):
    """Explains the commands and the game."""

    db: Database
    tables: Tables
    faces: Faces
    tree: app_commands.CommandTree[EuchreBot]

    @app_commands.command()
    async def help(self, interaction: discord.Interaction) -> None:
        """How to play here, and every command."""
        if surface_of(interaction) is Surface.CHAT:
            await answer(interaction, chat_help_page())
        else:
            names = (command.name for command in self.tree.get_commands())
            await answer(interaction, help_page(names, buttons=True))

    @app_commands.command()
    async def rules(self, interaction: discord.Interaction) -> None:
        """The game of euchre, and the house rules in force."""
        await self._how_to_play(interaction)

    @button("how")
    async def _how_to_play(self, interaction: discord.Interaction) -> None:
        tables = self.tables
        table = await tables.in_channel(interaction.channel_id or 0)
        if table := table or await tables.of_person(interaction.user.id):
            rules, whose = table.rules, f"in game {table.id}"
        else:
            usual = (
                await usual_setup(self.db, interaction)
                if surface_of(interaction).shared
                else Setup()
            )
            rules, whose = usual.rules, "here"
        await answer(interaction, rules_page(rules, whose, self.faces))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Guide(parts.db, parts.tables, parts.faces, bot.tree))
