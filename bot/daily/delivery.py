"""Keeps the day's table of the daily deals up to date, in each server's standings channel."""

from functools import partial

from bot.core.messages.channel_messages import ChannelMessages
from bot.core.messages.plan import Wanted
from bot.daily.model import Daily
from bot.daily.screens import days_table
from storage.core import posts
from storage.daily import dailies


class DailyTables:
    """One message a day, from when its first player finishes."""

    def __init__(self, messages: ChannelMessages) -> None:
        self._messages, self._db = messages, messages.db
        self._kept: dict[Daily, tuple[int, int]] = {}  # the channel, and how many had finished

    async def sweep(self) -> None:
        """Start on each table that has changed, and leave those whose day is over."""
        messages, now = self._messages, self._messages.clock()
        await dailies.drop_old_erasures(self._db, now)
        before, self._kept = self._kept, {}
        for daily, channel_id, tries in await dailies.to_post(self._db, now):
            self._kept[daily] = state = channel_id, tries
            if before.pop(daily, None) != state or not messages.find(_name(daily)):
                wanted = partial(self._wanted, daily)
                messages.keep(_name(daily), daily.guild_id, channel_id, wanted)
        for daily in before:
            messages.release(_name(daily))
            async with self._db.transaction() as tx:
                await posts.forget_named(tx, _name(daily))

    async def _wanted(self, daily: Daily) -> Wanted:
        scores = await dailies.scores(self._db, daily.id)
        return Wanted(days_table(daily, scores) if scores else None, page_alerts=False)


def _name(daily: Daily) -> str:
    return f"daily {daily.id}"
