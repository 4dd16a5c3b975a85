"""Shares out the requests that count against Discord's global limit, most urgent first."""

import asyncio
import heapq
import time
from dataclasses import dataclass
from enum import IntEnum
from itertools import count


class Priority(IntEnum):
    """The order in which waiting requests are made."""

    PROMPT = 0  # an answer, or the hand of the player to act
    RECORD = 1  # a finished hand, a lobby, a result
    BOARD = 2  # a message that will soon change again
    REMINDER = 3  # to a slow player, who has had their prompt
    IDLE = 4  # the hands of players who are waiting, and tidying up


@dataclass(slots=True)
class Ticket:
    """A place in the queue for one request. `granted` becomes false if it is withdrawn."""

    priority: Priority
    granted: "asyncio.Future[bool]"
    spent: bool = False

    def withdraw(self) -> None:
        if not self.granted.done():
            self.granted.set_result(False)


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
        return sum(not granted.done() for _, _, granted in self._queue)

    def backlog(self) -> float:
        """How many seconds the requests that people are waiting for would take to grant."""
        return (
            sum(p < Priority.REMINDER and not granted.done() for p, _, granted in self._queue)
            / self.rate
        )

    def ticket(self, priority: Priority) -> Ticket:
        """Queue ahead of a request, for a caller that chooses what to send once its turn comes."""
        ticket = Ticket(priority, asyncio.get_running_loop().create_future())
        heapq.heappush(self._queue, (priority, next(self._arrivals), ticket.granted))
        if self._timer is None:
            self._serve()
        return ticket

    async def spend(self, claim: Priority | Ticket) -> None:
        """Wait until one request may be made. A ticket serves once, and then only as a priority."""
        ticket = self.ticket(claim) if isinstance(claim, Priority) else claim
        if ticket.spent:
            ticket = self.ticket(ticket.priority)
        ticket.spent = True
        await ticket.granted

    def pause(self, seconds: float) -> None:
        """Grant nothing for this long, as Discord asks after a global 429."""
        self._tokens = min(self._tokens, -seconds * self.rate)
        self._counted_at = time.monotonic()

    def _serve(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + max(0, now - self._counted_at) * self.rate)
        self._counted_at, self._timer = now, None
        while self._queue and self._tokens >= 1:
            granted = heapq.heappop(self._queue)[2]
            if not granted.done():
                granted.set_result(True)
                self._tokens -= 1
        if self._queue:
            delay = max(0.001, (1 - self._tokens) / self.rate)
            self._timer = asyncio.get_running_loop().call_later(delay, self._serve)
