"""What happens to a server: the bot joins, is removed, or has its permissions changed."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord.abc import GuildChannel
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.retry import RetryLoops
from bot.core.runtime.shards import Shards
from bot.core.runtime.sweeper import Sweeper
from bot.core.runtime.timing import DAY, HOUR
from bot.privacy.screens import KEPT_DAYS
from bot.tables import motions
from bot.tables.model import Table
from bot.tables.service import Tables
from storage import privacy
from storage.core import servers
from storage.core.stored_rules import Unreadable
from storage.db.database import Database
from storage.tables import tables as stored


@dataclass(eq=False)
class Servers(commands.Cog):
    """Follows which servers the bot is in, and what it may do there."""

    db: Database
    tables: Tables
    shards: Shards
    sweeper: Sweeper
    loops: RetryLoops
    client: discord.AutoShardedClient

    async def cog_load(self) -> None:
        self._purged_at = 0.0
        self._ready: set[int] = set()  # shards whose list of servers is complete
        self._before_drop: dict[int, list[discord.Guild]] = {}  # by shard
        self._left_over: dict[int, discord.Guild] = {}
        self._changed = False
        self.sweeper.chores.append(self._keep_up)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready.add(shard_id)
        for guild in self.client.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)
        await self._membership_changed()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._ready.discard(shard_id)
        # A new session replaces each server that it lists. discord.py keeps the others as well.
        for guild in self._before_drop.pop(shard_id, ()):
            if self.client.get_guild(guild.id) is guild:
                self._left_over[guild.id] = guild

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_drop[shard_id] = [g for g in self.client.guilds if g.shard_id == shard_id]

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.shards.server_lost(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.shards.server_returned(guild.id):
            self.sweeper.soon()
        # discord.py reports some joins this way. A new session's servers are compared together.
        if guild.shard_id in self._ready:
            await self._membership_changed()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _membership_changed(self, guild: discord.Guild | None = None) -> None:
        # Left to the sweep, which tries again if the database is out of reach.
        self._changed = True
        self.sweeper.soon()

    # Only changes that could lift a refusal count, since each try that fails risks an IP ban.

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if before.overwrites != after.overwrites:
            self.loops.reconsider(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self.loops.reconsider(after.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            self.loops.reconsider(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        # Raw, because discord.py forgets an archived thread and then reports no update to it.
        if not event.data["thread_metadata"].get("locked"):
            self.loops.reconsider(event.guild_id, event.thread_id)

    def _present(self) -> set[int]:
        return {g.id for g in self.client.guilds if self._left_over.get(g.id) is not g}

    async def _keep_up(self) -> None:
        if self._changed:
            self._changed = False
            try:
                await self._compare()
            except BaseException:
                self._changed = True
                raise
        if self.client.is_ready() and self.tables.clock() > self._purged_at + HOUR:
            self._purged_at = self.tables.clock()
            self.loops.tasks.start(self._purge(), "erasing servers that removed the bot")

    async def _compare(self) -> None:
        """By comparing lists, so that a removal while the bot was down is noticed too."""
        known = await servers.membership(self.db)
        present = self._present()
        # A server may be lost with a session that dropped before its list was ever stored.
        known = dict.fromkeys(self._left_over.keys() - present) | known
        gone = [
            guild_id
            for guild_id, removed_at in known.items()
            if removed_at is None
            and guild_id not in present
            and self.shards.shard_of(guild_id) in self._ready
        ]
        await self._record(gone, self.tables.clock())
        await self._record([g for g in present if known.get(g, 0) is not None], None)

    async def _record(self, guild_ids: Collection[int], removed_at: float | None) -> None:
        for guild_id in guild_ids:
            step = motions.lose_server if removed_at else motions.regain_server
            await self._change_tables(guild_id, step)
            if removed_at:
                self.shards.server_returned(guild_id)
            self.loops.reconsider(guild_id)
        if guild_ids:
            async with self.db.transaction() as tx:
                await servers.set_removed(tx, guild_ids, removed_at)

    async def _change_tables(self, guild_id: int, step: Callable[[Table], Table]) -> None:
        for table_id in await stored.live_in_server(self.db, guild_id):
            with suppress(Unreadable):
                await self.tables.change(table_id, step)

    async def _purge(self) -> None:
        for guild_id in await servers.removed_before(
            self.db, self.tables.clock() - KEPT_DAYS * DAY
        ):
            if self.shards.shard_of(guild_id) in self._ready and guild_id not in self._present():
                await privacy.erase_server(self.db, guild_id)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        Servers(parts.db, parts.tables, parts.shards, parts.sweeper, parts.loops, bot)
    )
