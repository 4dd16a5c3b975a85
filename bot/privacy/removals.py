"""What happens to the games and the data of a server that removes the bot."""

from collections.abc import Collection
from contextlib import suppress

import discord

from bot.core.messages.retry import RetryLoops
from bot.core.runtime.shards import Shards
from bot.core.runtime.timing import DAY
from bot.privacy.screens import CHAT_KEPT_DAYS, KEPT_DAYS
from bot.tables import motions
from bot.tables.service import Tables
from storage import privacy
from storage.core import servers
from storage.core.stored_rules import Unreadable
from storage.tables import tables as stored


class Removals:
    """Compares Discord's list of servers with the stored one, so no removal goes unnoticed."""

    def __init__(
        self, client: discord.Client, tables: Tables, shards: Shards, loops: RetryLoops
    ) -> None:
        self._client, self._tables, self._shards, self._loops = client, tables, shards, loops
        self._db = tables.db
        self.listed: set[int] = set()
        """The shards whose list of servers is complete."""
        self.changed = False
        """Whether the next sweep has lists to compare."""
        self._before_drop: dict[int, list[discord.Guild]] = {}  # by shard
        self._left_over: dict[int, discord.Guild] = {}

    def connected(self, shard_id: int) -> None:
        self.listed.discard(shard_id)
        # A new session replaces each server that it lists. discord.py keeps the others as well.
        for guild in self._before_drop.pop(shard_id, ()):
            if self._client.get_guild(guild.id) is guild:
                self._left_over[guild.id] = guild

    def disconnected(self, shard_id: int) -> None:
        self._before_drop[shard_id] = [g for g in self._client.guilds if g.shard_id == shard_id]

    async def sweep(self) -> None:
        """Record who has added or removed the bot. If that fails, the next sweep tries again."""
        if self.changed:
            self.changed = False
            try:
                await self._compare()
            except BaseException:
                self.changed = True
                raise

    async def erase_old(self) -> None:
        """Erase the servers that removed the bot long enough ago, and idle chats."""
        now = self._tables.clock()
        since = now - KEPT_DAYS * DAY, now - CHAT_KEPT_DAYS * DAY
        for guild_id in await servers.abandoned(self._db, *since):
            if self._shards.shard_of(guild_id) in self.listed and guild_id not in self._present():
                await privacy.erase_server(self._db, guild_id)

    def _present(self) -> set[int]:
        return {g.id for g in self._client.guilds if self._left_over.get(g.id) is not g}

    async def _compare(self) -> None:
        known = await servers.membership(self._db)
        present = self._present()
        # A server may be lost with a session that dropped before its list was ever stored.
        known = dict.fromkeys(self._left_over.keys() - present) | known
        gone = [
            guild_id
            for guild_id, removed_at in known.items()
            if removed_at is None
            and guild_id not in present
            and self._shards.shard_of(guild_id) in self.listed
        ]
        await self._record(gone, self._tables.clock())
        await self._record([g for g in present if known.get(g, 0) is not None], None)

    async def _record(self, guild_ids: Collection[int], removed_at: float | None) -> None:
        step = motions.lose_server if removed_at else motions.regain_server
        for guild_id in guild_ids:
            for table_id in await stored.live_in_server(self._db, guild_id):
                with suppress(Unreadable):
                    await self._tables.change(table_id, step)
            if removed_at:
                self._shards.server_returned(guild_id)
            self._loops.reconsider(guild_id)
        if guild_ids:
            async with self._db.transaction() as tx:
                await servers.set_removed(tx, guild_ids, removed_at)
