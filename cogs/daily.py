"""`/daily`: begin today's deals, go back to them, or see how they came out."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.api.requests import Api
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, replace_or_answer
from bot.core.requests.surfaces import league_here, surface_of
from bot.core.screens.screen import button_id
from bot.daily import screens
from bot.daily.days import Dailies
from bot.league.options import my_server, my_servers
from bot.league.screens.words import server_choice
from bot.tables import seating
from bot.tables.requests import lobbies
from bot.tables.requests.hands import Hands
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.daily import dailies
from storage.db.database import Database
from storage.league import players


@dataclass(eq=False)
class DailyDeals(commands.Cog):
    """The same four deals for everyone in a server."""

    db: Database
    api: Api
    tables: Tables
    hands: Hands
    days: Dailies

    @app_commands.command()
    async def daily(self, interaction: discord.Interaction) -> None:
        """Today's four deals, the same for everyone in the server. One try."""
        await self._daily(interaction)

    @button("daily")
    async def _daily(self, interaction: discord.Interaction) -> None:
        if await self._resumed(interaction, league_here(interaction)):
            return
        if guild_id := league_here(interaction) or await self._only_server(interaction):
            await self._begin(interaction, guild_id)

    @button("daily-in")
    async def _chosen(self, interaction: discord.Interaction, guild_id: int) -> None:
        if not await my_server(self.api, interaction.user.id, guild_id):
            raise Refusal("Those deals belong to a server that you are not in.")
        if not await self._resumed(interaction, guild_id):
            await self._begin(interaction, guild_id)

    @button("daily-result")
    async def _result(self, interaction: discord.Interaction, daily_id: int) -> None:
        result = await self.days.result(daily_id, interaction.user.id)
        await answer(interaction, screens.result_page(result))

    @button("daily-refresh")
    async def _refresh(self, interaction: discord.Interaction, daily_id: int) -> None:
        result = await self.days.result(daily_id, interaction.user.id)
        await replace_or_answer(interaction, screens.result_page(result))

    @button("daily-share")
    async def _share(self, interaction: discord.Interaction, daily_id: int) -> None:
        result = await self.days.result(daily_id, interaction.user.id)
        await answer(
            interaction,
            screens.shared(result, in_server=surface_of(interaction).shared),
            public=True,
        )

    async def _resumed(self, interaction: discord.Interaction, guild_id: int | None) -> bool:
        """Show a try that is under way, if there is one."""
        if (table_id := await dailies.live_try(self.db, interaction.user.id, guild_id)) is None:
            return False
        table = await self.tables.get(table_id)
        if not table.seated(interaction.user.id):
            sit = partial(seating.sit, person=lobbies.person(interaction.user))
            table = await self.tables.change(table_id, sit)
        await self.hands.show(interaction, table)
        return True

    async def _begin(self, interaction: discord.Interaction, guild_id: int) -> None:
        person, today = lobbies.person(interaction.user), await self.days.today(guild_id)
        if await dailies.finished_by(self.db, today.id, person.id):
            await self._result(interaction, today.id)
            return
        if await dailies.tried_and_erased(self.db, today.id, person.id):
            raise dailies.AlreadyTried
        table, count_try = await self.days.new_try(today, person)
        try:
            await self.hands.open(
                interaction, table, lambda hand, _: hand.with_notice(screens.WELCOME), count_try
            )
        except dailies.AlreadyTried:
            # A doubled tap, of which the other has opened the table.
            if not await self._resumed(interaction, guild_id):
                raise
        self.days.prepare_result(today)

    async def _only_server(self, interaction: discord.Interaction) -> int | None:
        """For a DM. If several servers would do, offers a button for each and returns None."""
        user_id = interaction.user.id
        known = await dailies.servers_of(self.db, user_id)
        known += await players.servers_of(self.db, user_id)
        mine = await my_servers(self.api, user_id, known)
        if not mine:
            raise Refusal("Each server has its own deals. Use `/daily` there the first time.")
        if len(mine) == 1:
            return mine[0].id
        await answer(
            interaction, server_choice({button_id("daily-in", g.id): g.name for g in mine})
        )
        return None


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    days = Dailies(parts.tables, parts.workers, parts.tasks)
    await bot.add_cog(DailyDeals(parts.db, parts.api, parts.tables, parts.hands, days))
