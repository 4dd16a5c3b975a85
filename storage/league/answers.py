"""What a server's organisers have answered about their score sheets."""

from collections.abc import Mapping

from storage.db.database import Reader, Transaction


async def remembered(db: Reader, guild_id: int) -> dict[str, str]:
    """Each answer by its topic."""
    sql = "SELECT topic, answer FROM league_answers WHERE guild_id = $1"
    return dict(map(tuple, await db.fetch(sql, guild_id)))


async def remember(tx: Transaction, guild_id: int, answers: Mapping[str, str]) -> None:
    await tx.execute_many(
        "INSERT INTO league_answers (guild_id, topic, answer) VALUES ($1, $2, $3)"
        " ON CONFLICT (guild_id, topic) DO UPDATE SET answer = $3",
        [(guild_id, topic, answer) for topic, answer in answers.items()],
    )
