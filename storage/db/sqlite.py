"""The SQLite adapter. It has one writer, and every commit is on disk before it returns."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite
import filelock

from euchre.refusal import Refusal
from storage.db.batches import Batch
from storage.db.database import (
    DEFAULT_TIMEOUTS,
    Conflict,
    Database,
    DatabaseTimeouts,
    Snapshot,
    SqlRow,
    Transaction,
    Unavailable,
    before_commit,
)

_OLDEST_VERSION = (3, 35, 0)  # the first with RETURNING, the newest feature that our SQL uses
_BATCH = 5000
_QUICK_TO_REBUILD_BYTES = 16 * 2**20
_PRAGMAS = (
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the database's disk is full",
    sqlite3.SQLITE_BUSY: "the database is locked by another program",
    sqlite3.SQLITE_LOCKED: "the database is locked by another program",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_IOERR: "the database's disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "the database file cannot be opened",
    sqlite3.SQLITE_NOTADB: "the database file is not an SQLite database",
    sqlite3.SQLITE_CORRUPT: "the database file is damaged",
}


def check_version() -> None:
    """Refuse an SQLite library that is too old for our SQL."""
    if sqlite3.sqlite_version_info < _OLDEST_VERSION:
        raise Refusal(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, _OLDEST_VERSION))} or newer. "
            "Install a Python with a newer SQLite, or use PostgreSQL."
        )


@contextmanager
def _translated() -> Iterator[None]:
    """Raise sqlite3's errors as `Conflict` or `Unavailable`, where they are one."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if code in (sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY):
            raise Conflict(str(error)) from error
        if cause := _CAUSES.get(code & 0xFF):
            raise Unavailable(cause) from error
        raise


def _numbered(sql: str) -> str:
    # SQLite takes `$1` for a name, and would bind values in the order that names first appear.
    return sql.replace("$", "?")


class _SQLiteConnection:
    """One aiosqlite connection, as a `Transaction` or a `Snapshot`."""

    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw
        self.changed: set[int] = set()

    @classmethod
    async def open(cls, path: Path, timeouts: DatabaseTimeouts) -> "_SQLiteConnection":
        with _translated():
            raw = await aiosqlite.connect(path, timeout=timeouts.sqlite_lock, isolation_level=None)
            raw.row_factory = sqlite3.Row
            try:
                await raw.executescript(_PRAGMAS)
            except BaseException:
                await raw.close()
                raise
        return cls(raw)

    async def fetch(self, sql: str, *args: object) -> Sequence[SqlRow]:
        with _translated():
            return list(await self.raw.execute_fetchall(_numbered(sql), args))

    async def execute(self, sql: str, *args: object) -> int:
        with _translated():
            return (await self.raw.execute(_numbered(sql), args)).rowcount

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with _translated():
            await self.raw.executemany(_numbered(sql), rows)

    async def execute_script(self, sql: str) -> None:
        # Not `executescript`, which would commit the transaction that this runs in.
        statement = ""
        for line in sql.splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                await self.execute(statement)
                statement = ""

    async def announce(self, message: str) -> None:
        """Do nothing, since no other process serves from this file."""

    def note_change(self, guild_id: int) -> None:
        self.changed.add(guild_id)

    async def batches(self, sql: str) -> AsyncIterator[Sequence[SqlRow]]:
        with _translated():
            cursor = await self.raw.execute(sql)
            while rows := list(await cursor.fetchmany(_BATCH)):
                yield rows


