"""`/privacy`: see and erase what is stored about me."""

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.cog import Cog
from bot.interactions.buttons import UnknownButton, button
from bot.interactions.replies import answer, rewrite, tapped_in_private
from bot.screens.privacy import erase_question, privacy_page
from storage import privacy


class Privacy(Cog):
    @app_commands.command()
    async def privacy(self, interaction: discord.Interaction) -> None:
        """See what is stored about me, or erase it."""
        facts = await privacy.about_person(self.bot.db, interaction.user.id)
        await answer(interaction, privacy_page(facts))

    @button("erase")
    async def _erase(self, interaction: discord.Interaction, step: str) -> None:
        db, user_id = self.bot.db, interaction.user.id
        if not tapped_in_private(interaction):
            raise UnknownButton
        if step == "ask":
            await rewrite(interaction, erase_question())
            return
        if step == "confirm":
            async with db.transaction() as tx:
                await privacy.erase_person(tx, user_id)
        page = privacy_page(await privacy.about_person(db, user_id))
        await rewrite(interaction, page.with_notice("Erased.") if step == "confirm" else page)


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(Privacy(bot))
