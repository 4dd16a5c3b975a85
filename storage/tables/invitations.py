"""What limits the bot's mentions: recent invitations, calls for players, and its one hello."""

from collections.abc import Iterable

from euchre.narration import counted
from euchre.refusal import Refusal
from storage.db.database import Reader, Transaction


async def record(
    tx: Transaction,
    guild_id: int,
    sender_id: int,
    people: Iterable[int],
    now: float,
    *,
    table_id: int = 0,
    team_id: int = 0,
) -> None:
    """Note an invitation for each person, to a table or else to a team."""
    await tx.execute_many(
        "INSERT INTO invitations (table_id, team_id, guild_id, sender_id, invitee_id, sent_at)"
        " VALUES ($1, $2, $3, $4, $5, $6)",
        [(table_id, team_id, guild_id, sender_id, invitee_id, now) for invitee_id in people],
    )


async def decline(
    tx: Transaction, invitee_id: int, now: float, *, table_id: int = 0, team_id: int = 0
) -> None:
    await tx.execute(
        "UPDATE invitations SET declined_at = $2"
        " WHERE invitee_id = $1 AND table_id = $3 AND team_id = $4",
        *(invitee_id, now, table_id, team_id),
    )


async def count_sent(db: Reader, sender_id: int, since: float) -> int:
    sql = "SELECT COUNT(*) FROM invitations WHERE sender_id = $1 AND sent_at > $2"
    return int((await db.fetch(sql, sender_id, since))[0][0])


async def decliners(db: Reader, sender_id: int, since: float) -> set[int]:
    sql = "SELECT invitee_id FROM invitations WHERE sender_id = $1 AND declined_at > $2"
    return {invitee_id for (invitee_id,) in await db.fetch(sql, sender_id, since)}


async def forget(tx: Transaction, before: float) -> None:
    await tx.execute("DELETE FROM invitations WHERE COALESCE(declined_at, sent_at) < $1", before)


async def players_called_at(db: Reader, guild_id: int) -> float:
    rows = await db.fetch("SELECT players_called_at FROM servers WHERE guild_id = $1", guild_id)
    return float(rows[0][0] or 0) if rows else 0


async def swap_call(tx: Transaction, guild_id: int, old: float, new: float) -> bool:
    """Change when the server's players were last called. False if someone else just has."""
    sql = (
        "UPDATE servers SET players_called_at = $3"
        " WHERE guild_id = $1 AND COALESCE(players_called_at, 0) = $2"
    )
    return await tx.execute(sql, guild_id, old, new) > 0


async def claim_hello(tx: Transaction, guild_id: int) -> bool:
    """Claim the bot's one greeting to a server. True only the first time."""
    sql = (
        "INSERT INTO servers (guild_id, greeted) VALUES ($1, 1)"
        " ON CONFLICT (guild_id) DO UPDATE SET greeted = 1 WHERE servers.greeted = 0"
    )
    return await tx.execute(sql, guild_id) > 0


async def about_person(db: Reader, user_id: int) -> list[str]:
    [(asked, waits, off, withheld)] = await db.fetch(
        "SELECT (SELECT COUNT(*) FROM invitations WHERE sender_id = $1 OR invitee_id = $1),"
        " (SELECT COUNT(*) FROM waiting WHERE user_id = $1),"
        " (SELECT no_invitations FROM people WHERE user_id = $1),"
        " (SELECT dms_withheld FROM people WHERE user_id = $1)",
        user_id,
    )
    facts = {
        f"{counted(asked, 'invitation')} that you sent or were sent in the last day.": asked,
        f"Your id and name, in a held seat or the queue at {counted(waits, 'table')}.": waits,
        "That you want no invitations.": off,
        "That I am not to DM you until you use me.": withheld,
    }
    return [fact for fact, held in facts.items() if held]


async def erase_person(tx: Transaction, user_id: int) -> None:
    for (table_id,) in await tx.fetch(
        "SELECT id FROM waiting JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND closed_at IS NULL",
        user_id,
    ):
        raise Refusal(
            f"You have a held seat, or a place in the queue, at game {table_id}. "
            "Decline it or leave the queue, and then erase your data."
        )
    await tx.execute("DELETE FROM invitations WHERE sender_id = $1 OR invitee_id = $1", user_id)
    await tx.execute("DELETE FROM waiting WHERE user_id = $1", user_id)


async def erase_server(tx: Transaction, guild_id: int) -> None:
    await tx.execute("DELETE FROM invitations WHERE guild_id = $1", guild_id)
