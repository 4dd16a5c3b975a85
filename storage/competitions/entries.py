"""Who is in a night or a tournament. Those who write here hold `competitions.lock`."""

from collections import defaultdict
from collections.abc import Sequence

from bot.competitions.model import Attendee, Team
from storage.db.database import Reader, Transaction, next_id
from storage.db.rows import columns, from_row, insert_rows, to_row


async def attendees(db: Reader, competition_id: int) -> list[Attendee]:
    """In alphabetical order."""
    sql = f"SELECT {columns(Attendee)} FROM attendees WHERE competition_id = $1"
    players = [from_row(Attendee, row) for row in await db.fetch(sql, competition_id)]
    return sorted(players, key=lambda p: (p.name.casefold(), p.user_id))


async def save_attendee(tx: Transaction, competition_id: int, player: Attendee) -> None:
    """Add them, or bring them up to date."""
    row = to_row(player, competition_id=competition_id)
    await insert_rows(tx, "attendees", row, key=("competition_id", "user_id"))


async def remove_attendee(tx: Transaction, competition_id: int, user_id: int) -> None:
    sql = "DELETE FROM attendees WHERE competition_id = $1 AND user_id = $2"
    await tx.execute(sql, competition_id, user_id)


async def clear_readiness(tx: Transaction, competition_id: int, match_id: int) -> None:
    sql = "UPDATE attendees SET ready_for = NULL WHERE competition_id = $1 AND ready_for = $2"
    await tx.execute(sql, competition_id, match_id)


async def teams(db: Reader, competition_id: int, players: Sequence[Attendee]) -> list[Team]:
    """By seed, or until they have seeds in order of entry."""
    sql = "SELECT * FROM teams WHERE competition_id = $1 ORDER BY seed, id"
    rows = await db.fetch(sql, competition_id)
    by_team = defaultdict(list)
    for player in sorted(players, key=lambda player: player.position):
        by_team[player.team_id].append(player)
    return [from_row(Team, row, players=tuple(by_team[row["id"]])) for row in rows]


async def add_team(tx: Transaction, competition_id: int, name: str, invited: int | None) -> int:
    """Returns its id."""
    team_id = await next_id(tx, "teams")
    row = {"id": team_id, "competition_id": competition_id, "name": name, "invited": invited}
    await insert_rows(tx, "teams", row)
    return team_id


async def update_team(tx: Transaction, team: Team) -> None:
    await tx.execute(
        "UPDATE teams SET name = $2, invited = $3, seed = $4, withdrawn = $5, left_knockout = $6,"
        " struck_out = $7, precedence = $8 WHERE id = $1",
        *(team.id, team.name, team.invited, team.seed, team.withdrawn, int(team.left_knockout)),
        *(int(team.struck_out), team.precedence),
    )


async def remove_team(tx: Transaction, team_id: int) -> None:
    """Its players go with it."""
    await tx.execute("DELETE FROM teams WHERE id = $1", team_id)
