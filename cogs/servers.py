"""What happens to a server: the bot joins, is removed, or has its permissions changed."""

from dataclasses import dataclass

import discord
from discord.abc import GuildChannel
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.retry import RetryLoops
from bot.core.runtime.shards import Shards
from bot.core.runtime.sweeper import Sweeper
from bot.privacy.removals import Removals


@dataclass(eq=False)
class Servers(commands.Cog):
    """Follows which servers the bot is in, and what it may do there."""

    removals: Removals
    shards: Shards
    sweeper: Sweeper
    loops: RetryLoops
    client: discord.AutoShardedClient

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self.removals.listed.add(shard_id)
        for guild in self.client.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)
        await self._membership_changed()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self.removals.connected(shard_id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.removals.disconnected(shard_id)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.shards.server_lost(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.shards.server_returned(guild.id):
            self.sweeper.soon()
        # discord.py reports some joins this way. A new session's servers are compared together.
        if guild.shard_id in self.removals.listed:
            await self._membership_changed()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _membership_changed(self, guild: discord.Guild | None = None) -> None:
        self.removals.changed = True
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


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Servers(parts.removals, parts.shards, parts.sweeper, parts.loops, bot))
