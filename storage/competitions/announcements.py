"""Which announcements a night or a tournament has posted, and which message each one is."""

from bot.competitions.model import Posted
from storage.db.database import Reader, Transaction
from storage.db.rows import from_row, insert_rows, to_row


async def load(db: Reader, competition_id: int) -> dict[str, Posted]:
    """By name."""
    sql = "SELECT * FROM announcements WHERE competition_id = $1"
    return {row["name"]: from_row(Posted, row) for row in await db.fetch(sql, competition_id)}


async def is_posted(db: Reader, competition_id: int, name: str) -> bool:
    sql = "SELECT 1 FROM announcements WHERE competition_id = $1 AND name = $2"
    return bool(await db.fetch(sql, competition_id, name))


async def save(tx: Transaction, competition_id: int, posted: Posted) -> None:
    row = to_row(posted, competition_id=competition_id)
    await insert_rows(tx, "announcements", row, key=("competition_id", "name"))
