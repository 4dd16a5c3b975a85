"""Each person's points lost by season and size, as running sums that are quick to rank."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from storage.db.database import Transaction

# Games without hints. One that an organiser has voided counts for nothing.
CONTESTED = "voided = 0 AND (ranked = 1 OR results.night_id IS NOT NULL)"

_FIGURES = ("hands", "bidding", "play", "squares")


@asynccontextmanager
async def changing(tx: Transaction, game_id: int) -> AsyncIterator[None]:
    """Keeps the sums right across a change to a game's verdicts, or to whether it counts."""
    # The league's lock, or a void and the judge could each miss the other's change.
    await tx.execute(
        "UPDATE leagues SET season = season"
        " WHERE guild_id = (SELECT guild_id FROM league_results WHERE id = $1)",
        game_id,
    )
    await _add(tx, game_id, "-")
    yield
    await _add(tx, game_id, "+")


async def _add(tx: Transaction, game_id: int, sign: str) -> None:
    await tx.execute(
        "INSERT INTO skill_totals SELECT results.guild_id, season, results.players,"
        " judge_version, user_id, "
        + ", ".join(f"{sign}judged_players.{name}" for name in _FIGURES)
        + " FROM judged_players JOIN tables ON tables.id = table_id AND kind <> 'guided'"
        " JOIN league_results results ON results.id = table_id"
        f" WHERE table_id = $1 AND {CONTESTED}"
        " ON CONFLICT (guild_id, season, players, judge_version, user_id) DO UPDATE SET "
        + ", ".join(f"{name} = skill_totals.{name} + excluded.{name}" for name in _FIGURES),
        game_id,
    )
