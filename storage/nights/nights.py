"""Opening, loading and closing a night, and checking in to it."""

from collections.abc import Sequence

from storage.database import Reader, SqlRow, Transaction, next_id
from storage.nights import rounds
from storage.nights.model import Attendee, Night


async def insert(
    tx: Transaction, guild_id: int, channel_id: int, hands: int, computers: bool, now: float
) -> int:
    """Returns the night's id. `Conflict` if the server has one open."""
    night_id = await next_id(tx, "nights")
    await tx.execute(
        "INSERT INTO nights (id, guild_id, channel_id, hands, computers, opened_at, active_at)"
        " VALUES ($1, $2, $3, $4, $5, $6, $6)",
        *(night_id, guild_id, channel_id, hands, int(computers), now),
    )
    return night_id


async def load(db: Reader, guild_id: int, night_id: int | None = None) -> Night | None:
    """One of a server's nights, by default its latest."""
    rows = await db.fetch(
        "SELECT * FROM nights WHERE guild_id = $1 AND id = COALESCE($2, id)"
        " ORDER BY id DESC LIMIT 1",
        guild_id,
        night_id,
    )
    if not rows:
        return None
    [row] = rows
    players = await db.fetch(
        "SELECT user_id, name, round FROM night_players WHERE night_id = $1", row["id"]
    )
    bookings, byes = await rounds.load(db, row["id"], row["round"])
    return Night(
        id=row["id"],
        guild_id=guild_id,
        channel_id=row["channel_id"],
        hands=row["hands"],
        computers=bool(row["computers"]),
        opened_at=row["opened_at"],
        closed=row["closed_at"] is not None,
        settled=bool(row["settled"]),
        round=row["round"],
        reposts=row["reposts"],
        players=tuple(sorted(map(Attendee._make, players), key=lambda p: (p.name.casefold(), p))),
        bookings=bookings,
        byes=byes,
    )


async def unsettled(db: Reader) -> Sequence[SqlRow]:
    """`(id, guild_id, revision, quiet_since)` of the nights that are still owed something.

    `quiet_since` is the latest check-in, round, closing or end of a game: None during a game.
    """
    return await db.fetch(
        "SELECT nights.id, nights.guild_id, revision, CASE"
        " WHEN COUNT(tables.id) > COUNT(tables.closed_at) THEN NULL"
        " WHEN MAX(tables.closed_at) > active_at THEN MAX(tables.closed_at) ELSE active_at END"
        " FROM nights LEFT JOIN tables ON tables.night_id = nights.id"
        " WHERE settled = 0 GROUP BY nights.id"
    )


async def lock(tx: Transaction, night_id: int, now: float) -> int | None:
    """Hold an open night until the commit, to change it. Returns its round, or None if closed."""
    rows = await tx.fetch(
        "UPDATE nights SET revision = revision + 1, active_at = $2"
        " WHERE id = $1 AND closed_at IS NULL RETURNING round",
        night_id,
        now,
    )
    return rows[0][0] if rows else None


async def check_in(tx: Transaction, night_id: int, player: Attendee) -> int:
    """Returns how many are now checked in."""
    await tx.execute(
        "INSERT INTO night_players (night_id, user_id, name, round) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (night_id, user_id) DO UPDATE SET name = $3, round = $4",
        night_id,
        *player,
    )
    [(count,)] = await tx.fetch("SELECT COUNT(*) FROM night_players WHERE night_id = $1", night_id)
    return int(count)


async def drop(tx: Transaction, night_id: int, user_id: int) -> bool:
    """False if they were not checked in."""
    sql = "DELETE FROM night_players WHERE night_id = $1 AND user_id = $2"
    return await tx.execute(sql, night_id, user_id) > 0


async def ask_repost(tx: Transaction, night_id: int) -> None:
    """Ask for the overview to be posted again."""
    await tx.execute(
        "UPDATE nights SET reposts = reposts + 1, revision = revision + 1 WHERE id = $1", night_id
    )


async def close(tx: Transaction, night_id: int, now: float) -> None:
    """Take no more check-ins or rounds. Closing twice changes nothing."""
    if await lock(tx, night_id, now) is not None:
        await tx.execute("UPDATE nights SET closed_at = $2 WHERE id = $1", night_id, now)


async def settle(tx: Transaction, night_id: int) -> None:
    """Forget all of a finished night but who was left over, which the season's pairing needs."""
    await tx.execute("UPDATE nights SET settled = 1 WHERE id = $1", night_id)
    await tx.execute("DELETE FROM night_players WHERE night_id = $1", night_id)
    await tx.execute("DELETE FROM night_tables WHERE night_id = $1", night_id)
    await tx.execute("DELETE FROM night_places WHERE night_id = $1 AND left_over = 0", night_id)
