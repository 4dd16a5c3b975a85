"""Who sits where in each round of a night."""

from collections.abc import Iterable, Sequence

from storage.database import Reader, SqlRow, Transaction
from storage.nights.model import Booking, RoundPlace

_PLACE = "night_places.round, user_id, name, number, seat, left_over"


async def insert(tx: Transaction, night_id: int, season: int, places: Sequence[RoundPlace]) -> None:
    """Make these places the night's latest round. The caller holds `nights.lock`."""
    number = places[0].round
    await tx.execute(
        "UPDATE nights SET round = $2, season = $3 WHERE id = $1", night_id, number, season
    )
    await tx.execute_many(
        "INSERT INTO night_tables (night_id, round, number) VALUES ($1, $2, $3)",
        {(night_id, number, place.number) for place in places if place.number},
    )
    await tx.execute_many(
        "INSERT INTO night_places (night_id, round, user_id, name, number, seat, left_over)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        [(night_id, *place[:-1], int(place.left_over)) for place in places],
    )


async def load(
    db: Reader, night_id: int, round_number: int
) -> tuple[tuple[Booking, ...], tuple[RoundPlace, ...]]:
    """One round's tables and byes."""
    rows = await db.fetch(
        f"SELECT {_PLACE} FROM night_places WHERE night_id = $1 AND round = $2"
        " ORDER BY seat, user_id",
        night_id,
        round_number,
    )
    at: dict[int | None, tuple[RoundPlace, ...]] = {}
    for place in _places(rows):
        at[place.number] = (*at.get(place.number, ()), place)
    tables = await db.fetch(
        "SELECT number, thread_id, id, closed_at FROM night_tables"
        " LEFT JOIN tables ON tables.night_id = $1 AND channel_id = thread_id"
        " WHERE night_tables.night_id = $1 AND round = $2 ORDER BY number",
        night_id,
        round_number,
    )
    bookings = tuple(
        Booking(number, at.get(number, ()), thread_id, table_id, bool(table_id) and closed is None)
        for number, thread_id, table_id, closed in tables
        if table_id or number in at  # everyone at it may have had themselves erased
    )
    return bookings, at.get(None, ())


async def set_thread(
    tx: Transaction, night_id: int, round_number: int, number: int, thread_id: int | None
) -> None:
    """Give a table its thread, or take a useless one away, unless its game has begun."""
    await tx.execute(
        "UPDATE night_tables SET thread_id = $4 WHERE night_id = $1 AND round = $2 AND number = $3"
        " AND NOT EXISTS (SELECT 1 FROM tables"
        " WHERE tables.night_id = $1 AND channel_id = night_tables.thread_id)",
        *(night_id, round_number, number, thread_id),
    )


async def places_of_night(db: Reader, night_id: int) -> list[RoundPlace]:
    """Every round's places, oldest first."""
    sql = f"SELECT {_PLACE} FROM night_places WHERE night_id = $1 ORDER BY round, number, seat"
    return _places(await db.fetch(sql, night_id))


async def left_over_in_season(
    db: Reader, guild_id: int, season: int, *, except_night: int
) -> list[int]:
    """A user id for each time that someone was left over."""
    rows = await db.fetch(
        "SELECT user_id FROM nights JOIN night_places ON night_id = id"
        " WHERE guild_id = $1 AND season = $2 AND id <> $3 AND left_over = 1",
        *(guild_id, season, except_night),
    )
    return [user_id for (user_id,) in rows]


def _places(rows: Iterable[SqlRow]) -> list[RoundPlace]:
    return [RoundPlace._make((*row[:-1], bool(row[-1]))) for row in rows]
