"""What a score sheet would add to a league, and what the organiser should look at first."""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from operator import itemgetter
from typing import TypeAlias, TypeVar

from bot.league.days import day_of
from bot.league.exporting import EXPORTED
from euchre.league.sheets import Sheet, SheetGame, name_key, similar_names
from euchre.league.sheets.sheet import quoted, rows_named
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from euchre.seats import Score
from storage.database import Reader
from storage.league import players, results, seasons
from storage.league.model import LeaguePlayer, LeagueResult, Season

_T = TypeVar("_T")

# Who played whom, and when, whichever way round a sheet has them.
_Meeting: TypeAlias = tuple[date | None, str, tuple[PlayerId, ...]]
_EXPORTED_KEY = re.compile(EXPORTED + r"([0-9a-f]{24}-[0-9]{1,6})")


@dataclass(frozen=True, slots=True)
class Comparison:
    """`games` are those that the league lacks, by key, in the order in which they will be rated."""

    season: Season
    games: dict[str, SheetGame]
    already_stored: int
    known: dict[str, LeaguePlayer]  # by the sheet's spelling
    guests: list[str]  # the names that nobody in the league has
    repairs: Sequence[str]
    doubts: Sequence[str]
    byes: int


async def compare(db: Reader, guild_id: int, sheet: Sheet) -> Comparison:
    """Hold a sheet against every result that the server has. Nothing is stored."""
    by_name = await players.by_name_key(db, guild_id)
    named = cache(lambda name: by_name.get(name_key(name)))
    games: dict[str, SheetGame] = {}
    exported = False
    async for game in _unhurried(sheet.games):
        mark = _EXPORTED_KEY.fullmatch(game.game_id or "")
        exported |= bool(mark)
        games[mark[1] if mark and mark[1] not in games else game.key] = game

    doubts = list(sheet.doubts)
    lineups = await _lineups(games, named)
    stored = await _drop_stored(db, guild_id, games, lineups, doubts)
    if games and (undated := [game.row for game in stored if game.played_on is None]):
        doubts.append(
            f"{rows_named(undated)}: no date, and the same as a game already stored, so left out. "
            "If it was played again, give it a date."
        )

    # An export is already in rating order. A sheet may be sorted by name, or newest first.
    order = [
        (() if exported else _when(game), key) async for key, game in _unhurried(games.items())
    ]
    order.sort(key=itemgetter(0))
    names: dict[str, LeaguePlayer | None] = {}
    ordered = {}
    async for _, key in _unhurried(order):
        ordered[key] = games[key]
        names |= {name: named(name) for name in seated(games[key])}
    guests = sorted((name for name, player in names.items() if player is None), key=str.casefold)
    if guests:
        taken = [player.name for player in by_name.values()]
        doubts += await asyncio.to_thread(similar_names, guests, taken)
    return Comparison(
        season=(await seasons.seasons(db, guild_id))[-1],
        games=ordered,
        already_stored=len(sheet.games) - len(games),
        known={name: player for name, player in names.items() if player},
        guests=guests,
        repairs=sheet.repairs,
        doubts=doubts,
        byes=sheet.byes,
    )


def seated(game: SheetGame) -> tuple[str, str, str, str]:
    """A game's names in seat order, partners opposite each other."""
    (north, south), (east, west) = game.sides
    return north, east, south, west


async def _unhurried(items: Iterable[_T]) -> AsyncIterator[_T]:
    """The items, with regular pauses in which other people's moves are served."""
    for index, item in enumerate(items):
        if not index % results.PAGE:
            await asyncio.sleep(0)
        yield item


def _when(game: SheetGame) -> tuple[int, ...]:
    number = re.fullmatch("[0-9]{1,9}", game.round or "")
    return (game.played_on or date.max).toordinal(), int(number[0]) if number else 0


def in_one_order(seats: Sequence[PlayerId], score: Score) -> tuple[tuple[PlayerId, ...], Score]:
    """A game's players and score, the same whoever is named first."""
    first, second = sorted(seats[::2]), sorted(seats[1::2])
    if first < second:
        return (*first, *second), score
    return (*second, *first), (score[1], score[0])


async def _lineups(
    games: Mapping[str, SheetGame], named: Callable[[str], LeaguePlayer | None]
) -> dict[str, tuple[_Meeting, Score]]:
    """For each game whose players the league all knows, who they are and what they scored."""
    lineups = {}
    async for key, game in _unhurried(games.items()):
        found = {name: p.linked_to or p.id for name in seated(game) if (p := named(name))}
        ids = list(found.values())
        if len(set(ids)) < len(ids):
            twice = " and ".join(quoted(name) for name in found if ids.count(found[name]) > 1)
            raise Refusal(
                f"Row {game.row}: {twice} are linked as one person, who cannot sit twice."
            )
        if len(ids) == 4:
            lineup, score = in_one_order(ids, game.score)
            lineups[key] = (game.played_on, name_key(game.round or ""), lineup), score
    return lineups


async def _drop_stored(
    db: Reader,
    guild_id: int,
    games: dict[str, SheetGame],
    lineups: Mapping[str, tuple[_Meeting, Score]],
    doubts: list[str],
) -> list[SheetGame]:
    """Take out and return the games that the league has, by their key or by all that they say."""
    links = await players.links(db, guild_id)
    sought = {meeting async for meeting, _ in _unhurried(lineups.values())}
    # Games that no row has the key of, though one tells of the same meeting: ids by score.
    namesakes: defaultdict[_Meeting, dict[Score, list[int]]] = defaultdict(dict)
    stored = []
    for season in await seasons.seasons(db, guild_id):
        async for page in results.ranked_pages(db, guild_id, season.number):
            for result in page:
                seats, score, voided = result.entry
                lineup, score = in_one_order([links.get(s, s) for s in seats if s], score)
                meeting = day_of(result.played_at), name_key(result.round or ""), lineup
                if game := games.pop(result.sheet_key, None):
                    stored.append(game)
                    told = lineups.get(result.sheet_key)
                    if voided or (told and (told[0][2], told[1]) != (lineup, score)):
                        doubts.append(_differs(game, result))
                elif meeting in sought and not voided:
                    namesakes[meeting].setdefault(score, []).append(result.id)
    unmatched = []
    async for key, (meeting, score) in _unhurried(lineups.items()):
        if key in games and meeting in namesakes:
            if twins := namesakes[meeting].get(score):
                twins.pop()
                stored.append(games.pop(key))
            else:
                unmatched.append((games[key].row, namesakes[meeting]))
    async for row, others in _unhurried(unmatched):
        if other := next((ids[0] for ids in others.values() if ids), None):
            doubts.append(
                f"Row {row} is game {other} with another score, and would count as well. "
                "If the score was wrong, use /league correct instead."
            )
    return stored


def _differs(game: SheetGame, result: LeagueResult) -> str:
    state = "is void" if result.entry.voided else "now has other players or another score"
    return f"Row {game.row} is game {result.id}, which {state}. Only /league correct changes it."
