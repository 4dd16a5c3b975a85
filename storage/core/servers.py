"""Which servers the bot is in, and when it was removed from the others."""

from collections.abc import Iterable

from storage.db.database import Reader, Transaction


async def membership(db: Reader) -> dict[int, float | None]:
    """Every server ever seen, with when the bot was removed from it, if it was."""
    return dict(map(tuple, await db.fetch("SELECT guild_id, removed_at FROM servers")))


async def set_removed(tx: Transaction, guild_ids: Iterable[int], at: float | None) -> None:
    await tx.execute_many(
        "INSERT INTO servers (guild_id, removed_at) VALUES ($1, $2)"
        " ON CONFLICT (guild_id) DO UPDATE SET removed_at = $2",
        [(guild_id, at) for guild_id in sorted(guild_ids)],
    )


async def is_removed(db: Reader, guild_id: int) -> bool:
    sql = "SELECT 1 FROM servers WHERE guild_id = $1 AND removed_at IS NOT NULL"
    return bool(await db.fetch(sql, guild_id))


async def removed_before(db: Reader, moment: float) -> list[int]:
    sql = "SELECT guild_id FROM servers WHERE removed_at < $1"
    return [guild_id for (guild_id,) in await db.fetch(sql, moment)]
