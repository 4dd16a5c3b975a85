"""What happens to a server: the bot joins, is removed, or has its permissions changed."""

from collections.abc import Collection
from contextlib import suppress

import discord
from discord.abc import GuildChannel

from bot.client import EuchreBot
from bot.cog import Cog
from bot.screens.privacy import KEPT_DAYS
from bot.tables import motions
from bot.tables.pace import DAY, HOUR
from storage import privacy, servers
from storage import tables as stored


class Servers(Cog):
    def __init__(self, bot: EuchreBot) -> None:
        super().__init__(bot)
        self._purged_at = 0.0
        self._ready: set[int] = set()  # shards whose list of servers is complete
        self._before_drop: dict[int, list[discord.Guild]] = {}  # by shard
        self._left_over: dict[int, discord.Guild] = {}
        self._changed = False
        bot.sweeper.chores.append(self._keep_up)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready.add(shard_id)
        await self._membership_changed()

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._ready.discard(shard_id)
        # A new session replaces each server that it lists. discord.py keeps the others as well.
        for guild in self._before_drop.pop(shard_id, ()):
            if self.bot.get_guild(guild.id) is guild:
                self._left_over[guild.id] = guild

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_drop[shard_id] = [g for g in self.bot.guilds if g.shard_id == shard_id]

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        # discord.py reports some joins this way. A new session's servers are compared together.
        if guild.shard_id in self._ready:
            await self._membership_changed()

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    async def _membership_changed(self, guild: discord.Guild | None = None) -> None:
        # Left to the sweep, which tries again if the database is out of reach.
        self._changed = True
        self.bot.sweeper.soon()

    # Only changes that could lift a refusal count, since each try that fails risks an IP ban.

    @Cog.listener()
    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if before.overwrites != after.overwrites:
            self.bot.office.reconsider(after.guild.id)

    @Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self.bot.office.reconsider(after.guild.id)

    @Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            self.bot.office.reconsider(after.guild.id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        # Raw, because discord.py forgets an archived thread and then reports no update to it.
        if not event.data["thread_metadata"].get("locked"):
            self.bot.office.reconsider(event.guild_id, event.thread_id)

    def _present(self) -> set[int]:
        return {g.id for g in self.bot.guilds if self._left_over.get(g.id) is not g}

    async def _keep_up(self) -> None:
        if self._changed:
            self._changed = False
            try:
                await self._compare()
            except BaseException:
                self._changed = True
                raise
        if self.bot.is_ready() and self.bot.clock() > self._purged_at + HOUR:
            self._purged_at = self.bot.clock()
            self.bot.tasks.start(self._purge(), "erasing servers that removed the bot")

    async def _compare(self) -> None:
        """By comparing lists, so that a removal while the bot was down is noticed too."""
        bot, known = self.bot, await servers.membership(self.bot.db)
        present = self._present()
        # A server may be lost with a session that dropped before its list was ever stored.
        known = dict.fromkeys(self._left_over.keys() - present) | known
        gone = [
            guild_id
            for guild_id, removed_at in known.items()
            if removed_at is None
            and guild_id not in present
            and bot.held.shard_of(guild_id) in self._ready
        ]
        await self._record(gone, bot.clock())
        await self._record([g for g in present if known.get(g, 0) is not None], None)

    async def _record(self, guild_ids: Collection[int], removed_at: float | None) -> None:
        bot = self.bot
        for guild_id in guild_ids:
            for table_id in await stored.live_in_server(bot.db, guild_id):
                with suppress(stored.Unreadable):
                    step = motions.lose_server if removed_at else motions.regain_server
                    await bot.tables.change(table_id, step)
            bot.office.reconsider(guild_id)
        if guild_ids:
            async with bot.db.transaction() as tx:
                await servers.set_removed(tx, guild_ids, removed_at)

    async def _purge(self) -> None:
        bot = self.bot
        for guild_id in await servers.removed_before(bot.db, bot.clock() - KEPT_DAYS * DAY):
            if bot.held.shard_of(guild_id) in self._ready and guild_id not in self._present():
                await privacy.erase_server(bot.db, guild_id)


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(Servers(bot))
