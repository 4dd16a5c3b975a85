"""What a score sheet would add to a league, and what the organiser should look at first."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from operator import itemgetter
from typing import TypeVar

from bot.league.days import possible_days, zone_of
from bot.league.exporting import EXPORTED, NO_POINTS
from bot.league.model import ALL_TIME, Entrant, LeaguePlayer, LeagueResult, Season
from bot.league.repeats import Account, StoredGames, account_of
from euchre.league.sheets import Sheet, SheetGame, name_key, similar_names
from euchre.league.sheets.limits import MAX_PLAYERS
from euchre.league.sheets.sheet import UNNAMED_GUEST, UNNAMED_KEY, first_few, quoted, rows_named
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from storage.db.database import Reader
from storage.league import imports, players, results, seasons
from storage.league.order import PAGE

_T = TypeVar("_T")

_EXPORTED_KEY = re.compile(EXPORTED + r"([0-9a-f]{24}-[0-9]{1,6})" + f"(?:{NO_POINTS})?")


class OddRows(Refusal):
    """A sheet has rows that cannot be stored, and nobody has said to go on without them."""


@dataclass(frozen=True, slots=True)
class SheetComparison:
    """`games` are those that the league lacks, by key, in the order in which they will be rated."""

    season: Season
    games: dict[str, SheetGame]
    already_stored: int
    known: dict[str, LeaguePlayer]  # by the sheet's spelling
    members: list[str]  # those of the known names that count for a member
    guests: list[str]  # the names that nobody in the league has
    repairs: Sequence[str]
    doubts: Sequence[str]
    byes: int
    odd_rows: Sequence[str]
    unread_columns: Sequence[str]
    new_pairs: list[
        tuple[str, str, str]
    ]  # cells that may be teams' names, and the guests they make


async def compare(
    db: Reader, guild_id: int, sheet: Sheet, *, skip_bad_rows: bool = False
) -> SheetComparison:
    """Compare a sheet with every result that the server has. Nothing is stored."""
    by_name = await players.by_name_key(db, guild_id)
    named = cache(lambda name: by_name.get(name_key(name)))
    games: dict[str, SheetGame] = {}
    exported = False
    async for game in _with_pauses(sheet.games):
        mark = _EXPORTED_KEY.fullmatch(game.game_id or "")
        exported |= bool(mark)
        games[mark[1] if mark and mark[1] not in games else game.key] = game

    doubts, odd_rows = list(sheet.doubts), list(sheet.odd_rows)
    accounts = await _accounts(games, named, odd_rows)
    if odd_rows and not skip_bad_rows:
        raise OddRows(first_few(odd_rows, 10))
    stored = await _drop_stored(db, guild_id, games, accounts, doubts)
    if games and (undated := [game.row for game in stored if game.played_on is None]):
        doubts.append(
            f"{rows_named(undated)}: no date, and the same as a game already stored, so left out. "
            "If it was played again, give it a date."
        )

    # An export is already in rating order. A sheet may be sorted by name, or newest first.
    order = [
        (() if exported else _when(game), key) async for key, game in _with_pauses(games.items())
    ]
    order.sort(key=itemgetter(0))
    names: dict[str, LeaguePlayer | None] = {}
    ordered = {}
    async for _, key in _with_pauses(order):
        ordered[key] = games[key]
        names |= {name: named(name) for name in seated(games[key]) if not _is_unnamed(name)}
    guests = sorted((name for name, player in names.items() if player is None), key=str.casefold)
    if guests:
        taken = [player.name for player in by_name.values()]
        doubts += await asyncio.to_thread(similar_names, guests, taken)
    known = {name: player for name, player in names.items() if player}
    roster, new = await players.roster(db, guild_id), set(guests)
    return SheetComparison(
        season=(await seasons.seasons(db, guild_id))[-1],
        games=ordered,
        already_stored=len(stored),
        known=known,
        members=[name for name, player in known.items() if roster[player.id].user_id],
        guests=guests,
        repairs=sheet.repairs,
        doubts=doubts,
        byes=sheet.byes,
        odd_rows=odd_rows,
        unread_columns=sheet.unread_columns,
        new_pairs=[pair for pair in sheet.pairs if all(name in new for name in pair[1:])],
    )


def seated(game: SheetGame) -> tuple[str, str, str, str]:
    """A game's names in seat order, partners opposite each other."""
    (north, south), (east, west) = game.sides
    return north, east, south, west


