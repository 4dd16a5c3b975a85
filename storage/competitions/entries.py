"""Who is in a night or a tournament. Those who write here hold `competitions.lock`."""

from collections import defaultdict
from collections.abc import Sequence

from bot.competitions.model import Attendee, Team
from storage.db.database import Reader, Transaction, next_id

_ATTENDEE = "user_id, name, round, host_id, team_id, position, ready_for"


async def attendees(db: Reader, competition_id: int) -> list[Attendee]:
    """In alphabetical order."""
    sql = f"SELECT {_ATTENDEE} FROM attendees WHERE competition_id = $1"
    rows = await db.fetch(sql, competition_id)
    return sorted(map(Attendee._make, rows), key=lambda p: (p.name.casefold(), p.user_id))


async def save_attendee(tx: Transaction, competition_id: int, player: Attendee) -> None:
    """Add them, or bring them up to date."""
    await tx.execute(
        f"INSERT INTO attendees (competition_id, {_ATTENDEE})"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (competition_id, user_id) DO UPDATE"
        " SET name = $3, round = $4, host_id = $5, team_id = $6, position = $7, ready_for = $8",
        *(competition_id, *player),
    )


async def remove_attendee(tx: Transaction, competition_id: int, user_id: int) -> None:
    sql = "DELETE FROM attendees WHERE competition_id = $1 AND user_id = $2"
    await tx.execute(sql, competition_id, user_id)


async def clear_readiness(tx: Transaction, competition_id: int, match_id: int) -> None:
    sql = "UPDATE attendees SET ready_for = NULL WHERE competition_id = $1 AND ready_for = $2"
    await tx.execute(sql, competition_id, match_id)


async def teams(db: Reader, competition_id: int, players: Sequence[Attendee]) -> list[Team]:
    """By seed, or until they have seeds in order of entry."""
    rows = await db.fetch(
        "SELECT id, name, invited, seed, withdrawn, left_knockout FROM teams"
        " WHERE competition_id = $1 ORDER BY seed, id",
        competition_id,
    )
    by_team = defaultdict(list)
    for player in sorted(players, key=lambda player: player.position):
        by_team[player.team_id].append(player)
    return [Team._make((*row[:-1], bool(row[-1]), tuple(by_team[row[0]]))) for row in rows]


async def add_team(tx: Transaction, competition_id: int, name: str, invited: int | None) -> int:
    """Returns its id."""
    team_id = await next_id(tx, "teams")
    sql = "INSERT INTO teams (id, competition_id, name, invited) VALUES ($1, $2, $3, $4)"
    await tx.execute(sql, team_id, competition_id, name, invited)
    return team_id


async def update_team(tx: Transaction, team: Team) -> None:
    await tx.execute(
        "UPDATE teams SET invited = $2, seed = $3, withdrawn = $4, left_knockout = $5"
        " WHERE id = $1",
        *(team.id, team.invited, team.seed, team.withdrawn, int(team.left_knockout)),
    )


async def remove_team(tx: Transaction, team_id: int) -> None:
    """Its players go with it."""
    await tx.execute("DELETE FROM teams WHERE id = $1", team_id)
