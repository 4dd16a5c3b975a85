"""Which announcements a night or a tournament has posted, and which message each one is."""

from typing import NamedTuple

from storage.db.database import Reader, Transaction
from storage.db.rows import from_row, insert_rows, to_row


class Posted(NamedTuple):
    """An announcement's message."""

    name: str
    channel_id: int
    message_id: int | None  # None if it is gone or unknown
    shown: str | None  # a digest of its screen, for as long as it has buttons
    match_id: int | None  # with `game`, whose reported score it tells of
    game: int | None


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
