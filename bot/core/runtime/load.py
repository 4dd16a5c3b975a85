"""How busy this process is, as one level that says what it gives up."""

import asyncio
import logging
import time
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from bot.core.runtime.timing import MINUTE

log = logging.getLogger(__name__)

_READING_SECONDS = 0.5
_CALM_READINGS = 3  # in a row, before a level is given back
_MOST_DEMAND = 1.5
_FULL_READINGS = 6  # of overload in a row, before new tables are declined


class LoadLevel(IntEnum):
    """How much the bot gives up.

    Each level includes those before it. Answers, prompts and finished hands are never given up.
    """

    NORMAL = 0
    NO_JUDGING = 1
    ONE_PICTURE = 2  # for the player to act. Waiting players' hands change once a trick
    BOARD_BY_TRICK = 3
    WAITING_BY_HAND = 4  # waiting players' hands change only as a hand ends
    BOARD_BY_HAND = 5
    NO_PICTURES = 6
    FULL = 7  # new tables are declined


# The share of a core below which a level can afford what the one before it adds.
_ROOM_TO_RETURN = (0, 0.7, 0.42, 0.6, 0.62, 0.8, 0.76, 0.9)


class LoadReading(NamedTuple):
    """What half a second was like."""

    busy: float  # the event loop's share of a core
    lag: float  # how late a timer rang, in seconds
    backlog: float  # how long the queue for the request budget is, in seconds
    demand: float  # the share of that budget which a board edit at every change would take

    @property
    def overloaded(self) -> bool:
        return self.lag > 0.25 or self.backlog > 4.5

    @property
    def most(self) -> LoadLevel:
        """The level that this much strain may lead to, if it lasts."""
        if self.busy > 0.97 or self.lag > 0.12:
            return LoadLevel.NO_PICTURES
        if self.busy > 0.9 or self.backlog > 4.5:
            return LoadLevel.BOARD_BY_HAND  # giving up the last picture saves no request
        if self.busy > 0.8 or self.lag > 0.06:
            return LoadLevel.WAITING_BY_HAND  # taps are still answered promptly
        return LoadLevel.BOARD_BY_TRICK if self.backlog > 3.5 else LoadLevel.NORMAL

    @property
    def least(self) -> LoadLevel:
        """The level that the request budget calls for, however idle the processor is."""
        return LoadLevel.BOARD_BY_TRICK if self.demand > 1.15 else LoadLevel.NORMAL


class Load:
    """Rises a level at each reading under strain, and falls one only after several calm ones."""

    def __init__(self, backlog: Callable[[], float], request_rate: float) -> None:
        self.level = LoadLevel.NORMAL
        self._backlog, self._request_rate = backlog, request_rate
        self._changes, self._demand, self._busy = 0, 0.0, 0.0
        self._calm = self._overloaded = 0  # readings in a row
        self._slow_until = 0.0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def kept_people_waiting(self) -> bool:
        """Whether, in the last minute, a prompt or an answer may have been seconds late."""
        return time.monotonic() < self._slow_until

    def count_change(self) -> None:
        """A table has changed in a way that its board should show."""
        self._changes += 1

    def start(self) -> None:
        """Take readings from now on. Until then the level stays as it is."""
        began = time.monotonic(), time.thread_time()
        self._timer = asyncio.get_running_loop().call_later(_READING_SECONDS, self._read, *began)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _read(self, began: float, used: float) -> None:
        seconds = time.monotonic() - began
        changes, self._changes = self._changes, 0
        # Smoothed, since moves come in clumps, and capped so that a rush is soon forgotten.
        demand = min(changes / seconds / self._request_rate, _MOST_DEMAND)
        self._demand += (demand - self._demand) / 5
        self._busy += ((time.thread_time() - used) / seconds - self._busy) / 2
        self.start()
        lag = seconds - _READING_SECONDS
        self.follow(LoadReading(self._busy, lag, self._backlog(), self._demand))

    def follow(self, reading: LoadReading) -> None:
        level: int = self.level
        calm = not reading.overloaded and reading.most < level
        calm = calm and reading.busy < _ROOM_TO_RETURN[level]
        calm = calm and (level != LoadLevel.BOARD_BY_TRICK or reading.demand < 1)
        self._calm = self._calm + 1 if calm else 0
        self._overloaded = self._overloaded + 1 if reading.overloaded else 0
        if reading.overloaded:
            self._slow_until = time.monotonic() + MINUTE
            most = LoadLevel.FULL if self._overloaded >= _FULL_READINGS else reading.most
            level = max(level, min(level + 2, most))
        elif level < reading.most:
            level += 1
        elif self._calm >= _CALM_READINGS:
            level, self._calm = level - 1, 0
        if (level := LoadLevel(max(level, reading.least))) != self.level:
            log.info("Load level %d: %s", level, level.name.lower().replace("_", " "))
            self.level = level
