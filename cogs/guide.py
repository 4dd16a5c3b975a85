"""`/help` and `/rules`."""

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.cog import Cog
from bot.interactions.replies import answer
from bot.screens.help import help_page, rules_page
from storage.preferences import server_settings


class Guide(Cog):
    @app_commands.command()
    async def help(self, interaction: discord.Interaction) -> None:
        """How to play here, and every command."""
        await answer(interaction, help_page())

    @app_commands.command()
    async def rules(self, interaction: discord.Interaction) -> None:
        """The game of euchre, and the house rules in force."""
        tables = self.bot.tables
        table = await tables.in_channel(interaction.channel_id or 0)
        if table := table or await tables.of_person(interaction.user.id):
            rules, whose = table.rules, f"in game {table.id}"
        else:
            rules = (await server_settings(self.bot.db, interaction.guild_id or 0)).rules
            whose = "here"
        await answer(interaction, rules_page(rules, whose, self.bot.faces))


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(Guide(bot))
