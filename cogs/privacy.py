"""`/privacy`: see and erase what is stored about me."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.people import People
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import answer, rewrite, tapped_in_private
from bot.privacy import erasure
from bot.privacy.screens import erase_question
from bot.privacy.scrubber import Scrubber
from storage.db.database import Database


@dataclass(eq=False)
class Privacy(commands.Cog):
    """Shows people what is stored about them, and erases it."""

    db: Database
    people: People
    scrubber: Scrubber

    @app_commands.command()
    async def privacy(self, interaction: discord.Interaction) -> None:
        """See what is stored about me, or erase it."""
        await self._show(interaction)

    @button("privacy")
    async def _show(self, interaction: discord.Interaction) -> None:
        await answer(interaction, await erasure.what_is_stored(self.db, interaction.user.id))

    @button("erase")
    async def _erase(self, interaction: discord.Interaction, step: str) -> None:
        db, user_id = self.db, interaction.user.id
        if not tapped_in_private(interaction):
            raise UnknownButton
        if step == "ask":
            await rewrite(interaction, erase_question())
            return
        if step == "confirm":
            await erasure.erase(db, self.people, self.scrubber, user_id)
        page = await erasure.what_is_stored(db, user_id)
        await rewrite(interaction, page.with_notice("Erased.") if step == "confirm" else page)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Privacy(parts.db, parts.people, parts.scrubber))
