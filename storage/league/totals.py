"""Night totals that come from no game. Those who write here hold `seasons.lock`."""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.league.model import ALL_TIME, StoredTotal
from euchre.league.nights import NightKey, Total
from storage.db.database import Reader, SqlRow, Transaction
from storage.league import results

_FIRST_DAY = date(1970, 1, 1)
_COLUMNS = "position, season, night_id, played_on, night_name, player, points, loners, extra"
_OF_SEASON = f"FROM league_totals WHERE guild_id = $1 AND (season = $2 OR $2 = {ALL_TIME})"


async def add(
    tx: Transaction, guild_id: int, totals: Sequence[StoredTotal], import_number: int | None = None
) -> None:
    """Store totals. Each takes the place of the player's earlier one of its kind for that night."""
    first = await results.new_positions(tx, guild_id, len(totals))
    await tx.execute_many(
        f"INSERT INTO league_totals (guild_id, import_number, {_COLUMNS})"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        [(guild_id, import_number, at, *_row(total)) for at, total in enumerate(totals, first)],
    )


def _row(stored: StoredTotal) -> tuple[object, ...]:
    day, name, night_id = stored.night
    night = night_id, day and (day - _FIRST_DAY).days, name
    return stored.season, *night, stored.player, *(stored.total or (None, None)), int(stored.extra)


def _stored(row: SqlRow) -> StoredTotal:
    position, season, night_id, days, name, player, points, loners, extra = row
    night = NightKey(None if days is None else _FIRST_DAY + timedelta(days), name, night_id)
    total = None if points is None else Total(points, loners)
    return StoredTotal(season, night, player, total, bool(extra), position)


async def of_season(db: Reader, guild_id: int, season: int) -> list[StoredTotal]:
    """Every total of a season or of all time, replaced ones included, as they were entered."""
    rows = await db.fetch(f"SELECT {_COLUMNS} {_OF_SEASON} ORDER BY position", guild_id, season)
    return list(map(_stored, rows))


async def of_night(db: Reader, guild_id: int, night_id: int) -> list[StoredTotal]:
    """Every total of a night that the bot ran, replaced ones included, as they were entered."""
    sql = f"SELECT {_COLUMNS} {_OF_SEASON} AND night_id = $3 ORDER BY position"
    return list(map(_stored, await db.fetch(sql, guild_id, ALL_TIME, night_id)))


async def any_in(db: Reader, guild_id: int, season: int) -> bool:
    return bool(await db.fetch(f"SELECT 1 {_OF_SEASON} LIMIT 1", guild_id, season))


async def nights_of(db: Reader, guild_id: int, ids: Sequence[int]) -> set[tuple[int, NightKey]]:
    """Each season and night for which one player, known by these ids, has a total."""
    listed = ", ".join(f"{player:d}" for player in ids) or "0"
    sql = f"SELECT {_COLUMNS} {_OF_SEASON} AND player IN ({listed}) ORDER BY position"
    stored = map(_stored, await db.fetch(sql, guild_id, ALL_TIME))
    latest = {(each.season, each.night, each.extra): each.total for each in stored}
    return {(season, night) for (season, night, _), total in latest.items() if total}


async def remove_import(tx: Transaction, guild_id: int, number: int) -> None:
    """Delete an import's totals, which brings back any that they replaced."""
    sql = "DELETE FROM league_totals WHERE guild_id = $1 AND import_number = $2"
    await tx.execute(sql, guild_id, number)
