"""The team names that a server's score sheets may use."""

from bot.league.model import Entrant
from euchre.league.sheets import name_key
from euchre.league.sheets.sheet import Partners
from storage.competitions import named_teams
from storage.db.database import Database
from storage.league import players, seasons


async def entered_teams(db: Database, guild_id: int) -> dict[str, Partners]:
    """The league names of each team's two members. Of teams that share a name, the newest counts.

    A member with no games yet is added to the league, or their name would make a guest.
    """
    teams = {name_key(name): pair for name, pair in await named_teams.of_server(db, guild_id)}
    if not teams:
        return {}
    known = (await players.roster(db, guild_id)).players.values()
    names = {player.user_id or -player.id: player.name for player in known}
    if new := [person for pair in teams.values() for person in pair if person.id not in names]:
        async with db.transaction() as tx:
            await seasons.lock(tx, guild_id)
            for person in new:
                entrant = Entrant(person.name, person.id if person.id > 0 else None)
                names[person.id] = (await players.enrol(tx, guild_id, entrant)).name
    return {team: (names[one.id], names[two.id]) for team, (one, two) in teams.items()}
