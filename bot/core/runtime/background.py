"""Work that nobody waits for, whose failures must still be seen."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from euchre.refusal import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, T], name: str) -> "asyncio.Task[T]":
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        if self._stopped:
            task.cancel()
        return task

    def include(self, task: "asyncio.Task[Any]") -> None:
        """Wait at shutdown for a task that someone else started, and whose errors are theirs."""
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _finished(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Refusal):
            log.warning("Put off %s: %s", task.get_name(), error)
        elif error:
            log.error("Failed in %s", task.get_name(), exc_info=error)

    async def stop(self, grace: float) -> None:
        """Give what is under way a little time, then cancel it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(grace):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
