"""The PostgreSQL adapter."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any
from uuid import uuid4

import asyncpg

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
from storage.db.postgres_probe import probe
from storage.db.postgres_url import PostgresUrl

_CHANNEL = "euchre"
_SHARD_LOCKS = 0xE0C4  # the first half of each advisory lock's key; the shard is the second
_THIS_PROCESS = uuid4().hex  # a process has no need to hear its own announcements
_BATCH = 5000
_BULK_SECONDS = 600  # for migrations and copies
# Sent after connecting, because PgBouncer refuses these as start-up parameters.
_SESSION_SETTINGS = (
    "SET lock_timeout = '5s';"
    # The server frees the shards of a machine that stops answering in about half a minute.
    "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)


class InDoubt(Unavailable):
    """The connection broke during a commit, which may therefore have gone through."""

    def __str__(self) -> str:
        return f"That may not have gone through: {self.cause}. Check before you try again."


@contextmanager
def _translated() -> Iterator[None]:
    """Raise asyncpg's errors as `Conflict` or `Unavailable`, where they are one."""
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
    except ssl.SSLCertVerificationError as error:
        raise Unavailable("the database's TLS certificate is not trusted") from error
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


class _PostgresConnection:
    """One asyncpg connection, as a `Transaction` or a `Snapshot`."""

    def __init__(self, raw: Any) -> None:
        self._raw = raw
        self.changed: set[int] = set()

    async def fetch(self, sql: str, *args: object) -> Sequence[SqlRow]:
        with _translated():
            rows: Sequence[SqlRow] = await self._raw.fetch(sql, *args)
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

    def note_change(self, guild_id: int) -> None:
        self.changed.add(guild_id)

    async def batches(self, sql: str) -> AsyncIterator[Sequence[SqlRow]]:
        with _translated():
            cursor = await self._raw.cursor(sql)
            while rows := await cursor.fetch(_BATCH, timeout=_BULK_SECONDS):
                yield rows


async def _apply_settings(connection: Any) -> None:
    await connection.execute(_SESSION_SETTINGS)


async def _skip_reset(connection: object) -> None:
    """Do nothing, in place of asyncpg's reset, which costs a round trip and would undo the
    session's settings.
    """


class Postgres(Database):
    """A PostgreSQL database, from which several processes may serve."""

    shared = True

    def __init__(self, url: PostgresUrl, timeouts: DatabaseTimeouts) -> None:
        self._timeouts = timeouts
        self._connect_seconds = url.connect_timeout or timeouts.connect
        self._options: dict[str, Any] = {
            "dsn": url.dsn,
            "ssl": url.system_roots or None,  # None leaves it to the URL
            "timeout": self._connect_seconds,
            "command_timeout": timeouts.statement,
        }
        self._pool = asyncpg.create_pool(
            min_size=0,  # or asyncpg logs a traceback each time that it fails to keep one
            max_size=8,
            init=_apply_settings,
            reset=_skip_reset,
            **self._options,
        )
        self._on_announcement: Callable[[str], None] = lambda message: None
        # Locks and LISTEN last as long as their connection, so they have one to themselves.
        self._session: asyncpg.Connection[Any] | None = None
        self._held: set[int] = set()

    @classmethod
    async def open(cls, url: str, timeouts: DatabaseTimeouts = DEFAULT_TIMEOUTS) -> "Postgres":
        """Connect, or raise `Unavailable` with what is wrong with the URL or the server."""
        db = cls(PostgresUrl.parse(url), timeouts)
        await probe(db._options)
        await db._pool
        return db

    async def fetch(self, sql: str, *args: object) -> Sequence[SqlRow]:
        async with self._lease() as raw:
            return await _PostgresConnection(raw).fetch(sql, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._lease() as raw:
            connection = _PostgresConnection(raw)
            await connection.execute("BEGIN")
            yield connection
            for guild_id in connection.changed:
                await connection.announce(f"server {guild_id}")
            before_commit.get()()
            try:
                await connection.execute("COMMIT")
            except Unavailable as error:
                raise InDoubt(error.cause) from error
        for guild_id in connection.changed:
            self.on_change(guild_id)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        async with self._lease() as raw:
            with _translated():
                async with raw.transaction(isolation="repeatable_read", readonly=True):
                    yield _PostgresConnection(raw)

    @asynccontextmanager
    async def _lease(self) -> AsyncIterator[Any]:
        """Borrow a pooled connection. Every wait is bounded, since a server may stall."""
        with _translated():
            raw = await self._pool.acquire(timeout=self._connect_seconds)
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
                await self._pool.release(raw, timeout=self._timeouts.connect)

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
                    timeout=self._timeouts.connect,
                )
        except BaseException:
            self._drop_session()
            raise
        self._held.update(shard for (shard,) in taken)
        return frozenset(self._held)

    async def _open_session(self) -> "asyncpg.Connection[Any]":
        session: asyncpg.Connection[Any] = await asyncpg.connect(**self._options)
        self._session = session
        await _apply_settings(session)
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
                async with asyncio.timeout(self._timeouts.connect):
                    if self._session and self._held:
                        # So that a successor takes the shards now, and not at its next sweep.
                        await self._session.execute("SELECT pg_advisory_unlock_all()")
                        await _PostgresConnection(self._session).announce("released")
                    await self._pool.close()
        finally:
            self._drop_session()
            self._pool.terminate()
