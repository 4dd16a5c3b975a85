"""Backing a database up, and moving one to another."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from euchre.refusal import Refusal
from storage.db.connect import NoDatabase, connected, sqlite_path
from storage.db.schema import table_names


async def copy(source_url: str, target_url: str) -> int:
    """Copy one moment of everything into an empty database, all or nothing. Counts the rows."""
    copied = 0
    async with connected(source_url, create=False) as source, connected(target_url) as target:
        for name in table_names():
            if await target.fetch(f"SELECT 1 FROM {name} LIMIT 1"):
                raise Refusal("The database to copy into is already in use. Name an empty one.")
        async with source.snapshot() as snapshot, target.transaction() as tx:
            for name in table_names():
                async for rows in snapshot.batches(f"SELECT * FROM {name}"):
                    columns = list(rows[0].keys())
                    places = ", ".join(f"${n}" for n, _ in enumerate(columns, 1))
                    sql = f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({places})"
                    await tx.execute_many(sql, map(tuple, rows))
                    copied += len(rows)
    return copied


def back_up(source_url: str, file: Path) -> None:
    """Write one moment of either kind of database as an SQLite file, while play goes on."""
    source = sqlite_path(source_url)
    if source and not source.is_file():
        raise NoDatabase(source)
    if source and source.resolve() == file.resolve():
        raise Refusal(f"{file} is the database itself. Name another file.")
    # Under another name until it is whole, so that a failed backup never passes for a good one.
    partial = file.with_name(f"{file.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        if source:
            _vacuum_into(source, partial)
        else:
            asyncio.run(copy(source_url, f"sqlite:///{partial}"))
        partial.replace(file)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"Cannot back up to {file}: {cause}.") from None
    finally:
        if partial.is_file():
            partial.unlink()


def _vacuum_into(source: Path, file: Path) -> None:
    """Copy an SQLite file without migrating it, so that a new release can back up the old one's
    database first.
    """
    with closing(sqlite3.connect(source)) as connection:
        if not connection.execute("PRAGMA table_info(schema_versions)").fetchall():
            raise NoDatabase(source)
        connection.execute("VACUUM INTO ?", (str(file),))
