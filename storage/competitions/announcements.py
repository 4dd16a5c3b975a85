"""Which announcements a night or a tournament has posted, and which message each one is."""

from typing import NamedTuple

from storage.db.database import Reader, Transaction


class Posted(NamedTuple):
    """An announcement's message."""

    name: str
    channel_id: int
    message_id: int | None  # None if it is gone or unknown
    shown: str | None  # a digest of its screen, for as long as it has buttons
    match_id: int | None  # with `game`, whose reported score it tells of
    game: int | None


_COLUMNS = ", ".join(Posted._fields)


async def load(db: Reader, competition_id: int) -> dict[str, Posted]:
    """By name."""
    sql = f"SELECT {_COLUMNS} FROM announcements WHERE competition_id = $1"
    return {row["name"]: Posted._make(row) for row in await db.fetch(sql, competition_id)}


async def is_posted(db: Reader, competition_id: int, name: str) -> bool:
    sql = "SELECT 1 FROM announcements WHERE competition_id = $1 AND name = $2"
    return bool(await db.fetch(sql, competition_id, name))


async def save(tx: Transaction, competition_id: int, posted: Posted) -> None:
    await tx.execute(
        f"INSERT INTO announcements (competition_id, {_COLUMNS})"
        " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (competition_id, name)"
        " DO UPDATE SET channel_id = $3, message_id = $4, shown = $5",
        *(competition_id, *posted),
    )
