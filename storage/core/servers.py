"""Which servers the bot is in, when it was removed from others, and when chats were used."""

from collections.abc import Iterable

from storage.db.database import Reader, Transaction

# A condition on `guild_id`, for a query of leagues that may be shown outside their own place.
HAS_BOT = "guild_id NOT IN (SELECT guild_id FROM servers WHERE removed_at IS NOT NULL)"


async def membership(db: Reader) -> dict[int, float | None]:
    """Every server ever seen, with when the bot was removed from it, if it was."""
    return dict(map(tuple, await db.fetch("SELECT guild_id, removed_at FROM servers")))


async def set_removed(tx: Transaction, guild_ids: Iterable[int], at: float | None) -> None:
    await tx.execute_many(
        "INSERT INTO servers (guild_id, removed_at) VALUES ($1, $2)"
        " ON CONFLICT (guild_id) DO UPDATE SET removed_at = $2,"
        " visited_at = CASE WHEN excluded.removed_at IS NOT NULL THEN servers.visited_at END",
        [(guild_id, at) for guild_id in sorted(guild_ids)],
    )


async def is_removed(db: Reader, guild_id: int) -> bool:
    sql = "SELECT 1 FROM servers WHERE guild_id = $1 AND removed_at IS NOT NULL"
    return bool(await db.fetch(sql, guild_id))


async def note_visit(tx: Transaction, guild_id: int, now: float) -> None:
    """The bot has been used in a chat, or a server, that it is not in."""
    await tx.execute(
        "INSERT INTO servers (guild_id, removed_at, visited_at) VALUES ($1, $2, $2)"
        " ON CONFLICT (guild_id) DO UPDATE SET visited_at = $2",
        guild_id,
        now,
    )


async def abandoned(db: Reader, removed_before: float, visited_before: float) -> list[int]:
    """The servers and chats that the bot has been out of, and not used in, since those times."""
    sql = "SELECT guild_id FROM servers WHERE removed_at < $1 AND COALESCE(visited_at, 0) < $2"
    return [guild_id for (guild_id,) in await db.fetch(sql, removed_before, visited_before)]
