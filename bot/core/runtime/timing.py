"""Units of time, and how long the machinery waits for things. All times are in seconds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

Clock: TypeAlias = Callable[[], float]

MINUTE, HOUR, DAY = 60, 3600, 86_400


@dataclass(frozen=True, slots=True, kw_only=True)
class Timeouts:
    """Deadlines and back-offs. A back-off lists the waits after one failure in a row, two, etc."""

    request: float = 15  # discord.py sets no timeout of its own
    picture: float = 5  # for a request with a picture, before the text goes without it
    # Discord allows an interaction 3 seconds for its first response, the journey included.
    defer: float = 1.5  # from when its handling begins
    defer_by: float = 2.6  # from when it was sent
    too_late: float = 2.8
    quiet: float = MINUTE  # with no request to go by, before Discord is asked whether it answers
    table_lock: float = 10  # behind other changes to the same table
    shutdown: float = 5
    after_trouble: tuple[float, ...] = (1, 2, 4, 8, 15, 30)
    after_refusal: tuple[float, ...] = (MINUTE, 5 * MINUTE, 15 * MINUTE)
