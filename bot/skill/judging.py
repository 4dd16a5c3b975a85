"""Judges every finished game in the background, and has its last messages show the report."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from bot.core.runtime.background import Background
from bot.core.runtime.shards import Shards
from bot.core.runtime.timing import MINUTE
from bot.core.runtime.workers import Workers, WorkersBusy
from bot.skill.findings import Findings, findings_of
from bot.skill.model import Loss
from bot.skill.screens.report import with_report
from bot.tables.model import Afterword, Status, Table
from bot.tables.service import Tables
from storage.core import posts
from storage.core.stored_rules import Unreadable
from storage.db.database import Conflict, Reader, Unavailable
from storage.skill import judging, reports
from storage.tables import tables as stored

log = logging.getLogger(__name__)

REPORT = "report"  # its name among a table's afterwords
# Past this a game is judged silently. Its messages are soon too old to edit, and would be reposted.
REPORT_SECONDS = 30 * MINUTE
_NIGHT_SECONDS = 2 * MINUTE  # how long a night's results wait for its last game to be judged
_TABLES_KEPT = 50
_LOWEST_PRIORITY = 19


@dataclass(slots=True)
class _Progress:
    """How far one game has got. It outlasts standing down, so that no hand is judged twice."""

    rows: stored.TableRows
    hands: list[Findings] = field(default_factory=list)


class Judging:
    """Works through the games of this process's shards, the latest first and a hand at a time."""

    def __init__(self, tables: Tables, shards: Shards, tasks: Background, *, enabled: bool) -> None:
        self.enabled = enabled
        self.may_work: Callable[[], bool] = lambda: True
        """Asked before each hand. After a no, the next sweep asks again."""
        self._tables, self._db, self._shards, self._tasks = tables, tables.db, shards, tasks
        self.worker = Workers(1, queue=1, niceness=_LOWEST_PRIORITY)
        self._task: asyncio.Task[None] | None = None
        self._progress: _Progress | None = None
        self._failed: set[int] = set()  # left until the next start
        self._just_finished: dict[int, Table] = {}  # since loading one again would replay it
        self._stopped = False

    def watch(self, table: Table) -> None:
        """Follow a change to a table."""
        if self.owes_report(table) and self._shards.holds(table.guild_id):
            self._just_finished[table.id] = table
            if len(self._just_finished) > _TABLES_KEPT:
                del self._just_finished[next(iter(self._just_finished))]
            self._wake()

    async def sweep(self) -> None:
        """Take up whatever a restart, a new judge or standing down has left."""
        self._wake()

    def owes_report(self, table: Table) -> bool:
        """Whether a game's messages must be kept, to be edited once it has been judged."""
        unjudged = table.status is Status.FINISHED and REPORT not in table.afterwords
        return self.enabled and unjudged and table.id not in self._failed

    async def holds_up_night(self, night_id: int) -> bool:
        """Whether a night's results should wait a moment, to name its most accurate player."""
        return self.enabled and await judging.night_awaits(
            self._db, night_id, since=self._tables.clock() - _NIGHT_SECONDS
        )

    def stop(self) -> None:
        self._stopped = True
        self.worker.stop()

    def _wake(self) -> None:
        if self._working and (self._task is None or self._task.done()):
            self._task = self._tasks.start(self._run(), "judging finished games")

    @property
    def _working(self) -> bool:
        return self.enabled and not self._stopped and self.may_work()

    async def _run(self) -> None:
        try:
            while self._working and (table_id := await self._next()):
                try:
                    await self._advance(table_id)
                except (WorkersBusy, Unavailable, Conflict):
                    raise
                except Exception as error:
                    unreadable = isinstance(error, Unreadable)
                    level = logging.WARNING if unreadable else logging.ERROR
                    log.log(level, "Game %d cannot be judged", table_id, exc_info=not unreadable)
                    self._failed.add(table_id)
                    self._progress = None
        finally:
            self.worker.stop()  # its memory is given back until there is more to do

    async def _next(self) -> int | None:
        if self._progress:
            return self._progress.rows.id
        found = await judging.awaiting(self._db, *self._shards.held, len(self._failed) + 1)
        return next((table_id for table_id in found if table_id not in self._failed), None)

    async def _advance(self, table_id: int) -> None:
        """One step: read a game, judge its next hand, or store it."""
        progress = self._progress
        if progress is None:
            rows = await stored.read(self._db, table_id)
            self._progress = _Progress(rows) if rows else None
        elif (index := len(progress.hands)) < sum(e.seat is None for e in progress.rows.log):
            progress.hands.append(await self.worker.run(findings_of, progress.rows, index))
        else:
            await self._store(table_id, progress.hands)
            self._progress = None

    async def _store(self, table_id: int, hands: list[Findings]) -> None:
        par, losses = sum(hand.par for hand in hands), defaultdict[int, Loss](Loss)
        for hand in hands:
            for user_id, loss in hand.losses.items():
                losses[user_id] += loss
        choices = [choice for hand in hands for choice in hand.choices]
        drills = [drill for hand in hands for drill in hand.drills]
        async with self._db.transaction() as tx:
            if not await judging.store(tx, table_id, par, losses, choices, drills):
                return
            sequence = await posts.show_again(tx, table_id, self._tables.clock() - REPORT_SECONDS)
        table = self._just_finished.pop(table_id, None)
        # Otherwise the sweep finds that delivery is behind.
        if table and table.sequence + 1 == sequence:
            table = await self._tables.with_afterwords(self._db, table)
            self._tables.publish(replace(table, sequence=sequence))


async def report_afterword(db: Reader, table: Table) -> Afterword | None:
    """The report that a game's last messages gain once it has been judged."""
    report = await reports.report_of(db, table.id)
    return partial(with_report, report) if report else None
