"""PostgreSQL, which several processes may share."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any
from uuid import uuid4

import asyncpg

from storage.database import Conflict, Database, Row, Snapshot, Transaction, Unavailable

_CHANNEL = "euchre"
_SHARD_LOCKS = 0xE0C4  # the first half of each advisory lock's key; the shard is the second
_THIS_PROCESS = uuid4().hex  # a process has no need to hear its own announcements
_BATCH = 5000
_CONNECT_SECONDS = 5
_STATEMENT_SECONDS = 15  # past this the server is taken to be out of reach
_BULK_SECONDS = 600  # for migrations and copies
_SERVER_SETTINGS = {
    "application_name": "euchre",
    "lock_timeout": "5s",
    # A machine that vanishes gives up its shards in about half a minute.
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
}


class InDoubt(Unavailable):
    """The connection broke during a commit, which may therefore have gone through."""

    def __str__(self) -> str:
        return f"That may not have gone through: {self.cause}. Check before you try again."


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (asyncpg.UniqueViolationError, asyncpg.TransactionRollbackError) as error:
        raise Conflict(str(error)) from error
    except asyncpg.DiskFullError as error:
        raise Unavailable("the database's disk is full") from error
    except asyncpg.LockNotAvailableError as error:
        raise Unavailable("the database is locked by another program") from error
    except asyncpg.ReadOnlySQLTransactionError as error:
        raise Unavailable("the database is read-only") from error
    except asyncpg.InvalidAuthorizationSpecificationError as error:
        raise Unavailable("the database refused the user name or password") from error
    except asyncpg.InsufficientPrivilegeError as error:
        raise Unavailable("the database's user may not create or change its tables") from error
    except asyncpg.InvalidCatalogNameError as error:
        raise Unavailable("the server has no database of that name") from error
    except asyncpg.DataError:
        raise
    except (
        OSError,
        asyncpg.InterfaceError,
        asyncpg.InternalClientError,
        asyncpg.PostgresConnectionError,
        asyncpg.OperatorInterventionError,
        asyncpg.InsufficientResourcesError,
    ) as error:
        raise Unavailable("the database cannot be reached") from error


class _Connection:
    def __init__(self, raw: Any) -> None:
        self._raw = raw

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        with _translated():
            rows: Sequence[Row] = await self._raw.fetch(sql, *args)
        return rows

    async def execute(self, sql: str, *args: object) -> int:
        with _translated():
            count = (await self._raw.execute(sql, *args)).split()[-1]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with _translated():
            await self._raw.executemany(sql, rows)

    async def execute_script(self, sql: str) -> None:
        with _translated():
            await self._raw.execute(sql, timeout=_BULK_SECONDS)

    async def announce(self, message: str) -> None:
        await self.execute("SELECT pg_notify($1, $2)", _CHANNEL, f"{_THIS_PROCESS} {message}")

    async def batches(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        with _translated():
            cursor = await self._raw.cursor(sql)
            while rows := await cursor.fetch(_BATCH, timeout=_BULK_SECONDS):
                yield rows


async def _leave_as_is(connection: object) -> None:
    """Pooled connections keep no session state, so asyncpg's reset is a wasted round trip."""


class Postgres(Database):
    shared = True

    def __init__(self, url: str, pool: "asyncpg.Pool[Any]") -> None:
        self._url = url
        self._pool = pool
        self._on_announcement: Callable[[str], None] = lambda message: None
        # Locks and LISTEN last as long as their connection, so they have one to themselves.
        self._session: asyncpg.Connection[Any] | None = None
        self._held: set[int] = set()

    @classmethod
    async def open(cls, url: str) -> "Postgres":
        with _translated():
            pool = await asyncpg.create_pool(
                url,
                min_size=0,  # or asyncpg logs a traceback each time that it fails to keep one
                max_size=8,
                reset=_leave_as_is,
                timeout=_CONNECT_SECONDS,
                command_timeout=_STATEMENT_SECONDS,
                server_settings=_SERVER_SETTINGS,
            )
        db = cls(url, pool)
        await db.fetch("SELECT 1")  # so that a wrong URL fails here
        return db

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._lease() as raw:
            return await _Connection(raw).fetch(sql, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._lease() as raw:
            connection = _Connection(raw)
            await connection.execute("BEGIN")
            yield connection
            try:
                await connection.execute("COMMIT")
            except Unavailable as error:
                raise InDoubt(error.cause) from error

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        async with self._lease() as raw:
            with _translated():
                async with raw.transaction(isolation="repeatable_read", readonly=True):
                    yield _Connection(raw)

    @asynccontextmanager
    async def _lease(self) -> AsyncIterator[Any]:
        """A pooled connection. Every wait is bounded, since a server may stall as well as close."""
        with _translated():
            raw = await self._pool.acquire(timeout=_CONNECT_SECONDS)
        reusable = False
        try:
            yield raw
            reusable = True
        except Exception as error:
            if not isinstance(error, Unavailable):
                with suppress(Unavailable), _translated():
                    if raw.is_in_transaction():
                        await raw.execute("ROLLBACK")
                    reusable = True
            raise
        finally:
            with suppress(Unavailable), _translated():
                if not reusable:
                    raw.terminate()  # which rolls back, without waiting to hear so
                await self._pool.release(raw, timeout=_CONNECT_SECONDS)

    async def begin_serving(self, on_announcement: Callable[[str], None]) -> None:
        self._on_announcement = on_announcement

    async def hold(self, shards: Iterable[int]) -> frozenset[int]:
        try:
            with _translated():
                session = self._session or await self._open_session()
                # Asked even when nothing is wanted: the answer proves that the locks still stand.
                taken = await session.fetch(
                    "SELECT shard FROM unnest($2::int[]) AS shard"
                    " WHERE pg_try_advisory_lock($1, shard)",
                    _SHARD_LOCKS,
                    list(set(shards) - self._held),
                    timeout=_CONNECT_SECONDS,
                )
        except BaseException:
            self._drop_session()
            raise
        self._held.update(shard for (shard,) in taken)
        return frozenset(self._held)

    async def _open_session(self) -> "asyncpg.Connection[Any]":
        session = self._session = await asyncpg.connect(
            self._url, timeout=_CONNECT_SECONDS, server_settings=_SERVER_SETTINGS
        )
        await session.add_listener(_CHANNEL, self._notified)
        return session

    def _notified(self, session: object, pid: int, channel: str, payload: object) -> None:
        sender, _, message = str(payload).partition(" ")
        if sender != _THIS_PROCESS:
            self._on_announcement(message)

    def _drop_session(self) -> None:
        if self._session:
            self._session.terminate()
        self._session = None
        self._held.clear()

    async def close(self) -> None:
        try:
            with suppress(Unavailable), _translated():
                async with asyncio.timeout(_CONNECT_SECONDS):
                    if self._session and self._held:
                        # So that a successor takes the shards now, and not at its next sweep.
                        await self._session.execute("SELECT pg_advisory_unlock_all()")
                        await _Connection(self._session).announce("released")
                    await self._pool.close()
        finally:
            self._drop_session()
            self._pool.terminate()
