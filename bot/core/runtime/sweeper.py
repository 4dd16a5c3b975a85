"""The sweep: periodic chores that find in the database whatever a timer or a crash missed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from bot.core.runtime.background import Background
from bot.core.runtime.timing import Clock
from euchre.refusal import Refusal
from storage.db.database import Conflict, Unavailable

log = logging.getLogger(__name__)

Chore: TypeAlias = Callable[[], Awaitable[None]]


class Sweeper:
    """Runs its chores in order, every `interval` seconds and whenever it is asked to."""

    def __init__(self, tasks: Background, clock: Clock, interval: float) -> None:
        self.chores: list[Chore] = []
        """Each should be quick when there is nothing to do."""
        self.interval = interval
        self.swept_at: float | None = None
        self.outage: str | None = None
        """Why the database stopped the latest sweep, if it did."""
        self._tasks, self._clock = tasks, clock
        self._timer: asyncio.TimerHandle | None = None
        self._running = self._again = self._stopped = False

    def in_background(
        self,
        name: str,
        work: Callable[[], Coroutine[Any, Any, None]],
        *,
        every: float = 0,
        when: Callable[[], bool] = lambda: True,
    ) -> Chore:
        """A chore that starts slow work and does not wait. No two runs of it overlap."""
        running: asyncio.Task[None] | None = None
        due_at = 0.0

        async def start() -> None:
            nonlocal running, due_at
            if (running is None or running.done()) and self._clock() >= due_at and when():
                running, due_at = self._tasks.start(work(), name), every and self._clock() + every

        return start

    def soon(self) -> None:
        """Sweep now, or as soon as the sweep under way is done."""
        self._again = True
        if self._timer:
            self._timer.cancel()
        if not (self._running or self._stopped):
            self._running = True
            self._tasks.start(self._run(), "the sweep")

    def stop(self) -> None:
        self._stopped = True
        self.soon()

    async def _run(self) -> None:
        try:
            while self._again and not self._stopped:
                self._again = False
                for chore in self.chores:
                    with failing_alone("a chore"):
                        await chore()
                if self.outage:
                    log.info("The database is back")
                self.swept_at, self.outage = self._clock(), None
        except Unavailable as error:
            if error.cause != self.outage:
                log.warning("Play is held up: %s", error.cause)
            self.outage = error.cause
        finally:
            self._running = False
            if not self._stopped:
                self._timer = asyncio.get_running_loop().call_later(self.interval, self.soon)


@contextmanager
def failing_alone(name: str) -> Iterator[None]:
    """Log any error but a database outage, so that the rest of the sweep goes on."""
    try:
        yield
    except Unavailable:
        raise
    except (Refusal, Conflict) as error:
        log.warning("Put off %s: %s", name, error)
    except Exception:
        log.exception("Failed in %s", name)
