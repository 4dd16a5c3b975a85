"""The Discord client, which puts the parts together and lets each interaction in."""

import asyncio
import logging
import pkgutil
from importlib import import_module

import discord
from discord import app_commands
from discord.ext import commands

from bot.background import Background
from bot.delivery.budget import Budget
from bot.delivery.office import Office
from bot.delivery.outlet import Outlet, rate_limit_options
from bot.hosting.registration import commands_changed, sync_commands, upload_emojis
from bot.interactions import replies
from bot.interactions.access import invite_link
from bot.interactions.buttons import Buttons
from bot.interactions.throttle import Throttle
from bot.screens.faces import Faces
from bot.settings import Settings
from bot.sweeper import Sweeper
from bot.tables.dealer import Dealer
from bot.tables.pace import Pace
from bot.tables.service import Tables
from bot.tables.shards import Shards
from bot.tables.timekeeper import Timekeeper
from bot.workers import Workers
from euchre.refusal import Refusal
from storage import upkeep
from storage.database import Conflict, Database, Unavailable

log = logging.getLogger(__name__)

_SHUTDOWN_SECONDS = 5


def now() -> float:
    """By discord.py's clock, which a simulator can move."""
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree["EuchreBot"]):
    async def interaction_check(self, interaction: "discord.Interaction[EuchreBot]") -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return await self.client.admit_autocomplete(interaction)
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        words = replies.explain(error)
        if "pending" in interaction.extras:
            await replies.answer(interaction, words)


class EuchreBot(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        db: Database,
        *,
        dealer: Dealer | None = None,
        pace: Pace | None = None,
        emojis: bool = True,
    ) -> None:
        shards = {"shard_ids": list(settings.shard_ids)} if settings.shard_ids else {}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            shard_count=settings.shard_count,
            **rate_limit_options(),
            **shards,  # type: ignore[arg-type]
        )
        pace = pace or Pace(settings.computer_seconds, settings.next_hand_seconds)
        self.db, self.clock = db, now
        self.tasks = Background()
        self.faces = Faces()
        self.buttons = Buttons()
        self.throttle = Throttle(now)
        # Apart, so that a slow picture or sheet never makes a computer play worse.
        self.thinkers = Workers(settings.workers, queue=24 * settings.workers, patience=30)
        self.workers = Workers(1, queue=16)
        self.tables = Tables(db, now, dealer or Dealer(), pace)
        self.held = Shards(db, now, pace)
        self.office = Office(
            self.tables,
            self.held,
            Outlet(self),
            Budget(settings.request_share),
            self.faces,
            self.tasks,
        )
        self.timekeeper = Timekeeper(self.tables, self.held, self.thinkers, self.tasks)
        self.sweeper = Sweeper(self.tables, self.held, self.timekeeper, self.office, self.tasks)
        self.tables.watchers += [self.timekeeper.watch, self.office.watch]
        self.sweeper.chores.append(self.throttle.forget_quiet)
        self._emojis = emojis
        self._stopping: asyncio.Future[None] | None = None

    async def load_cogs(self) -> None:
        for module in pkgutil.iter_modules(import_module("cogs").__path__, "cogs."):
            await self.load_extension(module.name)
        for cog in self.cogs.values():
            self.buttons.collect(cog)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        # Only then: syncing is rationed, and a crash loop would use the ration up.
        if await commands_changed(self.tree, self.db):
            await sync_commands(self.tree, self.db)
        if self._emojis:
            self.tasks.start(upload_emojis(self, self.office), "uploading the card emojis")

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether to handle a command or tap. If so, or if it is refused, it will be answered."""
        # Before the claim, which waits on the database like any move.
        replies.expect_answer(interaction, self.tasks)
        try:
            admitted = await self.admit_event(interaction.id, interaction.user.id)
        except Refusal as refusal:
            await replies.answer(interaction, str(refusal))
            return False
        if not admitted:
            replies.expect_none(interaction)
        return admitted

    async def admit_autocomplete(self, interaction: discord.Interaction) -> bool:
        """Never throttled or refused, but answered by only one process."""
        try:
            return not self._stopping and await upkeep.claim(self.db, interaction.id, now())
        except Unavailable:
            return False

    async def admit_event(self, event_id: int, user_id: int) -> bool:
        """False for a flood, and for what another process on the same shard has taken."""
        if self._stopping:
            if self.db.shared:
                return False  # its successor may already be listening
            raise Refusal("I am restarting. Your game is safe: try again in a few seconds.")
        if task := asyncio.current_task():
            self.tasks.include(task)
        return self.throttle.admit(user_id) and await upkeep.claim(self.db, event_id, now())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and await self.admit(interaction):
            try:
                await self.buttons.press(interaction)
            except Exception as error:
                await replies.answer(interaction, replies.explain(error))

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands. A cog listens for moves typed in a DM."""

    async def on_shard_connect(self, shard_id: int) -> None:
        self.held.connected(shard_id, self.shard_count or 1)
        self.sweeper.soon()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.held.disconnected(shard_id)

    async def on_ready(self) -> None:
        assert self.application_id
        log.info("Ready as %s. Invite it with %s", self.user, invite_link(self.application_id))

    async def wind_down(self) -> None:
        """Finish what has been begun, and store how far delivery got."""
        self._stopping = self._stopping or asyncio.ensure_future(self._wind_down())
        await asyncio.shield(self._stopping)

    async def _wind_down(self) -> None:
        self.sweeper.stop()
        self.timekeeper.stop()
        await self.tasks.stop(grace=_SHUTDOWN_SECONDS)
        try:
            await self.office.checkpoint()
        except (Refusal, Conflict) as error:
            log.warning("Some messages will be edited again at the next start: %s", error)
        self.office.stop()
        self.thinkers.stop()
        self.workers.stop()

    async def close(self) -> None:
        await self.wind_down()
        await super().close()
