"""Moving a night or a tournament to another channel."""

import discord

from bot.client import EuchreBot
from bot.competitions.cog import CompetitionCog, channel_for
from bot.core.requests.access import organisers_only
from bot.core.requests.buttons import button
from bot.core.requests.replies import replace_or_answer
from bot.core.screens.screen import Screen


class MovingButton(CompetitionCog):
    """**Move it here**, which an organiser is offered in any channel but the competition's."""

    @button("move-here")
    @organisers_only
    async def _move(self, interaction: discord.Interaction, competition_id: int) -> None:
        competition = await self.find_any(interaction, competition_id)
        channel_id = channel_for(interaction, competition.kind, competition.terms)
        await self.competitions.move(competition, channel_id)
        words = f"The {competition.kind} is now in <#{channel_id}>."
        await replace_or_answer(interaction, Screen(text=words))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        MovingButton(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
