"""How a message that belongs to no table learns that it is stale. Nothing wakes one by hand."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from bot.core.runtime.background import Background
from bot.core.runtime.shards import Shards
from bot.core.runtime.sweeper import failing_alone

S = TypeVar("S")


class Version(NamedTuple, Generic[S]):
    """Something that has live messages, with a `stamp` that differs whenever they should."""

    id: int
    guild_id: int
    stamp: S


class MessageOwner(ABC, Generic[S]):
    """A feature's live messages. It lists their stored versions, and is told which have changed."""

    def __init__(self, shards: Shards) -> None:
        self._shards = shards
        self._woken: dict[int, Version[S]] = {}

    @abstractmethod
    async def versions(self, guild_id: int | None) -> Iterable[Version[S]]:
        """Read everything that is owed a message, in one server or in all."""

    @abstractmethod
    async def wake(self, version: Version[S]) -> None:
        """Bring its messages up to date."""

    def release(self, subject_id: int) -> None:
        """Leave its messages alone until it is next listed. An owner adds what that takes."""
        self._woken.pop(subject_id, None)

    async def finish(self, subject_id: int) -> None:
        """Let go of something that is no longer listed."""
        self.release(subject_id)

    async def catch_up(self, guild_id: int | None = None) -> None:
        """Wake whatever has changed since it was last woken, in one server or in all."""
        unlisted = {v.id for v in self._woken.values() if guild_id in (None, v.guild_id)}
        for version in await self.versions(guild_id):
            unlisted.discard(version.id)
            if self._shards.holds(version.guild_id) and self._woken.get(version.id) != version:
                await self.wake(version)
                self._woken[version.id] = version
        for subject_id in unlisted:
            await self.finish(subject_id)

    def let_go(self) -> None:
        """Release those of the servers that another process now holds."""
        for version in list(self._woken.values()):
            if not self._shards.holds(version.guild_id):
                self.release(version.id)


class Waker:
    """Has every owner catch up: with a server as its change is committed, and with all each sweep.

    The sweep covers a restart, a lost announcement and a change made on the command line.
    """

    def __init__(self, shards: Shards, tasks: Background, *owners: MessageOwner[Any]) -> None:
        self._shards, self._tasks, self._owners = shards, tasks, owners

    def changed(self, guild_id: int) -> None:
        """Follow a committed transaction that called `note_change` for this server."""
        if self._shards.holds(guild_id):
            self._tasks.start(self.catch_up(guild_id), f"following a change in server {guild_id}")

    async def catch_up(self, guild_id: int | None = None) -> None:
        for owner in self._owners:
            with failing_alone("waking messages"):
                await owner.catch_up(guild_id)

    def let_go(self) -> None:
        for owner in self._owners:
            owner.let_go()
