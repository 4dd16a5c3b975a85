"""What can be done to a game without loading it, for one that needs a newer release."""

from bot.tables.model import Presence, Reason, Status
from storage.core import posts
from storage.db.database import Transaction


async def hold_clock(tx: Transaction, table_id: int, now: float) -> None:
    """Start the wait again, so that nobody is timed out as soon as the game can be read."""
    await tx.execute("UPDATE tables SET waiting_since = $2 WHERE id = $1", table_id, now)


async def leave(tx: Transaction, table_id: int, user_id: int) -> bool:
    """False if the person has no seat there."""
    [(status,)] = await tx.fetch(
        "UPDATE tables SET sequence = sequence + 1 WHERE id = $1 RETURNING status", table_id
    )
    seat = "WHERE table_id = $1 AND user_id = $2 AND live = 1"
    if status == Status.LOBBY:
        return await tx.execute(f"DELETE FROM seats {seat}", table_id, user_id) > 0
    sql = f"UPDATE seats SET presence = $3, live = 0 {seat}"
    return await tx.execute(sql, table_id, user_id, Presence.LEFT) > 0


async def end(tx: Transaction, table_id: int, now: float) -> None:
    """Close it as an organiser would, keeping its log."""
    await tx.execute(
        "UPDATE tables SET status = $2, reason = $3, closed_at = $4, due_at = NULL, motion = NULL,"
        " sequence = sequence + 1 WHERE id = $1 AND closed_at IS NULL",
        *(table_id, Status.ENDED, Reason.ORGANISER, now),
    )
    await tx.execute("UPDATE seats SET live = 0 WHERE table_id = $1", table_id)
    await posts.retire(tx, table_id, None)
