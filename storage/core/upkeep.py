"""What a running process keeps for itself: sweeps, heartbeats, claims and notes."""

from collections.abc import Sequence

from storage.db.database import Database, Reader, SqlRow, Transaction

_CLAIM_SECONDS = 600


async def due(db: Reader, before: float) -> Sequence[SqlRow]:
    """List `(id, guild_id, due_at)` of the tables whose clocks need a look by then."""
    return await db.fetch("SELECT id, guild_id, due_at FROM tables WHERE due_at <= $1", before)


async def undelivered(db: Reader) -> Sequence[SqlRow]:
    """List `(id, guild_id, sequence)` of the tables that Discord may not have caught up with."""
    return await db.fetch("SELECT id, guild_id, sequence FROM tables WHERE delivered < sequence")


async def count_live(db: Reader) -> int:
    return int((await db.fetch("SELECT COUNT(*) FROM tables WHERE closed_at IS NULL"))[0][0])


async def heartbeats(db: Reader) -> dict[int, float]:
    return dict(map(tuple, await db.fetch("SELECT shard, heard_at FROM heartbeats")))


async def beat(tx: Transaction, shard: int, now: float) -> None:
    await tx.execute(
        "INSERT INTO heartbeats (shard, heard_at) VALUES ($1, $2)"
        " ON CONFLICT (shard) DO UPDATE SET heard_at = $2",
        shard,
        now,
    )


async def claim(db: Database, event_id: int, now: float) -> bool:
    """Claim an interaction or a DM for this process. False if another has claimed it."""
    sql = "INSERT INTO claims VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING event_id"
    return not db.shared or bool(await db.fetch(sql, event_id, now))


async def drop_old_claims(tx: Transaction, now: float) -> None:
    await tx.execute("DELETE FROM claims WHERE claimed_at < $1", now - _CLAIM_SECONDS)


async def note(db: Reader, name: str) -> str | None:
    rows = await db.fetch("SELECT value FROM notes WHERE name = $1", name)
    return str(rows[0][0]) if rows else None


async def set_note(tx: Transaction, name: str, value: str) -> None:
    await tx.execute(
        "INSERT INTO notes (name, value) VALUES ($1, $2)"
        " ON CONFLICT (name) DO UPDATE SET value = $2",
        name,
        value,
    )
