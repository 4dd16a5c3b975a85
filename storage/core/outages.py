"""Giving the time of an outage back to every stored deadline that a person must meet.

A tournament's due dates and the limit of a round played in person do not move: that play goes on
without the bot, and nothing is forfeited by itself.
"""

from collections.abc import Collection

from storage.db.database import Transaction

# In every statement, the outage lasted from $1 to $2.
_LAST_ACTIVE = (
    "COALESCE((SELECT MAX(closed_at) FROM tables"
    " WHERE night_id = competitions.id AND closed_at > competitions.active_at), active_at)"
)
_SINCE, _NOW = "CAST($1 AS DOUBLE PRECISION)", "CAST($2 AS DOUBLE PRECISION)"


async def give_back(tx: Transaction, shard: int, shards: int, since: float, now: float) -> None:
    """Give an outage's time back to every deadline on a shard.

    If `now` is the earlier, the clock went back, and so do they.
    """
    await _give_back(tx, f"(COALESCE(guild_id, 0) >> 22) % {shards:d} = {shard:d}", since, now)
    if shard == 0:  # which runs every try, since a try has no server
        await tx.execute(
            f"UPDATE dailies SET given_back = given_back + {_NOW} - {_SINCE}"
            f" WHERE {_NOW} > {_SINCE} AND id IN"
            " (SELECT daily_id FROM tables WHERE closed_at IS NULL)",
            since,
            now,
        )


async def give_back_to_servers(
    tx: Transaction, guild_ids: Collection[int], since: float, now: float
) -> None:
    listed = ", ".join(f"{guild_id:d}" for guild_id in guild_ids)
    await _give_back(tx, f"guild_id IN ({listed})", since, now)


async def _give_back(tx: Transaction, whose: str, since: float, now: float) -> None:
    theirs = f"SELECT id FROM competitions WHERE settled = 0 AND {whose}"
    for sql in (
        # The sequence rises so that no cached copy can time anyone out.
        "UPDATE tables SET sequence = sequence + 1, delivered = delivered + 1,"
        f" waiting_since = {_began('waiting_since')}, motion_at = {_began('motion_at')},"
        f" stop_at = {_ends('stop_at')},"
        f" closes_at = CASE WHEN {_NOW} > {_SINCE} THEN {_ends('closes_at')} ELSE closes_at END,"
        f" due_at = CASE WHEN {_NOW} < {_SINCE} THEN {_NOW} ELSE due_at END"
        f" WHERE closed_at IS NULL AND {whose}",
        f"UPDATE competitions SET revision = revision + 1, active_at = {_began(_LAST_ACTIVE)}"
        f" WHERE settled = 0 AND {whose}",
        f"UPDATE matches SET call_ends_at = {_ends('call_ends_at')}"
        f" WHERE call_ends_at > {_SINCE} AND competition_id IN ({theirs})",
        f"UPDATE matches SET due_at = {_ends('due_at')}"
        f" WHERE due_at > {_SINCE} AND deals > 0"
        f" AND competition_id IN ({theirs} AND kind = 'night')",
        f"UPDATE reports SET stands_at = {_ends('stands_at')} WHERE stands_at > {_SINCE}"
        f" AND match_id IN (SELECT id FROM matches WHERE competition_id IN ({theirs}))",
    ):
        await tx.execute(sql, since, now)


def _began(time: str) -> str:
    """The start of a wait. One that began during the outage begins at its end."""
    return f"CASE WHEN {time} < {_SINCE} THEN {time} - {_SINCE} + {_NOW} ELSE {_NOW} END"


def _ends(time: str) -> str:
    """The end of a wait, which stays if it had already come."""
    return f"CASE WHEN {time} > {_SINCE} THEN {time} - {_SINCE} + {_NOW} ELSE {time} END"
