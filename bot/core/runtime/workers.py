"""Processes for work that would hold up the event loop: thinking, drawing, reading sheets."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

from euchre.refusal import Refusal

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
_MOST_EACH = 2


class WorkersBusy(Refusal):
    def __init__(self) -> None:
        super().__init__("I am too busy for that just now. Try again in a moment.")


class Workers:
    """A pool that starts on first use, and refuses past `queue` jobs.

    It is replaced if a worker dies, or if a job is not done within `patience` seconds.
    """

    def __init__(self, processes: int, queue: int, patience: float = 300, niceness: int = 5):
        self.niceness = niceness
        self._processes, self.queue, self.patience = processes, queue, patience
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._shares: Counter[int] = Counter()

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job in a worker process.

        `job` is a module's function, and its arguments, result and refusals must pickle.
        """
        if self._jobs >= self.queue:
            raise WorkersBusy
        pool = self._pool = self._pool or ProcessPoolExecutor(
            # Spawned, since a fork would copy every live hand and the bot's threads.
            self._processes,
            multiprocessing.get_context("spawn"),
            initializer=_settle_in,
            initargs=(self.niceness,),
        )
        self._jobs += 1
        try:
            work = pool.submit(job, *args, **kwargs)
            # It outlasts a caller who stops waiting, as a table does after a second or so.
            watch = asyncio.get_running_loop().call_later(self.patience, self._check, pool, work)
            result = await asyncio.wrap_future(work)
        except BrokenExecutor:
            self._replace(pool)
            raise WorkersBusy from None
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise WorkersBusy from None  # its job was queued in a pool that has been stopped
        finally:
            self._jobs -= 1
        watch.cancel()
        return result

    @contextmanager
    def share_of(self, user_id: int) -> Iterator[None]:
        """Hold one of the two places that a person may have, so that nobody fills the queue."""
        if self._shares[user_id] >= _MOST_EACH:
            raise Refusal("I am still working on what you last asked for. Try again in a moment.")
        self._shares[user_id] += 1
        try:
            yield
        finally:
            self._shares -= Counter([user_id])

    def stop(self) -> None:
        """End the workers in mid-job, since Python would otherwise wait for them as it exits."""
        pool, self._pool = self._pool, None
        if pool:
            processes = list(pool._processes.values())  # there is no public way before Python 3.14
            # First, because Python 3.11 fails on a cancelled job in a pool that breaks.
            pool.shutdown(wait=False, cancel_futures=True)
            for process in processes:
                process.kill()

    def _check(self, pool: ProcessPoolExecutor, work: Future[Any]) -> None:
        if not work.done():
            self._replace(pool)

    def _replace(self, pool: ProcessPoolExecutor) -> None:
        if self._pool is pool:
            log.warning("A worker process died or hung; starting others")
            self.stop()


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)  # answering a tap comes before thinking
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
