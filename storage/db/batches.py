"""Writes that are gathered up, so that many tables' moves can share one commit of SQLite's."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from storage.db.database import Conflict, SqlRow


@dataclass(slots=True)
class Batch:
    """A `Transaction` that only takes note of its statements, and so cannot read."""

    statements: list[tuple[str, list[Sequence[object]]]] = field(default_factory=list)
    done: "asyncio.Future[None]" = field(default_factory=asyncio.Future)

    async def execute(self, sql: str, *args: object) -> int:
        await self.execute_many(sql, [args])
        return 1

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self.statements.append((sql, list(rows)))

    async def announce(self, message: str) -> None:
        """Do nothing, since no other process serves from an SQLite file."""

    def note_change(self, guild_id: int) -> None:
        raise TypeError("a batch holds only a table's own rows")

    async def fetch(self, sql: str, *args: object) -> Sequence[SqlRow]:
        raise TypeError("a batch cannot read")

    async def execute_script(self, sql: str) -> None:
        raise TypeError("a batch cannot run a script")

    def apply(self, connection: sqlite3.Connection) -> Conflict | None:
        """Run the statements within the open transaction: all of them, or on a conflict none."""
        connection.execute("SAVEPOINT batch")
        try:
            for index, (sql, rows) in enumerate(self.statements):
                if not connection.executemany(sql.replace("$", "?"), rows).rowcount and not index:
                    raise Conflict("the first statement changed nothing")
        except (Conflict, sqlite3.IntegrityError) as error:
            connection.execute("ROLLBACK TO batch")
            return Conflict(str(error))
        finally:
            if connection.in_transaction:
                connection.execute("RELEASE batch")
        return None