class SQLite(Database):
    """A database in an SQLite file, from which one process at a time may serve."""

    shared = False

    def __init__(
        self,
        path: Path,
        timeouts: DatabaseTimeouts,
        writer: _SQLiteConnection,
        readers: Sequence[_SQLiteConnection],
    ) -> None:
        self.path = path
        self._timeouts = timeouts
        self._writer = writer
        self._writing = asyncio.Lock()
        self._begin_failure: Unavailable | None = None  # the latest
        self._readers = dict.fromkeys(readers, 0)  # with how many queries each is running
        # Used on the event loop, so it never waits for a lock.
        self._direct = sqlite3.connect(path, 0, isolation_level=None, check_same_thread=False)
        self._direct.executescript(_PRAGMAS)
        self._batches: list[Batch] = []
        self._committer: asyncio.Task[None] | None = None
        self._serving = filelock.FileLock(f"{path.resolve()}.lock")

    @classmethod
    async def open(cls, path: Path, timeouts: DatabaseTimeouts = DEFAULT_TIMEOUTS) -> "SQLite":
        writer = await _SQLiteConnection.open(path, timeouts)
        # Several readers, so that a long league query holds up nobody's move.
        readers = [await _SQLiteConnection.open(path, timeouts) for _ in range(3)]
        return cls(path, timeouts, writer, readers)

    async def fetch(self, sql: str, *args: object) -> Sequence[SqlRow]:
        reader = min(self._readers, key=self._readers.__getitem__)
        self._readers[reader] += 1
        try:
            return await reader.fetch(sql, *args)
        finally:
            self._readers[reader] -= 1

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        earlier_failure = self._begin_failure
        # Held throughout: on a shared connection, one task's rollback would erase another's work.
        async with self._writing:
            # Those who queued behind a failure share it, or each would wait out its own in turn.
            if self._begin_failure and self._begin_failure is not earlier_failure:
                raise Unavailable(self._begin_failure.cause)
            self._writer.changed.clear()
            try:
                await self._begin()
                yield self._writer
                before_commit.get()()
                await self._writer.execute("COMMIT")
            except BaseException:
                with _translated():
                    await self._writer.raw.rollback()
                raise
            for guild_id in self._writer.changed:
                self.on_change(guild_id)

    @asynccontextmanager
    async def batch(self) -> AsyncIterator[Transaction]:
        yield (batch := Batch())
        before_commit.get()()
        self._batches.append(batch)
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_batches())
        await asyncio.shield(batch.done)

    async def _commit_batches(self) -> None:
        """Commit all the batches that are waiting together, since each trip to a thread costs a
        turn of the event loop.
        """
        while self._batches:
            async with self._writing:
                batches, self._batches = self._batches, []
                outcomes: Sequence[Exception | None]
                try:
                    outcomes = await self._commit_together(batches)
                except Exception as error:
                    self._direct.rollback()
                    outcomes = [error] * len(batches)
            for batch, outcome in zip(batches, outcomes, strict=True):
                if outcome:
                    batch.done.set_exception(outcome)
                else:
                    batch.done.set_result(None)

    async def _commit_together(self, batches: list[Batch]) -> list[Conflict | None]:
        with _translated():
            try:
                self._direct.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                await self._begin()  # which waits a moment for another program's lock
                await self._writer.raw.rollback()
                self._direct.execute("BEGIN IMMEDIATE")
            conflicts = [batch.apply(self._direct) for batch in batches]
            await asyncio.to_thread(self._direct.commit)
        return conflicts

    async def _begin(self) -> None:
        try:
            await self._writer.execute("BEGIN IMMEDIATE")
        except Unavailable as error:
            self._begin_failure = Unavailable(error.cause)
            raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        connection = await _SQLiteConnection.open(self.path, self._timeouts)
        try:
            await connection.execute("BEGIN")
            yield connection
        finally:
            await connection.raw.close()

    async def scrub(self, *, may_stall: bool) -> bool:
        async with self._writing:
            if not await self._empty_wal():
                return False
            if not may_stall and self.path.stat().st_size > _QUICK_TO_REBUILD_BYTES:
                return False
            # `secure_delete` misses the copies that a row left behind as it moved between pages.
            await self._writer.execute("VACUUM")
            return await self._empty_wal()

    async def _empty_wal(self) -> bool:
        """Empty the WAL file.

        That fails while a backup or another long read still needs its old pages.
        """
        [(busy, _, _)] = await self._writer.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    async def begin_serving(self, on_announcement: Callable[[str], None]) -> None:
        try:
            self._serving.acquire(blocking=False)
        except filelock.Timeout:
            raise Refusal(
                f"Another euchre process is already serving from {self.path}. "
                "Stop it first, or use PostgreSQL to run several."
            ) from None

    async def hold(self, shards: Iterable[int]) -> frozenset[int]:
        return frozenset(shards)

    async def close(self) -> None:
        if self._committer:
            await self._committer
        async with self._writing:
            self._direct.close()
            for connection in (*self._readers, self._writer):
                await connection.raw.close()
        self._serving.release(force=True)
