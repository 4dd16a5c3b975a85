"""What nights and tournaments know of a person, and forgetting a person or a server."""

from euchre.narration import counted
from storage.database import Reader, Transaction

# Where a person's id can be, and how `/privacy` says so.
_HELD = (
    (
        "attendees WHERE user_id = $1 AND team_id IS NULL",
        "Your id and name, as checked in to {}.",
        "league night",
    ),
    (
        "round_places WHERE user_id = $1",
        "Your id, name and seat or bye in {}.",
        "league night round",
    ),
    (
        "attendees WHERE user_id = $1 AND team_id IS NOT NULL",
        "Your id, name and team in {}.",
        "tournament",
    ),
    ("attendees WHERE host_id = $1", "That you brought {} to a night.", "guest"),
    ("teams WHERE invited = $1", "Your id, as the partner invited by {}.", "team"),
)


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`. There are none if no night or tournament knows this person."""
    facts = []
    for rows, sentence, unit in _HELD:
        [(count,)] = await db.fetch(f"SELECT COUNT(*) FROM {rows}", user_id)
        if count:
            facts.append(sentence.format(counted(count, unit)))
    return facts


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Take the person out of every night and team. Their guests stay, and their teams' results."""
    for rows, _, _ in _HELD:
        await tx.execute(
            "UPDATE competitions SET revision = revision + 1"
            f" WHERE id IN (SELECT competition_id FROM {rows})",
            user_id,
        )
    their_teams = "id IN (SELECT team_id FROM attendees WHERE user_id = $1)"
    for sql in (
        f"DELETE FROM teams WHERE invited = $1 OR (seed = 0 AND {their_teams})",
        # Teams are often named after their players.
        f"UPDATE teams SET name = 'Former team ' || seed WHERE {their_teams}",
        "UPDATE attendees SET host_id = NULL WHERE host_id = $1",
        "DELETE FROM attendees WHERE user_id = $1",
        "DELETE FROM round_places WHERE user_id = $1",
    ):
        await tx.execute(sql, user_id)
    # The league has just renamed any guest who was linked to them.
    for table in "attendees", "round_places":
        linked_guest = (
            "SELECT guest.name FROM competitions JOIN league_players guest USING (guild_id)"
            f" WHERE competitions.id = {table}.competition_id AND guest.id = -{table}.user_id"
            " AND linked_to IS NOT NULL"
        )
        await tx.execute(
            f"UPDATE {table} SET name = ({linked_guest})"
            f" WHERE user_id < 0 AND name <> ({linked_guest})"
        )


async def erase_server(tx: Transaction, guild_id: int) -> None:
    """Delete a server's nights and tournaments. Their games are kept, and erased, elsewhere."""
    await tx.execute("DELETE FROM competitions WHERE guild_id = $1", guild_id)
