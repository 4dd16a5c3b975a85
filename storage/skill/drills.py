"""Each person's drills, and when each is next to be asked."""

from collections.abc import Iterable

from bot.skill.model import OwnDrill
from euchre.narration import counted
from storage.db.database import Reader, Transaction
from storage.db.rows import columns, from_row, insert_rows, to_row

_SELECT = f"SELECT {columns(OwnDrill)} FROM drills WHERE user_id = $1"


async def add(tx: Transaction, drills: Iterable[OwnDrill]) -> None:
    """Store those that are new. One that is known keeps its progress."""
    rows = map(to_row, drills)
    await insert_rows(tx, "drills", *rows, key=("user_id", "id"), only_if="FALSE")


async def save(tx: Transaction, drill: OwnDrill) -> None:
    """Store an answer, unless a doubled tap has just done so."""
    only_if = "drills.answers < excluded.answers"
    await insert_rows(tx, "drills", to_row(drill), key=("user_id", "id"), only_if=only_if)


async def get(db: Reader, user_id: int, drill_id: int) -> OwnDrill | None:
    rows = await db.fetch(f"{_SELECT} AND id = $2", user_id, drill_id)
    return from_row(OwnDrill, rows[0]) if rows else None


async def next_due(db: Reader, user_id: int, now: float) -> OwnDrill | None:
    """First those that have been missed, and then the mistakes of the latest game."""
    rows = await db.fetch(
        f"{_SELECT} AND owed > 0 AND due_at <= $2"
        " ORDER BY answers DESC, COALESCE(table_id, 0) DESC, id LIMIT 1",
        user_id,
        now,
    )
    return from_row(OwnDrill, rows[0]) if rows else None


async def answered(db: Reader, user_id: int) -> dict[int, OwnDrill]:
    """By id, the stored drills that this person has answered."""
    rows = await db.fetch(f"{_SELECT} AND table_id IS NULL", user_id)
    return {row["id"]: from_row(OwnDrill, row) for row in rows}


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`."""
    [(count,)] = await db.fetch("SELECT COUNT(*) FROM drills WHERE user_id = $1", user_id)
    return [f"{counted(count, 'drill')}, and how you have answered."] if count else []
