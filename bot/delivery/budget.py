"""Shares out the requests that count against Discord's global limit, most urgent first."""

import asyncio
import heapq
import time
from enum import IntEnum
from itertools import count


class Priority(IntEnum):
    PROMPT = 0  # the hand of the player to act
    RECORD = 1  # a finished hand, a lobby, a result
    BOARD = 2
    IDLE = 3  # the hands of players who are waiting


class Budget:
    """A token bucket. discord.py only obeys the global limit after it has been broken."""

    def __init__(self, per_second: float) -> None:
        self.rate = per_second
        # Small, since a burst comes on top of the rate within one of Discord's seconds.
        self._burst = max(1.0, per_second / 20)
        self._tokens = self._burst
        self._counted_at = time.monotonic()
        self._queue: list[tuple[Priority, int, asyncio.Future[bool]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> int:
        return sum(not ticket.done() for _, _, ticket in self._queue)

    def ticket(self, priority: Priority) -> "asyncio.Future[bool]":
        """Becomes true when one request may be made. Resolving it sooner gives up the place."""
        ticket: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (priority, next(self._arrivals), ticket))
        if self._timer is None:
            self._serve()
        return ticket

    def _serve(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + max(0, now - self._counted_at) * self.rate)
        self._counted_at, self._timer = now, None
        while self._queue and self._tokens >= 1:
            ticket = heapq.heappop(self._queue)[2]
            if not ticket.done():
                ticket.set_result(True)
                self._tokens -= 1
        if self._queue:
            delay = max(0.001, (1 - self._tokens) / self.rate)
            self._timer = asyncio.get_running_loop().call_later(delay, self._serve)
