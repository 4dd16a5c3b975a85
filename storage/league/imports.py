"""The imports that a server has made, and taking one back."""

from bot.league.model import SheetImport
from storage.db.database import Reader, Transaction
from storage.league import checkpoints


async def add(
    tx: Transaction, guild_id: int, season: int, games: range, totals: int, at: float
) -> int:
    """Record an import, and return its number. Each server's count from 1."""
    [(number,)] = await tx.fetch(
        "SELECT COALESCE(MAX(number), 0) + 1 FROM league_imports WHERE guild_id = $1", guild_id
    )
    await tx.execute(
        "INSERT INTO league_imports"
        " (guild_id, number, season, first_game, last_game, totals, imported_at)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        *(guild_id, number, season, games.start, games.stop - 1, totals, at),
    )
    return int(number)


async def of_server(db: Reader, guild_id: int) -> list[SheetImport]:
    """Every import of a server, newest first."""
    rows = await db.fetch(
        "SELECT number, season, first_game, last_game, imported_at, undone, totals"
        " FROM league_imports WHERE guild_id = $1 ORDER BY number DESC",
        guild_id,
    )
    return [
        SheetImport(number, season, range(first, last + 1), at, bool(undone), totals)
        for number, season, first, last, at, undone, totals in rows
    ]


async def mark_undone(tx: Transaction, guild_id: int, undone: SheetImport) -> None:
    """Record that an import has been undone, and discard the checkpoints that count it."""
    sql = "UPDATE league_imports SET undone = 1 WHERE guild_id = $1 AND number = $2"
    await tx.execute(sql, guild_id, undone.number)
    await checkpoints.discard(tx, guild_id, None if undone.totals else undone.season)