@lru_cache(MAX_PLAYERS)
def _is_unnamed(name: str) -> bool:
    return name_key(name) == UNNAMED_KEY


async def _with_pauses(items: Iterable[_T]) -> AsyncIterator[_T]:
    """The items, with regular pauses in which other people's moves are served."""
    for index, item in enumerate(items):
        if not index % PAGE:
            await asyncio.sleep(0)
        yield item


def _when(game: SheetGame) -> tuple[int, ...]:
    number = re.fullmatch("[0-9]{1,9}", game.round or "")
    return (game.played_on or date.max).toordinal(), int(number[0]) if number else 0


async def _accounts(
    games: dict[str, SheetGame], named: Callable[[str], LeaguePlayer | None], odd_rows: list[str]
) -> dict[str, Account]:
    """What each row says, for the games whose players the league all knows.

    A game that seats one person twice is moved from `games` to `odd_rows`.
    """
    accounts, impossible = {}, []
    async for key, game in _with_pauses(games.items()):
        names = [name for name in seated(game) if not _is_unnamed(name)]
        found = {name: p.linked_to or p.id for name in names if (p := named(name))}
        ids = list(found.values())
        if len(set(ids)) < len(ids):
            twice = " and ".join(quoted(name) for name in found if ids.count(found[name]) > 1)
            odd_rows.append(
                f"Row {game.row}: {twice} are linked as one person, who cannot sit twice."
            )
            impossible.append(key)
        elif len(ids) == len(names):
            seats = [found.get(name) for name in seated(game)]
            accounts[key] = account_of(seats, game.score, game.played_on, game.round)
    for key in impossible:
        del games[key]
    return accounts


async def _drop_stored(
    db: Reader,
    guild_id: int,
    games: dict[str, SheetGame],
    accounts: Mapping[str, Account],
    doubts: list[str],
) -> list[SheetGame]:
    """Take out and return the games that the league has, by their key or by all that they say."""
    people: dict[PlayerId | None, PlayerId | None] = {}
    people.update((await players.links(db, guild_id)).items())
    # A league may hold a player called Guest, whom a sheet cannot tell from an unnamed one.
    if namesake := await players.find(db, guild_id, Entrant(UNNAMED_GUEST)):
        people[namesake.id] = None
    zone = await zone_of(db, guild_id)
    sought = {row.players async for row in _with_pauses(accounts.values())}
    # Two games that are alike may be in two files of one export, where only their keys differ.
    keyed = all((game.game_id or "").startswith(EXPORTED) for game in games.values())
    stored, others = [], StoredGames()
    async for result in _results_to_compare(db, guild_id):
        seats, score, voided = result.entry
        told = account_of([people.get(seat, seat) for seat in seats], score, None, result.round)
        if game := games.pop(result.sheet_key, None):
            stored.append(game)
            row = accounts.get(result.sheet_key, told)
            if voided or (row.players, row.score) != (told.players, told.score):
                doubts.append(_differs(game, result))
        elif told.players in sought and not voided and not (keyed and result.played_at is None):
            others.add(result.id, told, possible_days(result, zone))
    for exactly in (True, False):
        async for key, row in _with_pauses(accounts.items()):
            if key in games and others.take(row, exactly=exactly):
                stored.append(games.pop(key))
    async for key, row in _with_pauses(accounts.items()):
        if key not in games:
            continue
        if other := others.with_another_score(row):
            doubts.append(
                f"Row {games[key].row} is game {other} with another score, and would count as "
                "well. If the score was wrong, use /league correct instead."
            )
        elif other := others.with_another_day(row):
            doubts.append(
                f"Row {games[key].row} has the players and score of game {other}, but not its "
                "date, and would count as well. If they are one game, take the row out."
            )
    return stored


async def _results_to_compare(db: Reader, guild_id: int) -> AsyncIterator[LeagueResult]:
    """Every ranked result but those of an import that was undone, which may be imported again."""
    undone = [sheet.games for sheet in await imports.of_server(db, guild_id) if sheet.undone]
    async for page in results.ranked_pages(db, guild_id, ALL_TIME):
        for result in page:
            if not (result.entry.voided and any(result.id in games for games in undone)):
                yield result


def _differs(game: SheetGame, result: LeagueResult) -> str:
    state = "is void" if result.entry.voided else "now has other players or another score"
    return f"Row {game.row} is game {result.id}, which {state}. Only /league correct changes it."
