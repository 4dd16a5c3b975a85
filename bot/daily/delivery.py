"""Keeps the day's table of the daily deals up to date, in each server's standings channel."""

from functools import partial
from typing import TypeAlias

from bot.core.messages.channel_messages import ChannelMessages
from bot.core.messages.plan import Wanted
from bot.core.messages.waking import MessageOwner, Version
from bot.core.runtime.shards import Shards
from bot.daily.model import Daily
from bot.daily.screens import days_table
from storage.core import posts
from storage.daily import dailies

_Stamp: TypeAlias = tuple[Daily, int, int]  # the day, its channel, and how many have finished


class DailyTables(MessageOwner[_Stamp]):
    """One message a day, from when its first player finishes until the day is over."""

    def __init__(self, messages: ChannelMessages, shards: Shards) -> None:
        super().__init__(shards)
        self._messages, self._db = messages, messages.db

    async def versions(self, guild_id: int | None) -> list[Version[_Stamp]]:
        days = await dailies.to_post(self._db, self._messages.clock(), guild_id)
        return [Version(stamp[0].id, stamp[0].guild_id, stamp) for stamp in days]

    async def wake(self, version: Version[_Stamp]) -> None:
        daily, channel_id, _ = version.stamp
        wanted = partial(self._wanted, daily)
        self._messages.keep(_name(daily.id), daily.guild_id, channel_id, wanted)

    def release(self, subject_id: int) -> None:
        super().release(subject_id)
        self._messages.release(_name(subject_id))

    async def finish(self, subject_id: int) -> None:
        self.release(subject_id)
        async with self._db.transaction() as tx:
            await posts.forget_named(tx, _name(subject_id))

    async def _wanted(self, daily: Daily) -> Wanted:
        scores = await dailies.scores(self._db, daily)
        return Wanted(days_table(daily, scores) if scores else None, page_alerts=False)


def _name(daily_id: int) -> str:
    return f"daily {daily_id}"
