"""The time by Discord's clock, whatever the host's says."""

import time
from math import inf

from discord.utils import DISCORD_EPOCH, utcnow

from bot.core.runtime.timing import MINUTE


def sent_at(snowflake: int) -> float:
    """When Discord gave out an id."""
    return ((snowflake >> 22) + DISCORD_EPOCH) / 1000


class DiscordClock:
    """Goes by the timestamp that took least time to arrive, of those in two recent minutes."""

    def __init__(self) -> None:
        self._ahead = self._ahead_before = -inf  # of the monotonic clock, in each minute
        self._minute_began = -inf

    def __call__(self) -> float:
        ahead = max(self._ahead, self._ahead_before)
        return time.monotonic() + ahead if self.is_set else utcnow().timestamp()

    @property
    def is_set(self) -> bool:
        """Until Discord has said anything, the host's clock stands in."""
        return self._ahead > -inf

    def note(self, stamped: float) -> None:
        """Discord's clock has reached at least this."""
        now = time.monotonic()
        if now > self._minute_began + MINUTE:
            self._ahead_before, self._ahead, self._minute_began = self._ahead, -inf, now
        self._ahead = max(self._ahead, stamped - now)
