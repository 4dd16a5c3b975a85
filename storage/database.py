"""The contract that SQLite and PostgreSQL both keep.

One dialect serves both: `$1` placeholders, and only BIGINT, DOUBLE PRECISION and TEXT columns.
Flags are 0 or 1, and times are Unix seconds.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeAlias

from euchre.refusal import Refusal

# Indexed by position or by column name, and unpacked like a tuple.
Row: TypeAlias = Any


class Unavailable(Refusal):
    """The database is full, locked or out of reach."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"That did not go through: {cause}. Try again shortly.")
        self.cause = cause


class Conflict(Exception):
    """Someone else got there first: a unique index or a compare-and-swap said no."""


class Reader(Protocol):
    """A database or a transaction."""

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    async def execute(self, sql: str, *args: object) -> int:
        """Returns how many rows changed."""

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    async def execute_script(self, sql: str) -> None:
        """Several statements, without arguments."""

    async def announce(self, message: str) -> None:
        """On commit, wake the other processes that share this database."""


class Snapshot(Protocol):
    def batches(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        """A query's rows, a few thousand at a time."""


class Database(ABC):
    shared: bool
    """Whether other processes may be serving from it too."""

    @abstractmethod
    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        """Read what is committed, without waiting for any writer."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing, and durable on exit. Keep it short: SQLite has one writer."""

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Snapshot]:
        """Everything as it stood at one moment, while play goes on."""

    @abstractmethod
    async def begin_serving(self, on_announcement: Callable[[str], None]) -> None:
        """Join as a running bot. Refuses if the database can have only one, and has it."""

    @abstractmethod
    async def hold(self, shards: Iterable[int]) -> frozenset[int]:
        """Keep or take these shards. Returns those that are this process's alone."""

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
