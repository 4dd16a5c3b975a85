"""Who sits where in each round of a night."""

from collections.abc import Sequence

from bot.competitions.model import RoundPlace
from storage.db.database import Reader, Transaction
from storage.db.rows import from_row, insert_rows, to_row


async def insert(tx: Transaction, night_id: int, places: Sequence[RoundPlace]) -> None:
    await insert_rows(tx, "round_places", *(to_row(p, competition_id=night_id) for p in places))


async def clear(tx: Transaction, night_id: int, number: int) -> None:
    """Delete the places of one round."""
    sql = "DELETE FROM round_places WHERE competition_id = $1 AND round = $2"
    await tx.execute(sql, night_id, number)


async def remove(tx: Transaction, night_id: int, number: int, user_ids: Sequence[int]) -> None:
    """Delete some people's places in one round."""
    sql = "DELETE FROM round_places WHERE competition_id = $1 AND round = $2 AND user_id = $3"
    await tx.execute_many(sql, [(night_id, number, user_id) for user_id in user_ids])


async def places(db: Reader, night_id: int, since: int = 0) -> list[RoundPlace]:
    """The places of every round from `since` on, oldest first."""
    rows = await db.fetch(
        "SELECT * FROM round_places WHERE competition_id = $1 AND round >= $2"
        " ORDER BY round, number, seat, user_id",
        *(night_id, since),
    )
    return [from_row(RoundPlace, row) for row in rows]


async def left_over_in_season(
    db: Reader, guild_id: int, season: int, *, except_night: int
) -> list[int]:
    """A user id for each time that someone was left over."""
    rows = await db.fetch(
        "SELECT user_id FROM competitions JOIN round_places ON competition_id = id"
        " WHERE guild_id = $1 AND season = $2 AND id <> $3 AND left_over = 1",
        *(guild_id, season, except_night),
    )
    return [user_id for (user_id,) in rows]
