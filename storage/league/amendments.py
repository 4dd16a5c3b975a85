"""Changing a result, and the trail that it leaves."""

import json

from bot.league.model import Amendment, Entry, LeagueResult
from euchre.league.tally import PlayerId
from storage.db.database import Reader, Transaction
from storage.league import checkpoints, results, skill_totals


async def amend(tx: Transaction, guild_id: int, result: LeagueResult, amendment: Amendment) -> int:
    """Store a result's new entry, loners and standing. Returns its season, to be recounted."""
    async with skill_totals.changing(tx, result.id):
        season = await results.update(tx, guild_id, result)
    await tx.execute(
        "INSERT INTO league_amendments"
        " (guild_id, result_id, serial, organiser, amended_at, reason, was)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        *(guild_id, result.id, len(await trail(tx, guild_id, result.id)) + 1),
        *(amendment.organiser, amendment.at, amendment.reason, json.dumps(amendment.was)),
    )
    await checkpoints.discard(tx, guild_id, season)
    return season


async def void_all(
    tx: Transaction, guild_id: int, ids: range, organiser: PlayerId, at: float, reason: str
) -> int:
    """Void the results with these ids, each with a step in its trail. Returns how many changed."""
    counting = "guild_id = $1 AND id BETWEEN $2 AND $3 AND voided = 0"
    # In SQL, since an import may have 200,000 games and SQLite has one writer.
    await tx.execute(
        "INSERT INTO league_amendments"
        " (guild_id, result_id, serial, organiser, amended_at, reason, was)"
        " SELECT guild_id, id, 1 + (SELECT COUNT(*) FROM league_amendments trail"
        " WHERE trail.guild_id = $1 AND result_id = league_results.id), $4, $5, $6,"
        " '[' || seats || ', ' || score || ', false]'"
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
    seats, score, voided = json.loads(text)
    return Entry(tuple(seats), tuple(score), voided)
