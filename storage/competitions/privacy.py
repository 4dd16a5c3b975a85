"""What nights and tournaments know of a person, and forgetting a person or a server."""

from bot.league.model import Entrant
from euchre.narration import counted
from storage.db.database import Reader, Transaction
from storage.league import players, seasons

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

# The places whose scores come by report: in a drawn team, and at a real table.
_REPORTED_PLACES = {
    "attendees": "user_id = $1 AND (SELECT seed FROM teams WHERE id = team_id) > 0",
    "round_places": "user_id = $1 AND (competition_id, round, number) IN"
    " (SELECT competition_id, round, number FROM matches WHERE deals = 0)",
}


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`. There are none if no night or tournament knows this person."""
    facts = []
    for rows, sentence, unit in _HELD:
        [(count,)] = await db.fetch(f"SELECT COUNT(*) FROM {rows}", user_id)
        if count:
            facts.append(sentence.format(counted(count, unit)))
    sql = "SELECT COUNT(*) FROM competitions WHERE organiser_id = $1"
    if opened := (await db.fetch(sql, user_id))[0][0]:
        facts.append(f"Your id, as the organiser of {counted(opened, 'event')} under way.")
    return facts


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Take the person out of every night and team. Their guests stay, and their teams' results.

    Call it while the league still knows them, and `rename_guests` once it does not.
    """
    guests = await _as_guest(tx, user_id)
    for rows, _, _ in _HELD:
        await tx.execute(
            "UPDATE competitions SET revision = revision + 1"
            f" WHERE id IN (SELECT competition_id FROM {rows})",
            user_id,
        )
    their_teams = "id IN (SELECT team_id FROM attendees WHERE user_id = $1)"
    # Teams are often named after their players.
    await tx.execute(f"UPDATE teams SET name = 'Former team ' || seed WHERE {their_teams}", user_id)
    # A score that is still to stand needs all four players, or it would count for none of them.
    for table, theirs in _REPORTED_PLACES.items():
        await tx.execute_many(
            f"UPDATE {table} SET user_id = $3 WHERE {theirs}"
            " AND competition_id IN (SELECT id FROM competitions WHERE guild_id = $2)",
            [(user_id, *guest) for guest in guests.items()],
        )
    for sql in (
        f"DELETE FROM teams WHERE invited = $1 OR (seed = 0 AND {their_teams})",
        "UPDATE competitions SET organiser_id = NULL WHERE organiser_id = $1",
        "UPDATE attendees SET host_id = NULL WHERE host_id = $1",
        "DELETE FROM attendees WHERE user_id = $1",
        "DELETE FROM round_places WHERE user_id = $1",
    ):
        await tx.execute(sql, user_id)


async def _as_guest(tx: Transaction, user_id: int) -> dict[int, int]:
    """By server, the guest's id that stands for their record in its league."""
    places = " UNION ".join(
        f"SELECT competition_id FROM {table} WHERE {theirs}"
        for table, theirs in _REPORTED_PLACES.items()
    )
    sql = f"SELECT DISTINCT guild_id FROM competitions WHERE id IN ({places}) ORDER BY guild_id"
    guests = {}
    for (guild_id,) in await tx.fetch(sql, user_id):
        await seasons.lock(tx, guild_id)
        person = Entrant("", user_id)
        known = await players.find(tx, guild_id, person)
        guests[guild_id] = -(known or await players.enrol(tx, guild_id, person)).id
    return guests


async def rename_guests(tx: Transaction) -> None:
    """Call every guest what the league now does."""
    for table in "attendees", "round_places":
        name = (
            "SELECT guest.name FROM competitions JOIN league_players guest USING (guild_id)"
            f" WHERE competitions.id = {table}.competition_id AND guest.id = -{table}.user_id"
        )
        await tx.execute(
            f"UPDATE {table} SET name = ({name}) WHERE user_id < 0 AND name <> ({name})"
        )


async def erase_server(tx: Transaction, guild_id: int) -> None:
    """Delete a server's nights and tournaments. Their games are kept, and erased, elsewhere."""
    await tx.execute("DELETE FROM competitions WHERE guild_id = $1", guild_id)
