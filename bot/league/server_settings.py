"""Reading and changing what `/settings` shows."""

from dataclasses import dataclass, replace
from typing import Any

from bot.core.screens.screen import Screen
from bot.league.delivery import LiveStandings
from bot.tables.screens.settings import settings_page
from bot.tables.terms import Setup
from storage.core import preferences
from storage.db.database import Database
from storage.tables import setups


@dataclass(frozen=True)
class SettingsKeeper:
    """Keeps each server's settings and the usual setup of its tables."""

    db: Database
    live_standings: LiveStandings

    async def usual_setup(self, guild_id: int) -> Setup:
        return await setups.of_server(self.db, guild_id)

    async def page(self, guild_id: int, *, organiser: bool) -> Screen:
        settings = await preferences.server_settings(self.db, guild_id)
        return settings_page(settings, await self.usual_setup(guild_id), organiser=organiser)

    async def change(
        self, guild_id: int, setup: Setup | None = None, *, everywhere: bool = False, **changes: Any
    ) -> None:
        """Store these fields of `ServerSettings`, and any setup: `everywhere`, for all channels."""
        async with self.db.transaction() as tx:
            was = await preferences.server_settings(tx, guild_id)
            await preferences.set_server_settings(tx, guild_id, now := replace(was, **changes))
            if setup:
                await setups.set_for_server(tx, guild_id, setup, everywhere=everywhere)
        if "standings_channel_id" in changes:
            channels = was.standings_channel_id, now.standings_channel_id
            await self.live_standings.channel_chosen(guild_id, *channels)
