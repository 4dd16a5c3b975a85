"""Changing a result, and the trail that it leaves."""

import json

from bot.league.model import Amendment, Entry, LeagueResult
from euchre.league.tally import PlayerId
from storage.db.database import Reader, Transaction
from storage.league import checkpoints, skill_totals


async def amend(tx: Transaction, guild_id: int, result: LeagueResult, amendment: Amendment) -> int:
    """Store a result's new entry, loners and standing. Returns its season, to be recounted."""
    result_id, entry = result.id, result.entry
    async with skill_totals.changing(tx, result_id):
        [(season,)] = await tx.fetch(
            "UPDATE league_results SET north = $3, east = $4, south = $5, west = $6,"
            " north_south = $7, east_west = $8, voided = $9, ranked = $10, loners = $11"
            " WHERE guild_id = $1 AND id = $2 RETURNING season",
            *(guild_id, result_id, *entry.seats, *entry.score, int(entry.voided)),
            *(int(result.ranked), result.loners and "/".join(map(str, result.loners))),
        )
    await tx.execute(
        "INSERT INTO league_amendments"
        " (guild_id, result_id, serial, organiser, amended_at, reason, was)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        *(guild_id, result_id, len(await trail(tx, guild_id, result_id)) + 1),
        *(amendment.organiser, amendment.at, amendment.reason, json.dumps(amendment.was)),
    )
    await checkpoints.discard(tx, guild_id, season)
    return int(season)


async def void_all(
    tx: Transaction, guild_id: int, ids: range, organiser: PlayerId, at: float, reason: str
) -> int:
    """Void the results with these ids, each with a step in its trail. Returns how many changed."""
    counting = "guild_id = $1 AND id BETWEEN $2 AND $3 AND voided = 0"
    seats = " || ', ' || ".join(
        f"COALESCE(CAST({seat} AS TEXT), 'null')" for seat in ("north", "east", "south", "west")
    )
    # In SQL, since an import may have 200,000 games and SQLite has one writer.
    await tx.execute(
        "INSERT INTO league_amendments"
        " (guild_id, result_id, serial, organiser, amended_at, reason, was)"
        " SELECT guild_id, id, 1 + (SELECT COUNT(*) FROM league_amendments trail"
        " WHERE trail.guild_id = $1 AND result_id = league_results.id), $4, $5, $6,"
        f" '[[' || {seats} || '], [' || north_south || ', ' || east_west || '], false]'"
        f" FROM league_results WHERE {counting}",
        *(guild_id, ids.start, ids.stop - 1, organiser, at, reason),
    )
    sql = f"UPDATE league_results SET voided = 1 WHERE {counting}"
    return await tx.execute(sql, guild_id, ids.start, ids.stop - 1)


async def trail(db: Reader, guild_id: int, result_id: int) -> list[Amendment]:
    """Every change to a result, oldest first."""
    rows = await db.fetch(
        "SELECT organiser, amended_at, reason, was FROM league_amendments"
        " WHERE guild_id = $1 AND result_id = $2 ORDER BY serial",
        guild_id,
        result_id,
    )
    return [Amendment(organiser, at, reason, _entry(was)) for organiser, at, reason, was in rows]


def _entry(text: str) -> Entry:
    seats, (first, second), voided = json.loads(text)
    return Entry(tuple(seats), (first, second), voided)
