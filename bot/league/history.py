"""Past games, with their names and trails."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from bot.league.days import evening_of, zone_of
from bot.league.model import Amendment, Entrant, KnownPlayers, LeaguePlayer, LeagueResult
from euchre.league.sheets.sheet import quoted
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from storage.db.database import Reader
from storage.league import amendments, players, results

GAMES_A_PAGE = 6


@dataclass(frozen=True, slots=True)
class PastGame:
    """A result with its trail and the names that it needs. `link` is to its place in Discord."""

    result: LeagueResult
    trail: list[Amendment]
    link: str | None
    roster: KnownPlayers
    zone: ZoneInfo | None  # the server's
    night_day: date | None = None  # the one date of its night, if it has one


@dataclass(frozen=True, slots=True)
class HistoryPage:
    """One page, counted from 0, of a player's games."""

    player: LeaguePlayer
    games: list[PastGame]
    total: int
    page: int
    pages: int


async def find_player(db: Reader, guild_id: int, person: Entrant) -> LeaguePlayer:
    """Who this is in the league, following a link. Refuses someone who is not in it."""
    player = await players.find(db, guild_id, person)
    if player is None:
        raise _no_games(person.name)
    return await players.get(db, guild_id, player.id)


def _no_games(name: str) -> Refusal:
    return Refusal(f"{quoted(name)} has no games in this server yet. /join sits you at a table.")


async def find_result(db: Reader, guild_id: int, game_id: int) -> LeagueResult:
    """Refuses alike a game that does not exist and one that is another server's."""
    result = await results.get(db, guild_id, game_id)
    if result is None:
        raise Refusal(f"This server has no finished game {game_id}. /history gives the numbers.")
    return result


async def past_game(db: Reader, guild_id: int, game_id: int) -> PastGame:
    """One game of this server's."""
    [game] = await past_games(db, guild_id, [game_id])
    return game


async def past_games(db: Reader, guild_id: int, ids: Iterable[int]) -> list[PastGame]:
    """Several games of this server's."""
    return await _with_details(db, guild_id, [await find_result(db, guild_id, id_) for id_ in ids])


async def history(db: Reader, guild_id: int, player_id: PlayerId, page: int = 0) -> HistoryPage:
    """A player's games of every season and kind, newest first."""
    player = await players.get(db, guild_id, player_id)
    ids = await players.ids_of(db, guild_id, player)
    total = await results.count_of(db, guild_id, ids)
    if not total:
        raise _no_games(player.name)
    pages = -(-total // GAMES_A_PAGE)
    page = max(0, min(page, pages - 1))
    found = await results.latest_of(db, guild_id, ids, skip=page * GAMES_A_PAGE, limit=GAMES_A_PAGE)
    return HistoryPage(player, await _with_details(db, guild_id, found), total, page, pages)


async def _with_details(db: Reader, guild_id: int, found: list[LeagueResult]) -> list[PastGame]:
    details = [
        (result, await amendments.trail(db, guild_id, result.id), await _link(db, guild_id, result))
        for result in found
    ]
    roster, zone = await players.roster(db, guild_id), await zone_of(db, guild_id)
    nights = {n: await results.night_began(db, n) for n in {r.night_id for r in found} if n}
    days = {night: evening_of(began, zone) for night, began in nights.items() if began}
    return [
        PastGame(*detail, roster, zone, days.get(detail[0].night_id or 0)) for detail in details
    ]


async def _link(db: Reader, guild_id: int, result: LeagueResult) -> str | None:
    place = await results.message_of(db, guild_id, result.id)
    if place is None:
        return None
    return "/".join(map(str, filter(None, ("https://discord.com/channels", guild_id, *place))))
