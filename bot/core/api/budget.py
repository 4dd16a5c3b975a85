"""Shares out the requests that count against Discord's global limit, most urgent first."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass
from enum import IntEnum

# Of so many requests, one may go to a reminder or an idle message, which would otherwise wait for
# as long as boards filled the budget.
_SHARE_OF_LEAST_URGENT = 10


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
        self._burst = max(1.0, per_second / 30)
        self._tokens = self._burst
        self._counted_at = time.monotonic()
        self._queues: list[deque[asyncio.Future[bool]]] = [deque() for _ in Priority]
        self._granted = 0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> int:
        return sum(not granted.done() for queue in self._queues for granted in queue)

    def backlog(self) -> float:
        """How many seconds the requests that people are waiting for would take to grant."""
        urgent = self._queues[: Priority.REMINDER]
        return sum(not granted.done() for queue in urgent for granted in queue) / self.rate

    def ticket(self, priority: Priority) -> Ticket:
        """Queue ahead of a request, for a caller that chooses what to send once its turn comes."""
        ticket = Ticket(priority, asyncio.get_running_loop().create_future())
        self._queues[priority].append(ticket.granted)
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
        while any(self._queues) and self._tokens >= 1:
            granted = self._next_queue().popleft()
            if not granted.done():
                granted.set_result(True)
                self._tokens -= 1
                self._granted += 1
        if any(self._queues):
            delay = max(0.001, (1 - self._tokens) / self.rate)
            self._timer = asyncio.get_running_loop().call_later(delay, self._serve)

    def _next_queue(self) -> "deque[asyncio.Future[bool]]":
        prompts, records, boards, reminders, idle = self._queues
        if (self._granted + 1) % _SHARE_OF_LEAST_URGENT == 0:
            return prompts or records or reminders or idle or boards
        return prompts or records or boards or reminders or idle
