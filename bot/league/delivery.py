"""Keeps the table in each server's standings channel up to date."""

from functools import partial

from bot.core.messages.channel_messages import ChannelMessages
from bot.core.messages.plan import Wanted
from bot.core.messages.waking import MessageOwner, Version
from bot.core.runtime.shards import Shards
from bot.league.screens.standings import standings_screen
from bot.league.standings import standings
from storage.core import posts
from storage.league import live_standings
from storage.league.live_standings import StaleStandings

_EDIT_SECONDS = 5  # between changes to the table, in a server where games end all the time


class LiveStandings(MessageOwner[StaleStandings]):
    """One message a server. It is held in memory only while it is behind the league."""

    def __init__(self, messages: ChannelMessages, shards: Shards) -> None:
        super().__init__(shards)
        self._messages, self._db = messages, messages.db

    async def versions(self, guild_id: int | None) -> list[Version[StaleStandings]]:
        behind = await live_standings.stale(self._db, guild_id)
        return [Version(stale.guild_id, stale.guild_id, stale) for stale in behind]

    async def wake(self, version: Version[StaleStandings]) -> None:
        guild_id, channel_id, _ = version.stamp
        wanted = partial(self._wanted, guild_id, channel_id)
        self._messages.keep(_name(guild_id), guild_id, channel_id, wanted)

    def release(self, subject_id: int) -> None:
        super().release(subject_id)
        self._messages.release(_name(subject_id))

    async def channel_chosen(self, guild_id: int, old: int | None, new: int | None) -> None:
        """Show the table in the channel that has just been stored, and take it from the old one."""
        name, messages = _name(guild_id), self._messages
        self.release(guild_id)
        async with self._db.transaction() as tx:
            await live_standings.set_shown(tx, guild_id, None)
            left = await posts.load_named(tx, name, old) if old and old != new else None
            if left:
                await posts.forget_named(tx, name)
        if old and left and left.message_id:
            messages.loops.once(
                f"removing {name}", partial(messages.api.delete, old, left.message_id)
            )

    async def _wanted(self, guild_id: int, channel_id: int) -> Wanted | None:
        name = _name(guild_id)
        # The state is read first, so that the table is never older than what is recorded.
        for _, chosen, state in await live_standings.stale(self._db, guild_id):
            if chosen != channel_id:
                break
            table = await standings(self._db, guild_id, size=None)
            screen = standings_screen(table, guild_id, viewer=None)
            message = self._messages.find(name)
            if message is None or message.shown != screen:
                return Wanted(screen, page_alerts=False, rest=_EDIT_SECONDS)
            async with self._db.transaction() as tx:
                await live_standings.set_shown(tx, guild_id, state)
        self.release(guild_id)
        return None


def _name(guild_id: int) -> str:
    return f"standings {guild_id}"
