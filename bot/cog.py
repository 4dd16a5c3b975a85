"""What every cog starts from."""

from discord.ext import commands

from bot.client import EuchreBot


class Cog(commands.Cog):
    """Parses, calls the service and replies. Every module in `cogs/` is loaded."""

    def __init__(self, bot: EuchreBot) -> None:
        self.bot = bot
