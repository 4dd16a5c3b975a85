"""The bot's one clock: the time by Discord's, whatever the host's says."""

import time
from email.utils import parsedate_to_datetime
from functools import lru_cache
from math import inf

import aiohttp
from discord.utils import DISCORD_EPOCH, utcnow

from bot.core.runtime.timing import MINUTE, Clock


def sent_at(snowflake: int) -> float:
    """When Discord gave out an id."""
    return ((snowflake >> 22) + DISCORD_EPOCH) / 1000


@lru_cache(maxsize=1)  # a second's responses all have the same
def _timestamp(date: str) -> float:
    return parsedate_to_datetime(date).timestamp()


class DiscordClock:
    """Discord's time, as a callable.

    It goes by the timestamp that took least time to arrive, of those in two recent minutes.
    """

    def __init__(self) -> None:
        self.ticks: Clock = time.monotonic
        """What measures the time between Discord's timestamps. Nobody can set it."""
        self._ahead = self._ahead_before = -inf  # of the ticks, in each minute
        self._minute_began = -inf
        self.started_at = inf
        """When this process first heard from Discord."""

    def __call__(self) -> float:
        """The time now. The host's clock stands in only until the reply to logging in."""
        ahead = max(self._ahead, self._ahead_before)
        return self.ticks() + ahead if ahead > -inf else utcnow().timestamp()

    def note(self, stamped: float) -> None:
        """Take in a timestamp that Discord's clock has already reached."""
        now = self.ticks()
        if self.started_at == inf:
            self.started_at = stamped
        if now > self._minute_began + MINUTE:
            self._ahead_before, self._ahead, self._minute_began = self._ahead, -inf, now
        self._ahead = max(self._ahead, stamped - now)

    def note_date(self, response: aiohttp.ClientResponse) -> None:
        """Take in a response's Date header.

        An error page is left out, since it may be a proxy's, with a clock of its own.
        """
        if response.ok and (date := response.headers.get("Date")):
            self.note(_timestamp(date))
