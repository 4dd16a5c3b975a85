"""What a server's league can tell the reader of a score sheet."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

from bot.league.days import day_at, zone_of
from bot.league.model import Entrant
from euchre.league.sheets import Known, name_key
from euchre.league.sheets.sheet import Partners
from storage.db.database import Database
from storage.league import answers, named_teams, players, seasons


async def known_to(db: Database, guild_id: int, given: Mapping[str, str], now: float) -> Known:
    """The server's teams, members, year and remembered answers, and those `given` just now."""
    teams = await _entered_teams(db, guild_id)
    roster = await players.roster(db, guild_id)
    return Known(
        teams=teams,
        members=[player.name for player in roster.players.values() if player.user_id],
        year=day_at(now, await zone_of(db, guild_id)).year,
        given=given,
        remembered=await answers.remembered(db, guild_id),
    )


async def _entered_teams(db: Database, guild_id: int) -> dict[str, list[Partners]]:
    """Each pair that may have played under a team's name, by league names, the present one first.

    A member with no games yet is added to the league, or their name would make a guest.
    """
    teams = await named_teams.of_server(db, guild_id)
    if not teams:
        return {}
    known = (await players.roster(db, guild_id)).players.values()
    names = {player.person_id: player.name for player in known}
    if new := [person for _, squad in teams for person in squad if person.id not in names]:
        async with db.transaction() as tx:
            await seasons.lock(tx, guild_id)
            for person in new:
                entrant = Entrant(person.name, person.id if person.id > 0 else None)
                names[person.id] = (await players.enrol(tx, guild_id, entrant)).name
    pairs: defaultdict[str, dict[frozenset[str], Partners]] = defaultdict(dict)
    for team, squad in reversed(teams):
        for pair in combinations([names[person.id] for person in squad], 2):
            pairs[name_key(team)].setdefault(frozenset(pair), pair)
    return {team: list(its.values()) for team, its in pairs.items()}
