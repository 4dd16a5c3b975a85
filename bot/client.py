"""The Discord client, which passes Discord's events on to the parts and the cogs."""

import asyncio
import logging
import pkgutil
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.api.chat import count_chat
from bot.core.messages.registration import EmojiUpload, commands_changed, sync_commands
from bot.core.requests import installs, replies
from bot.core.requests.buttons import Buttons
from bot.core.runtime.timing import Timeouts
from bot.services import Services
from bot.settings import Settings
from bot.tables.dealer import Dealer
from bot.tables.pace import Pace
from storage.db.database import Database

log = logging.getLogger(__name__)

# A form that is sent in is routed by its id, as a button is.
_TAPS = discord.InteractionType.component, discord.InteractionType.modal_submit


class _Tree(app_commands.CommandTree["EuchreBot"]):
    async def interaction_check(self, interaction: "discord.Interaction[EuchreBot]") -> bool:
        admission = interaction.client.services.admission
        if interaction.type is discord.InteractionType.autocomplete:
            return await admission.admit_autocomplete(interaction)
        return await admission.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        words = replies.explain(error)
        if replies.awaits_answer(interaction):
            await replies.answer(interaction, words)


class EuchreBot(commands.AutoShardedBot):
    """The Discord client.

    It loads every module in `cogs/`, whose `setup` takes from `services` what it uses.
    """

    def __init__(
        self,
        settings: Settings,
        db: Database,
        *,
        dealer: Dealer | None = None,
        pace: Pace | None = None,
        timeouts: Timeouts | None = None,
        emojis: bool = True,
        judging: bool = False,
        **client_options: Any,
    ) -> None:
        if settings.shard_ids:
            client_options["shard_ids"] = list(settings.shard_ids)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True, guild_messages=True),
            activity=discord.CustomActivity("/euchre to play"),
            max_messages=None,
            shard_count=settings.shard_count,
            **client_options,
        )
        pace = pace or Pace(settings.computer_seconds, settings.next_hand_seconds)
        dealer, timeouts = dealer or Dealer(), timeouts or Timeouts()
        parts = Services(self, settings, db, dealer, pace, timeouts, judging=judging)
        self.services = parts
        count_chat(self, parts.delivery.posted)
        self._buttons = Buttons()
        self._emojis = EmojiUpload(parts.api, parts.loops, parts.faces) if emojis else None
        self._stopping: asyncio.Future[None] | None = None

    async def load_cogs(self) -> None:
        for module in pkgutil.walk_packages(import_module("cogs").__path__, "cogs."):
            if not module.ispkg:
                # Not `load_extension`, which runs a module again though it is already imported.
                await import_module(module.name).setup(self)
        people_install = installs.people_can_install(self.application)
        for cog in self.cogs.values():
            self._buttons.collect(cog)
            for command in cog.get_app_commands():
                installs.offer(command, people_install=people_install)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        # Only then: syncing is rationed, and a crash loop would use the ration up.
        if await commands_changed(self.tree, self.services.db):
            await sync_commands(self.services.api, self.tree, self.services.db)
        if self.application:
            await installs.replace_default_settings(
                self.services.api, self.application, self.services.db
            )
        if self._emojis:
            self._emojis.loop.wake()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_tap = interaction.type in _TAPS
        if is_tap and await self.services.admission.admit(interaction):
            try:
                await self._buttons.press(interaction)
            except Exception as error:
                await replies.answer(interaction, replies.explain(error))

    async def on_message(self, message: discord.Message) -> None:
        """Ignore prefix commands, of which there are none.

        A cog listens for moves typed in a DM.
        """

    async def on_shard_connect(self, shard_id: int) -> None:
        self.services.shards.connected(shard_id, self.shard_count or 1)
        self.services.sweeper.soon()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.shards.disconnected(shard_id)

    async def on_ready(self) -> None:
        assert self.application
        log.info("Ready as %s", self.user)
        for line in installs.links(self.application):
            log.info("%s", line)

    async def close(self) -> None:
        self._stopping = self._stopping or asyncio.ensure_future(self.services.wind_down())
        await asyncio.shield(self._stopping)
        await super().close()
