"""What every cog starts from."""

from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot


class Cog(commands.Cog):
    """Parses, calls the service and replies. Every module in `cogs/` is loaded."""

    def __init__(self, bot: EuchreBot) -> None:
        self.bot = bot
        for command in self.get_app_commands():
            # Spelt out, since `guild_only` alone leaves Discord offering a command in DMs.
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=not command.guild_only
            )
