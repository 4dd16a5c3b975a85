"""The teams of all a server's tournaments, by which score sheets may name their players."""

from collections import defaultdict

from bot.core.model import Person
from storage.db.database import Reader


async def of_server(db: Reader, guild_id: int) -> list[tuple[str, list[Person]]]:
    """Each entered team's name and players, oldest team first. Its present pair come first.

    A guest's id is negative.
    """
    teams = defaultdict(list)
    for team_id, team, user_id, name in await db.fetch(
        "SELECT teams.id, teams.name, user_id, attendees.name FROM competitions"
        " JOIN teams ON teams.competition_id = competitions.id"
        " JOIN attendees ON attendees.competition_id = competitions.id AND team_id = teams.id"
        " WHERE guild_id = $1 AND invited IS NULL ORDER BY teams.id, position",
        guild_id,
    ):
        teams[team_id, team].append(Person(user_id, name))
    return [(team, squad) for (_, team), squad in teams.items() if len(squad) > 1]
