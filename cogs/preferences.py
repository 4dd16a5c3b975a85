"""`/settings` for a server, and `/notify` for a person."""

from dataclasses import dataclass
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.people import People
from bot.core.requests.access import (
    is_organiser,
    organisers_only,
    require_organiser,
    require_posting,
    server_of,
)
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, rewrite, show_form
from bot.core.screens.screen import Screen, button_id
from bot.league.days import zone_named
from bot.league.options import time_zones
from bot.league.screens.words import escaping_refusals
from bot.league.server_settings import SettingsKeeper
from bot.tables.requests.options import apply_terms, chooses_rules, with_terms
from bot.tables.screens.rules_form import read_form, rules_form
from bot.tables.terms import SERVER_PRESETS, Setup
from euchre.refusal import Refusal
from storage.core.preferences import Notify
from storage.db.database import Database

_NOTIFY_WORDS = {
    Notify.ALWAYS: "I send you a new message at each of your turns.",
    Notify.WHEN_SLOW: "I nudge you once if the table has waited a while for you.",
    Notify.NEVER: "I never nudge you, and your hands arrive silently.",
}


@dataclass(eq=False)
class Preferences(commands.Cog):
    """What servers and people choose."""

    db: Database
    people: People
    keeper: SettingsKeeper

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        organiser_role="A role that may run the league (@everyone clears it)",
        time_zone="Decides what day a game belongs to. Type your nearest big city",
        standings_channel="A channel in which I keep the standings up to date",
        players_role="The role that Call for players pings (@everyone clears it)",
    )
    @app_commands.autocomplete(time_zone=time_zones)
    @with_terms(of_server=True)
    @escaping_refusals()
    async def settings(
        self,
        interaction: discord.Interaction,
        organiser_role: discord.Role | None = None,
        time_zone: str | None = None,
        standings_channel: discord.TextChannel | None = None,
        players_role: discord.Role | None = None,
        **terms: Any,
    ) -> None:
        """Show this server's house rules, or change them."""
        db, guild_id = self.db, server_of(interaction)
        options = organiser_role, time_zone, standings_channel, players_role, *terms.values()
        if all(value is None for value in options):
            await answer(interaction, await self._page(interaction))
            return
        await require_organiser(db, interaction)
        setup = apply_terms(await self.usual_setup(interaction), terms)
        if organiser_role and not interaction.permissions.manage_guild:
            raise Refusal("Choosing the organiser role needs Manage Server.")
        roles = {"organiser_role_id": organiser_role, "players_role_id": players_role}
        changes: dict[str, Any] = {
            name: None if role.is_default() else role.id for name, role in roles.items() if role
        }
        if time_zone is not None:
            changes["time_zone"] = zone_named(time_zone)
        if standings_channel:
            require_posting(standings_channel)
            changes["standings_channel_id"] = standings_channel.id
        await self.keeper.change(guild_id, setup, everywhere=chooses_rules(terms), **changes)
        await answer(interaction, await self._page(interaction, "Saved."))

    async def usual_setup(self, interaction: discord.Interaction) -> Setup:
        return await self.keeper.usual_setup(server_of(interaction))

    async def _page(self, interaction: discord.Interaction, notice: str = "") -> Screen:
        organiser = await is_organiser(self.db, interaction)
        page = await self.keeper.page(server_of(interaction), organiser=organiser)
        return page.with_notice(notice)

    @button("server-preset")
    @organisers_only
    async def _preset(self, interaction: discord.Interaction, name: str) -> None:
        if name not in SERVER_PRESETS:
            raise UnknownButton
        await self._set_up(interaction, (await self.usual_setup(interaction)).with_preset(name))

    @button("server-form")
    @organisers_only
    async def _rules_form(self, interaction: discord.Interaction) -> None:
        form = rules_form(
            await self.usual_setup(interaction), button_id("server-set"), of_server=True
        )
        await show_form(interaction, form, button_id("server-form"))

    @button("server-set")
    @organisers_only
    async def _rules_set(self, interaction: discord.Interaction) -> None:
        usual = await self.usual_setup(interaction)
        changes = read_form(FilledForm(interaction).chosen, usual.rules.players, of_server=True)
        await self._set_up(interaction, usual.changed(changes))

    async def _set_up(self, interaction: discord.Interaction, setup: Setup) -> None:
        await self.keeper.change(server_of(interaction), setup, everywhere=True)
        await rewrite(interaction, await self._page(interaction, "Saved."))

    @button("nostandings")
    @organisers_only
    async def _remove_standings(self, interaction: discord.Interaction) -> None:
        await self.keeper.change(server_of(interaction), standings_channel_id=None)
        await rewrite(interaction, await self._page(interaction, "Saved."))

    @app_commands.command()
    @app_commands.describe(when="Edits to your hand make no sound, so this is what alerts you")
    async def notify(
        self,
        interaction: discord.Interaction,
        when: Literal["always", "when slow", "never"] | None = None,
    ) -> None:
        """Choose when I tell you that it is your turn."""
        if when:
            await self.people.change(interaction.user.id, notify=Notify(when))
        profile = await self.people.profile(interaction.user.id)
        await answer(interaction, _NOTIFY_WORDS[profile.notify])


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    keeper = SettingsKeeper(parts.db, parts.live_standings)
    await bot.add_cog(Preferences(parts.db, parts.people, keeper))
