"""Every few seconds, asks the database what needs doing. It is both safety net and recovery."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.background import Background
from bot.delivery.office import Office
from bot.tables.service import Tables
from bot.tables.shards import Shards
from bot.tables.timekeeper import Timekeeper
from euchre.refusal import Refusal
from storage import upkeep
from storage.database import Conflict, Unavailable
from storage.tables import Unreadable

log = logging.getLogger(__name__)


class Sweeper:
    def __init__(
        self,
        tables: Tables,
        shards: Shards,
        timekeeper: Timekeeper,
        office: Office,
        tasks: Background,
    ) -> None:
        self.chores: list[Callable[[], Awaitable[None]]] = []
        """Also run at each sweep. They should be quick when there is nothing to do."""
        self.swept_at: float | None = None
        self._tables, self._shards, self._timekeeper = tables, shards, timekeeper
        self._office, self._tasks = office, tasks
        self._timer: asyncio.TimerHandle | None = None
        self._running = self._again = self._stopped = False
        self.outage: str | None = None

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

    def announced(self, message: str) -> None:
        """Word from another process. It only saves waiting for the next sweep."""
        kind, _, rest = message.partition(" ")
        if self._stopped:
            return
        if kind == "released":
            self.soon()
        elif kind == "answer":
            self._tasks.start(self._office.adopt_announced(rest), "adopting an answer")
        elif kind == "table":
            table_id, guild_id = map(int, rest.split())
            if self._shards.holds(guild_id):
                self._tasks.start(self._tables.refresh(table_id), f"reading game {table_id}")

    async def _run(self) -> None:
        try:
            while self._again and not self._stopped:
                self._again = False
                await self._sweep()
                if self.outage:
                    log.info("The database is back")
                self.swept_at, self.outage = self._tables.clock(), None
        except Unavailable as error:
            if error.cause != self.outage:
                log.warning("Play is held up: %s", error.cause)
            self.outage = error.cause
        except Conflict:
            log.debug("The sweep lost a race, and will be tried again")
        finally:
            self._running = False
            if not self._stopped:
                loop = asyncio.get_running_loop()
                self._timer = loop.call_later(self._tables.pace.sweep, self.soon)

    async def _sweep(self) -> None:
        tables, ours = self._tables, self._shards.holds
        try:
            gave_back = await self._shards.renew()
        finally:
            self._office.let_go()
        tables.forget(everything=gave_back)
        await self._office.checkpoint()
        horizon = tables.clock() + 2 * tables.pace.sweep
        for table_id, guild_id, due_at in await upkeep.due(tables.db, horizon):
            if ours(guild_id):
                self._timekeeper.remind(table_id, due_at)
        behind = [
            table_id
            for table_id, guild_id, sequence in await upkeep.undelivered(tables.db)
            if ours(guild_id) and not self._office.has_seen(table_id, sequence)
        ]
        # For only so long, or a long backlog would look like an outage to the next heartbeat.
        for table_id in behind:
            if tables.clock() > horizon - tables.pace.sweep:
                self._again = True
                break
            with _apart(f"reading game {table_id}"):
                try:
                    await tables.refresh(table_id)
                except Unreadable:
                    self._office.give_up(table_id)
        for chore in self.chores:
            with _apart("a chore"):
                await chore()


@contextmanager
def _apart(name: str) -> Iterator[None]:
    """Short of an outage, what fails in one part of a sweep holds up no other."""
    try:
        yield
    except Unavailable:
        raise
    except (Refusal, Conflict) as error:
        log.warning("Put off %s: %s", name, error)
    except Exception:
        log.exception("Failed in %s", name)
