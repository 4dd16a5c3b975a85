"""A day's deals, and a finished try at them."""

from datetime import date
from typing import NamedTuple

EVERYWHERE = 0  # stands for a server in the row that holds a date's deals, which is also the DM's
GRACE_SECONDS = 3600  # past the day's end, to finish a try that has been begun


class Daily(NamedTuple):
    """One day's deals in one server, one chat or the DM, without their cards."""

    id: int
    guild_id: int
    day: date
    ends_at: float
    source: int  # the id of the one that holds the cards, and that a try is counted against
    given_back: float = 0  # to tries under way, for outages

    @property
    def closes_at(self) -> float:
        return self.ends_at + GRACE_SECONDS + self.given_back


class DailyScore(NamedTuple):
    """A finished try."""

    user_id: int
    name: str
    points: tuple[int, ...]  # net, on each deal
