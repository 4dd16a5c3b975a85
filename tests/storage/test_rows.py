"""Mapping a record to a row and back."""

from dataclasses import dataclass, replace
from enum import StrEnum

import pytest

from storage.db.rows import columns, from_row, insert_rows, to_row


class Colour(StrEnum):
    RED = "red"


@dataclass(frozen=True)
class Thing:
    id: int
    shown: bool
    colour: Colour | None
    asked: bool | None = None
    parts: tuple[str, ...] = ()


async def test_a_record_comes_back_as_it_was_last_saved(database):
    first, second = Thing(1, True, Colour.RED, False, ("a", "b")), Thing(2, False, None)
    changed = replace(second, shown=True)
    async with database.transaction() as tx:
        await tx.execute(
            "CREATE TEMPORARY TABLE things"
            " (id BIGINT PRIMARY KEY, shown BIGINT, colour TEXT, asked BIGINT, parts TEXT)"
        )
        await insert_rows(tx, "things")
        await insert_rows(
            tx, "things", *(to_row(t, parts=" ".join(t.parts)) for t in (first, second))
        )
        await insert_rows(tx, "things", to_row(changed, parts=""), key=["id"])
        rows = await tx.fetch(f"SELECT {columns(Thing)} FROM things ORDER BY id")
        await tx.execute("DROP TABLE things")
    found = [from_row(Thing, row, parts=tuple(row["parts"].split())) for row in rows]
    assert repr(found) == repr([first, changed])  # which tells True from 1, and an enum from text


def test_a_column_that_was_not_selected_is_an_error_and_not_a_default():
    with pytest.raises(KeyError, match="asked"):
        from_row(Thing, {"id": 1, "shown": 1, "colour": None}, parts=())
