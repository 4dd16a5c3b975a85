"""Opens and migrates the database that a `DATABASE_URL` names."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from euchre.refusal import Refusal
from storage.db.database import DEFAULT_TIMEOUTS, Database, DatabaseTimeouts, Unavailable
from storage.db.schema import NoSchema, migrate
from storage.db.sqlite import SQLite, check_version


class NoDatabase(Refusal):
    """A URL names a missing file, or a database that the bot has never used."""

    def __init__(self, path: Path | None) -> None:
        self.where = str(path.absolute()) if path else "that PostgreSQL URL"
        super().__init__(
            f"There is no database at {self.where} that the bot has used. Check DATABASE_URL."
        )


def sqlite_path(url: str) -> Path | None:
    """The file that a URL names, or None if it names a PostgreSQL server."""
    if url.startswith(("postgresql://", "postgres://")):
        return None
    path = url.removeprefix("sqlite:///")
    if path in (url, "", ":memory:"):
        # The URL is not repeated, as it may hold a password.
        raise Refusal("A database URL is sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.")
    return Path(path).expanduser()


async def open_database(
    url: str, *, create: bool = True, timeouts: DatabaseTimeouts = DEFAULT_TIMEOUTS
) -> Database:
    """Open and migrate a database. Without `create`, one that is missing or unused is refused."""
    path = sqlite_path(url)
    if path:
        check_version()
        _prepare_file(path, create)
    try:
        db = await (SQLite.open(path, timeouts) if path else _open_postgres(url, timeouts))
        try:
            await migrate(db, create=create)
        except BaseException:
            await db.close()
            raise
    except NoSchema:
        raise NoDatabase(path) from None
    except Unavailable as error:
        raise Refusal(f"Cannot open {path or 'PostgreSQL'}: {error.cause}.") from error
    return db


@asynccontextmanager
async def connected(
    url: str, *, create: bool = True, timeouts: DatabaseTimeouts = DEFAULT_TIMEOUTS
) -> AsyncIterator[Database]:
    """Open a database as `open_database` does, and close it on exit."""
    db = await open_database(url, create=create, timeouts=timeouts)
    try:
        yield db
    finally:
        await db.close()


def _prepare_file(path: Path, create: bool) -> None:
    if not path.parent.is_dir():
        raise Refusal(f"The folder for the database, {path.parent}, does not exist.")
    if path.is_dir():
        raise Refusal(f"{path} is a folder. DATABASE_URL should name a file in it.")
    if not (create or path.exists()):
        raise NoDatabase(path)
    try:
        path.touch(mode=0o600)  # it holds live hands
    except OSError as error:
        raise Refusal(f"Cannot write to {path}: {error.strerror}.") from error


async def _open_postgres(url: str, timeouts: DatabaseTimeouts) -> Database:
    try:
        from storage.db.postgres import Postgres
    except ModuleNotFoundError:
        raise Refusal(
            f"PostgreSQL needs its driver: {sys.executable} -m pip install asyncpg"
        ) from None
    return await Postgres.open(url, timeouts)
