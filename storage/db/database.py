"""The interface that the SQLite and PostgreSQL adapters implement.

One dialect serves both: `$1` placeholders, and only BIGINT, DOUBLE PRECISION and TEXT columns.
Flags are 0 or 1, and times are Unix seconds.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from euchre.refusal import Refusal

# Indexed by position or by column name, and unpacked like a tuple.
SqlRow: TypeAlias = Any


@dataclass(frozen=True, slots=True)
class DatabaseTimeouts:
    """How many seconds to wait for the database before raising `Unavailable`."""

    connect: float = 5
    """For a connection to PostgreSQL, unless the URL has a `connect_timeout`."""
    statement: float = 15
    """For PostgreSQL's answer to an ordinary statement."""
    sqlite_lock: float = 1
    """For another program's lock on the SQLite file. It is short because a player is waiting."""


DEFAULT_TIMEOUTS = DatabaseTimeouts()


class Unavailable(Refusal):
    """The database is full, locked or out of reach."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"That did not go through: {cause}. Try again shortly.")
        self.cause = cause


class Conflict(Exception):
    """A write lost to a concurrent one, on a unique index or a compare-and-swap."""


before_commit: ContextVar[Callable[[], None]] = ContextVar("before_commit", default=lambda: None)
"""Called just before each commit, which it may prevent by raising."""


class Reader(Protocol):
    """Anything that can run a query: a database or a transaction."""

    async def fetch(self, sql: str, *args: object) -> Sequence[SqlRow]: ...


class Transaction(Reader, Protocol):
    """An open write transaction."""

    async def execute(self, sql: str, *args: object) -> int:
        """Run one statement, and return how many rows it changed."""

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    async def execute_script(self, sql: str) -> None:
        """Run several statements that take no arguments."""

    async def announce(self, message: str) -> None:
        """On commit, send a message to the other processes that share this database."""

    def note_change(self, guild_id: int) -> None:
        """On commit, have this server's live messages looked at, by whichever process holds it."""


class Snapshot(Protocol):
    """A read-only view of the database at one moment."""

    def batches(self, sql: str) -> AsyncIterator[Sequence[SqlRow]]:
        """Yield a query's rows, a few thousand at a time."""


class Database(ABC):
    """An open SQLite or PostgreSQL database."""

    shared: bool
    """Whether other processes may be serving from it too."""
    on_change: Callable[[int], None] = staticmethod(lambda guild_id: None)
    """Called after this process commits, with each server that was given to `note_change`."""

    @abstractmethod
    async def fetch(self, sql: str, *args: object) -> Sequence[SqlRow]:
        """Read what is committed, without waiting for any writer."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Open a transaction that commits durably on exit. Keep it short: SQLite has one writer."""

    def batch(self) -> AbstractAsyncContextManager[Transaction]:
        """A transaction of a few small writes and no reads, which may share its commit with others.

        `execute` may then say 1 before it knows. If the first statement turns out to have changed
        nothing, as a compare-and-swap can, the batch raises `Conflict` on exit.
        """
        return self.transaction()

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Snapshot]:
        """Open a snapshot, which does not block writers."""

    async def scrub(self, *, may_stall: bool) -> bool:
        """Remove every trace of deleted rows from the files, and say whether that was finished.

        Without `may_stall`, do only what is quick. A database server's files are its own affair.
        """
        return True

    @abstractmethod
    async def begin_serving(self, on_announcement: Callable[[str], None]) -> None:
        """Register this process as a running bot. SQLite refuses a second one."""

    @abstractmethod
    async def hold(self, shards: Iterable[int]) -> frozenset[int]:
        """Lock those of these shards that are free, and return all that this process holds."""

    @abstractmethod
    async def close(self) -> None: ...


async def next_id(tx: Transaction, counter: str, count: int = 1) -> int:
    """The first of `count` new ids. Counters are rows, so they survive a copy between databases."""
    rows = await tx.fetch(
        "INSERT INTO counters (name, value) VALUES ($1, $2)"
        " ON CONFLICT (name) DO UPDATE SET value = counters.value + $2 RETURNING value",
        counter,
        count,
    )
    return int(rows[0][0]) - count + 1
