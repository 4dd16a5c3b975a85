"""What is stored about a person or a server, and erasing it."""

from euchre.narration import counted
from euchre.refusal import Refusal
from storage import competitions
from storage.core import upkeep
from storage.daily import dailies
from storage.db.database import Database, Reader, Transaction, next_id
from storage.league import privacy as league
from storage.skill import drills
from storage.skill import figures as skill
from storage.tables import invitations

ERASED_NAME = "Someone"
_SCRUBBED = "erasures scrubbed"
_TABLES_AT_A_TIME = 20  # so that no move waits long behind the deleting


async def about_person(db: Reader, user_id: int) -> list[str]:
    """A sentence for each kind of thing held. Empty if nothing is."""
    [(seats,)] = await db.fetch("SELECT COUNT(*) FROM seats WHERE user_id = $1", user_id)
    facts = []
    if seats:
        facts.append(f"Your id, display name, seat, cards and moves at {counted(seats, 'table')}.")
    for notify, dm_channel_id, full_text in await db.fetch(
        "SELECT notify, dm_channel_id, full_text FROM people WHERE user_id = $1", user_id
    ):
        if notify:
            facts.append(f"Your `/notify` choice: {notify}.")
        if full_text:
            facts.append("Your choice of hands in text.")
        if dm_channel_id:
            facts.append("The id of our DM.")
    facts += await invitations.about_person(db, user_id)
    for feature in (skill, drills, dailies):
        facts += await feature.about_person(db, user_id)
    return (
        facts
        + await league.about_person(db, user_id)
        + await competitions.about_person(db, user_id)
    )


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Games with others stay, under no name, so that their results are whole."""
    for (table_id,) in await tx.fetch(
        "SELECT id FROM seats JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND closed_at IS NULL",
        user_id,
    ):
        # Forgetting who has seen a live hand would let them take a second seat.
        raise Refusal(
            f"You are part of game {table_id}, which is still open. "
            "`/leave` it if you have not, and erase your data once it has closed."
        )
    await dailies.erase_person(tx, user_id)
    await tx.execute(
        "DELETE FROM tables WHERE guild_id IS NULL"
        " AND id IN (SELECT table_id FROM seats WHERE user_id = $1)",
        user_id,
    )
    await tx.execute(
        "UPDATE seats SET user_id = $2, name = $3 WHERE user_id = $1",
        user_id,
        -await next_id(tx, "erased people"),
        ERASED_NAME,
    )
    await tx.execute("DELETE FROM posts WHERE user_id = $1", user_id)
    await tx.execute("DELETE FROM people WHERE user_id = $1", user_id)
    await tx.announce(f"person {user_id}")
    await invitations.erase_person(tx, user_id)
    await competitions.erase_person(tx, user_id)
    await league.erase_person(tx, user_id)
    await skill.erase_person(tx, user_id)  # under the leagues' locks, which guard its sums
    await competitions.rename_guests(tx)


async def erase_server(db: Database, guild_id: int) -> None:
    """In steps, any of which may be the last before a crash. The server's own row goes last."""
    deleted = 1
    while deleted:
        async with db.transaction() as tx:
            deleted = await tx.execute(
                "DELETE FROM tables"
                " WHERE id IN (SELECT id FROM tables WHERE guild_id = $1 UNION ALL SELECT table_id"
                " FROM daily_tries JOIN dailies ON id = daily_id WHERE guild_id = $1 LIMIT $2)",
                guild_id,
                _TABLES_AT_A_TIME,
            )
    await league.erase_results(db, guild_id)
    async with db.transaction() as tx:
        await invitations.erase_server(tx, guild_id)
        await competitions.erase_server(tx, guild_id)
        await league.erase_server(tx, guild_id)
        await tx.execute("DELETE FROM dailies WHERE guild_id = $1", guild_id)
        await tx.execute("DELETE FROM messages WHERE guild_id = $1", guild_id)
        await tx.execute("DELETE FROM servers WHERE guild_id = $1", guild_id)
        await next_id(tx, "erased servers")


async def unscrubbed(db: Reader) -> int | None:
    """How many erasures there have ever been, or None if the files were scrubbed after the last."""
    [(erasures,)] = await db.fetch(
        "SELECT COALESCE(SUM(value), 0) FROM counters"
        " WHERE name IN ('erased people', 'erased servers')"
    )
    return int(erasures) if erasures > int(await upkeep.note(db, _SCRUBBED) or 0) else None


async def mark_scrubbed(tx: Transaction, erasures: int) -> None:
    """Record that the files hold nothing of the first so many erasures."""
    await upkeep.set_note(tx, _SCRUBBED, str(erasures))
