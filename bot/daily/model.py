"""A day's deals, and a finished try at them."""

from datetime import date
from typing import NamedTuple

GRACE_SECONDS = 3600  # past the day's end, to finish a try that has been begun


class Daily(NamedTuple):
    """One day's deals in one server, without their cards."""

    id: int
    guild_id: int
    day: date
    ends_at: float
    given_back: float = 0  # to tries under way, for outages

    @property
    def closes_at(self) -> float:
        return self.ends_at + GRACE_SECONDS + self.given_back


class DailyScore(NamedTuple):
    """A finished try."""

    user_id: int
    name: str
    points: tuple[int, ...]  # net, on each deal
