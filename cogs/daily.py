"""`/daily`: begin today's deals, go back to them, or see how they came out."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.people import People
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, replace_or_answer
from bot.core.requests.surfaces import league_here, surface_of
from bot.core.runtime.timing import DAY
from bot.core.screens.screen import Screen
from bot.daily import screens
from bot.daily.days import Dailies
from bot.tables import seating
from bot.tables.requests import lobbies
from bot.tables.requests.hands import Hands
from bot.tables.service import Tables
from storage.daily import dailies


@dataclass(eq=False)
class DailyDeals(commands.Cog):
    """The same four deals for everyone."""

    tables: Tables
    hands: Hands
    people: People
    days: Dailies

    @app_commands.command()
    async def daily(self, interaction: discord.Interaction) -> None:
        """Today's four deals, the same for everyone. One try."""
        await self._daily(interaction)

    @button("daily")
    async def _daily(self, interaction: discord.Interaction) -> None:
        if await self._resumed(interaction):
            return
        person = lobbies.person(interaction.user)
        today = await self.days.today(league_here(interaction))
        if await self.days.has_finished(today, person):
            await self._result(interaction, today.id)
            return
        table, count_try = await self.days.new_try(today, person)
        try:
            await self.hands.open(
                interaction, table, lambda hand, _: hand.with_notice(screens.WELCOME), count_try
            )
        except dailies.AlreadyTried:
            # A doubled tap, of which the other has opened the table.
            if not await self._resumed(interaction):
                raise
        self.days.prepare_result(today)

    @button("daily-result")
    async def _result(self, interaction: discord.Interaction, daily_id: int) -> None:
        await answer(interaction, await self._result_page(interaction.user.id, daily_id))

    @button("daily-refresh")
    async def _refresh(self, interaction: discord.Interaction, daily_id: int) -> None:
        await replace_or_answer(interaction, await self._result_page(interaction.user.id, daily_id))

    async def _result_page(self, user_id: int, daily_id: int) -> Screen:
        reminded = (await self.people.profile(user_id)).remind_at is not None
        return screens.result_page(await self.days.result(daily_id, user_id), reminded=reminded)

    @button("daily-remind")
    async def _remind(self, interaction: discord.Interaction, on: int) -> None:
        tomorrow = self.tables.clock() + DAY
        await self.people.change(interaction.user.id, remind_at=tomorrow if on else None)
        await answer(interaction, screens.reminder_set(on=bool(on)))

    @button("daily-share")
    async def _share(self, interaction: discord.Interaction, daily_id: int) -> None:
        result = await self.days.result(daily_id, interaction.user.id)
        await answer(
            interaction,
            screens.shared(result, in_server=surface_of(interaction).shared),
            public=True,
        )

    async def _resumed(self, interaction: discord.Interaction) -> bool:
        """Show a try that is under way, if there is one."""
        if (table_id := await dailies.live_try(self.tables.db, interaction.user.id)) is None:
            return False
        table = await self.tables.get(table_id)
        if not table.seated(interaction.user.id):
            sit = partial(seating.sit, person=lobbies.person(interaction.user))
            table = await self.tables.change(table_id, sit)
        await self.hands.show(interaction, table)
        return True


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    days = Dailies(parts.tables, parts.workers, parts.tasks)
    await bot.add_cog(DailyDeals(parts.tables, parts.hands, parts.people, days))
