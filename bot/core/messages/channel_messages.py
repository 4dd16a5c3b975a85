"""Live messages that stand alone in a server's channel, such as a night's overview."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.core.api.requests import Api
from bot.core.messages.live_message import LiveMessage
from bot.core.messages.plan import Wanted
from bot.core.messages.retry import RetryLoops
from bot.core.runtime.shards import Shards
from bot.core.runtime.timing import Clock
from storage.core import posts
from storage.core.posts import Post
from storage.db.database import Database

Source: TypeAlias = Callable[[], Awaitable[Wanted | None]]


class ChannelMessage(LiveMessage):
    """A live message that is stored under a name, and shows whatever its source returns."""

    def __init__(
        self, owner: "ChannelMessages", name: str, guild_id: int, channel_id: int, source: Source
    ) -> None:
        super().__init__(
            owner.api,
            owner.loops,
            owner.clock,
            identity=(name, channel_id),
            guild_id=guild_id,
            channel_id=channel_id,
            post=Post(page=-1),
        )
        self.source = source
        self._db, self._name, self._guild_id, self._loaded = owner.db, name, guild_id, False

    async def wanted(self) -> Wanted | None:
        if not self._loaded:
            stored = await posts.load_named(self._db, self._name, await self.channel_id())
            self.post = self._stored = stored or self.post
            self._loaded = True
        return await self.source()

    async def save(self, post: Post) -> None:
        async with self._db.transaction() as tx:
            await posts.save_named(tx, self._name, self._guild_id, await self.channel_id(), post)


class ChannelMessages:
    """The standalone live messages of the servers that this process holds."""

    def __init__(
        self, db: Database, api: Api, loops: RetryLoops, shards: Shards, clock: Clock
    ) -> None:
        self.db, self.api, self.loops, self.clock, self._shards = db, api, loops, clock, shards
        self._messages: dict[str, ChannelMessage] = {}

    def keep(self, name: str, guild_id: int, channel_id: int, source: Source) -> None:
        """Post the message called `name`, or bring it up to date, for a `MessageOwner`.

        It does nothing in a process that does not hold the server.
        """
        if not self._shards.holds(guild_id):
            return
        message = self._messages.get(name)
        if message is None or message.loop.channel_id != channel_id:
            self.release(name)
            message = ChannelMessage(self, name, guild_id, channel_id, source)
            self._messages[name] = message
        message.source = source
        message.wake()

    def find(self, name: str) -> ChannelMessage | None:
        return self._messages.get(name)

    def release(self, name: str) -> None:
        """Leave a message as it is, until it is kept again."""
        if message := self._messages.pop(name, None):
            message.loop.stop()
