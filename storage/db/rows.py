"""Maps a row to a dataclass or a named tuple, and back. A field is the column of the same name.

Flags and enums are converted by their annotations. Any other field that is not stored as it
stands is given by keyword, in both directions.
"""

from collections.abc import Callable, Collection, Mapping
from enum import Enum
from functools import cache
from inspect import signature
from typing import Any, TypeVar, get_args, get_type_hints

from storage.db.database import SqlRow, Transaction

T = TypeVar("T")


def columns(kind: type) -> str:
    """The columns that `from_row` reads, as a list for a SELECT."""
    return ", ".join(_readers(kind))


def from_row(kind: type[T], row: SqlRow, /, **given: object) -> T:
    """Build a record from the `given` fields, and from the row's columns for all the others."""
    for name, read in _readers(kind).items():  # type: ignore[arg-type]
        if name not in given:
            given[name] = read(row[name]) if read else row[name]
    return kind(**given)


def to_row(record: object, /, **given: object) -> dict[str, object]:
    """A record's values by column. Those that are `given` replace its fields, or add to them."""
    kind: type = type(record)
    values = {name: getattr(record, name) for name in _readers(kind)} | given
    return {name: int(v) if isinstance(v, bool) else v for name, v in values.items()}


async def insert_rows(
    tx: Transaction,
    table: str,
    *rows: Mapping[str, object],
    key: Collection[str] = (),
    keep: Collection[str] = (),
    only_if: str = "",
) -> None:
    """Insert rows that have the same columns. Each updates any row that has its `key` already.

    Such an update leaves the columns in `keep`, and is made `only_if` that condition holds.
    """
    if not rows:
        return
    names = list(rows[0])
    places = ", ".join(f"${n}" for n, _ in enumerate(names, 1))
    sql = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({places})"
    if key:
        changed = [name for name in names if name not in key and name not in keep]
        changes = ", ".join(f"{name} = excluded.{name}" for name in changed)
        sql += f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"
        sql += only_if and f" WHERE {only_if}"
    await tx.execute_many(sql, [[row[name] for name in names] for row in rows])


@cache
def _readers(kind: type) -> dict[str, Callable[[Any], object] | None]:
    hints = get_type_hints(kind)
    return {name: _reader(hints[name]) for name in signature(kind).parameters}


def _reader(hint: Any) -> Callable[[Any], object] | None:
    if type(None) in (options := get_args(hint)):
        read = _reader(options[0])
        return (lambda value: None if value is None else read(value)) if read else None
    return hint if isinstance(hint, type) and issubclass(hint, bool | Enum) else None
