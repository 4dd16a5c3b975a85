"""Which finished games await the judge, and storing what it finds."""

from collections.abc import Collection, Mapping, Sequence

from bot.skill.model import JudgedChoice, Loss, OwnDrill
from euchre.players.judge import JUDGE_VERSION
from storage.db.database import Reader, Transaction
from storage.db.rows import insert_rows, to_row
from storage.league import skill_totals
from storage.skill import drills

# Spelt out, since an index with a condition serves only a query that has the same literal.
_AWAITING = "status = 'finished' AND judge_version < $1"


async def awaiting(db: Reader, shards: int, held: Collection[int], most: int) -> list[int]:
    """Games of these shards: first those never judged, and of each kind the latest first."""
    rows = await db.fetch(
        f"SELECT id FROM tables WHERE {_AWAITING}"
        f" AND (COALESCE(guild_id, 0) >> 22) % $2 IN ({', '.join(map(str, [-1, *held]))})"
        " ORDER BY judge_version, closed_at DESC LIMIT $3",
        *(JUDGE_VERSION, shards, most),
    )
    return [table_id for (table_id,) in rows]


async def awaits(db: Reader, table_id: int, user_id: int) -> bool:
    """Whether this is a game of this person's that has yet to be judged."""
    sql = (
        "SELECT 1 FROM tables JOIN seats ON table_id = id"
        f" WHERE {_AWAITING} AND id = $2 AND user_id = $3"
    )
    return bool(await db.fetch(sql, JUDGE_VERSION, table_id, user_id))


async def night_awaits(db: Reader, night_id: int, since: float) -> bool:
    """Whether a game of the night that finished after `since` has yet to be judged."""
    sql = f"SELECT 1 FROM tables WHERE {_AWAITING} AND night_id = $2 AND closed_at > $3"
    return bool(await db.fetch(sql, JUDGE_VERSION, night_id, since))


async def store(
    tx: Transaction,
    table_id: int,
    par: float,
    losses: Mapping[int, Loss],
    choices: Sequence[JudgedChoice],
    mistakes: Sequence[OwnDrill] = (),
) -> bool:
    """Replace what any earlier judge found. False if this one's findings are already stored."""
    sql = f"UPDATE tables SET judge_version = $1, par = $3 WHERE {_AWAITING} AND id = $2"
    async with skill_totals.changing(tx, table_id):
        if not await tx.execute(sql, JUDGE_VERSION, table_id, par):
            return False
        people = await _replace(tx, table_id, losses, choices)
    await drills.add(tx, (drill for drill in mistakes if drill.user_id in people))
    return True


async def _replace(
    tx: Transaction, table_id: int, losses: Mapping[int, Loss], choices: Sequence[JudgedChoice]
) -> set[int]:
    """Store a game's figures, and return the people whom they are about."""
    for name in ("judged_players", "judged_choices"):
        await tx.execute(f"DELETE FROM {name} WHERE table_id = $1", table_id)
    # Nothing is stored about someone who has been erased, even while the game was being judged.
    known = await tx.fetch(
        "SELECT user_id FROM seats WHERE table_id = $1 AND user_id > 0", table_id
    )
    # Nor about someone who played no whole hand, and so has no average.
    people = {user_id for (user_id,) in known if user_id in losses and losses[user_id].hands}
    players = (to_row(losses[user_id], table_id=table_id, user_id=user_id) for user_id in people)
    await insert_rows(tx, "judged_players", *players)
    made = (to_row(choice, table_id=table_id) for choice in choices if choice.user_id in people)
    await insert_rows(tx, "judged_choices", *made)
    return people
