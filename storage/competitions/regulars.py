"""Who has come to a club's nights lately."""

from euchre.league.tally import PlayerId
from storage.db.database import Reader

_LATELY = 5000  # results and totals


async def latest_first(db: Reader, guild_id: int) -> list[PlayerId]:
    """Those with a total, or a game at a night or in person. Links are not followed."""
    lately = f"position > (SELECT last_position - {_LATELY} FROM leagues WHERE guild_id = $1)"
    rows = await db.fetch(
        "SELECT player FROM (SELECT player, position FROM league_results result"
        " JOIN league_participants ON result_id = result.id"
        f" WHERE result.guild_id = $1 AND {lately} AND voided = 0"
        " AND (night_id IS NOT NULL OR plays IS NULL)"
        f" UNION ALL SELECT player, position FROM league_totals WHERE guild_id = $1 AND {lately}"
        ") came GROUP BY player ORDER BY MAX(position) DESC, player",
        guild_id,
    )
    return [player for (player,) in rows]
