"""A server's seasons, and the lock that every change to its league takes."""

from dataclasses import replace

from bot.league.model import ALL_TIME, Season
from euchre.league.standings import GROWING_MINIMUM, Measure, Ranking
from storage.db.database import Reader, Transaction

_FIRST = Season(1, "Season 1", Ranking(Measure.RATING, GROWING_MINIMUM))


def all_time(current: Season) -> Season:
    """All seasons together, ranked as the current one is."""
    return replace(current, number=ALL_TIME, name="All time")


async def lock(tx: Transaction, guild_id: int) -> int:
    """Hold the league, founding it if need be, until the commit. Returns the season's number."""
    tx.note_change(guild_id)
    held = "UPDATE leagues SET season = season WHERE guild_id = $1 RETURNING season"
    while not (rows := await tx.fetch(held, guild_id)):
        founded = "INSERT INTO leagues (guild_id) VALUES ($1) ON CONFLICT DO NOTHING"
        if await tx.execute(founded, guild_id):
            await save(tx, guild_id, all_time(_FIRST))
            await save(tx, guild_id, _FIRST)
    return int(rows[0][0])


async def seasons(db: Reader, guild_id: int) -> list[Season]:
    """Oldest first. The last is the current one, and there is always one."""
    rows = await db.fetch(
        "SELECT number, name, measure, minimum_games, best_nights FROM league_seasons"
        f" WHERE guild_id = $1 AND number > {ALL_TIME} ORDER BY number",
        guild_id,
    )
    return [
        Season(number, name, Ranking(Measure[measure], minimum, best))
        for number, name, measure, minimum, best in rows
    ] or [_FIRST]


async def save(tx: Transaction, guild_id: int, season: Season) -> None:
    """Change the current season, or begin the one after it."""
    await tx.execute(
        "INSERT INTO league_seasons (guild_id, number, name, measure, minimum_games, best_nights)"
        " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (guild_id, number)"
        " DO UPDATE SET name = $3, measure = $4, minimum_games = $5, best_nights = $6",
        guild_id,
        season.number,
        season.name,
        season.ranking.measure.name,
        season.ranking.minimum_games,
        season.ranking.best_nights,
    )
    await tx.execute("UPDATE leagues SET season = $2 WHERE guild_id = $1", guild_id, season.number)
