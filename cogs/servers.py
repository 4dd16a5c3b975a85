"""What happens to a server: the bot joins, is removed, or has its permissions changed."""

from collections.abc import Collection
from contextlib import suppress

import discord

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
        self._changed = False
        bot.sweeper.chores.append(self._keep_up)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready.add(shard_id)
        await self._membership_changed()

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._ready.discard(shard_id)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    async def _membership_changed(self, guild: discord.Guild | None = None) -> None:
        # Left to the sweep, which tries again if the database is out of reach.
        self._changed = True
        self.bot.sweeper.soon()

    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_member_update")
    @Cog.listener("on_thread_update")
    async def _permissions_changed(self, before: object, after: discord.Role) -> None:
        self.bot.office.reconsider(after.guild.id)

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
        present = {guild.id for guild in bot.guilds}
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
            if bot.held.shard_of(guild_id) in self._ready and bot.get_guild(guild_id) is None:
                await privacy.erase_server(bot.db, guild_id)


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(Servers(bot))
