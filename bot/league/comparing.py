"""What a score sheet would add to a league, and what the organiser should look at first."""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from itertools import count
from operator import itemgetter
from typing import TypeVar

from bot.league.days import possible_days, zone_of
from bot.league.exporting import EXPORTED, NO_POINTS
from bot.league.model import ALL_TIME, LeaguePlayer, LeagueResult, Season, SheetImport
from bot.league.new_totals import Named, NewNight, new_totals
from bot.league.nights import season_nights
from bot.league.repeats import Account, StoredGames, Undated, account_of, fingerprint_of
from bot.league.seasons import season_to_add_to
from euchre.league.sheets import Sheet, SheetGame, name_key, similar_names
from euchre.league.sheets.cells import person_in
from euchre.league.sheets.limits import MAX_PLAYERS
from euchre.league.sheets.questions import Answered, Answers, Choice, Question
from euchre.league.sheets.sheet import UNNAMED_KEY, first_few, quoted, rows_named
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from storage.db.database import Reader
from storage.league import imports, players, results
from storage.league.order import PAGE

_T = TypeVar("_T")

_EXPORTED_KEY = re.compile(EXPORTED + r"([0-9a-f]{24}-[0-9]{1,6})" + f"(?:{NO_POINTS})?")
_REPEATS = (
    Choice("same", "The same games: leave them out"),
    Choice("new", "Played again: store them"),
)


class OddRows(Refusal):
    """A sheet has rows that cannot be stored, and nobody has said to go on without them."""


@dataclass(frozen=True, slots=True)
class SheetComparison:
    """`games` are those that the league lacks, by key, in the order in which they will be rated."""

    season: Season
    games: dict[str, SheetGame]
    already_stored: int
    nights: Sequence[NewNight]
    totals_stored: int  # already
    known: dict[str, LeaguePlayer]  # by the sheet's spelling
    members: list[str]  # those of the known names that count for a member
    guests: list[str]  # the names that nobody in the league has
    repairs: Sequence[str]
    doubts: Sequence[str]
    byes: int
    odd_rows: Sequence[str]
    unread_columns: Sequence[str]
    new_pairs: list[tuple[str, str, str]]  # cells that may be teams' names, and their guests
    answered: Sequence[Answered]
    changeable: Sequence[Question]  # those that are answered, then one for each other column

    @property
    def totals(self) -> int:
        """How many totals are new."""
        return sum(len(night.totals) for night in self.nights)


async def compare(
    db: Reader,
    guild_id: int,
    sheet: Sheet,
    season: int | str | None = None,
    given: Mapping[str, str] | None = None,
    *,
    skip_bad_rows: bool = False,
) -> SheetComparison:
    """Compare a sheet with every result that the server has. Nothing is stored.

    Raises `Unanswered` for a question whose answer is not `given`.
    """
    into, answers = await season_to_add_to(db, guild_id, season), Answers(given or {})
    by_name, people = await _who_is_who(db, guild_id)
    named = cache(lambda name: by_name.get(name_key(name)))
    games: dict[str, SheetGame] = {}
    exported = False
    async for game in _with_pauses(sheet.games):
        mark = _EXPORTED_KEY.fullmatch(game.game_id or "")
        exported |= bool(mark)
        games[mark[1] if mark and mark[1] not in games else game.key] = game

    doubts, odd_rows = list(sheet.doubts), list(sheet.odd_rows)
    accounts = await _accounts(games, named, people, odd_rows)
    held = await season_nights(db, guild_id, ALL_TIME) if sheet.nights else []
    nights, totals_stored = await asyncio.to_thread(
        new_totals, sheet.nights, held, into.number, named, answers, odd_rows
    )
    if odd_rows and not skip_bad_rows:
        raise OddRows(first_few(odd_rows, 10))
    stored = await _drop_stored(db, guild_id, into, games, accounts, people, answers, doubts)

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
    names |= {total.name: named(total.name) for night in nights for total in night.totals}
    guests = sorted((name for name, player in names.items() if player is None), key=str.casefold)
    if guests:
        taken = [player.name for player in by_name.values()]
        doubts += await asyncio.to_thread(similar_names, guests, taken)
    known = {name: player for name, player in names.items() if player}
    roster, new = await players.roster(db, guild_id), set(guests)
    answered = *sheet.answered, *answers.used.values()
    changeable = {each.question.key: each.question for each in answered}
    changeable |= {column.key: column for column in sheet.columns if column.key not in changeable}
    return SheetComparison(
        season=into,
        games=ordered,
        already_stored=stored,
        nights=nights,
        totals_stored=totals_stored,
        known=known,
        members=[name for name, player in known.items() if roster[player.id].user_id],
        guests=guests,
        repairs=sheet.repairs,
        doubts=doubts,
        byes=sheet.byes,
        odd_rows=odd_rows,
        unread_columns=sheet.unread_columns,
        new_pairs=[pair for pair in sheet.pairs if all(name in new for name in pair[1:])],
        answered=answered,
        changeable=list(changeable.values()),
    )


async def _who_is_who(
    db: Reader, guild_id: int
) -> tuple[dict[str, LeaguePlayer], dict[PlayerId | None, PlayerId | None]]:
    """Who answers to each name, and whom a sheet would name in the seat of each stored player.

    A league may hold a guest called `Sub` or `Bob*`, whom a sheet gives as unnamed or as Bob.
    """
    by_name = await players.by_name_key(db, guild_id)
    people: dict[PlayerId | None, PlayerId | None] = {}
    people.update((await players.links(db, guild_id)).items())
    for key, player in list(by_name.items()):
        plain = key if player.user_id else name_key(person_in(key))
        if plain == UNNAMED_KEY:
            people[player.id] = None
        elif plain != key:
            same = by_name.setdefault(plain, player)
            people[player.id] = same.linked_to or same.id
    return by_name, people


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
    return (game.played_on or date.max).toordinal(), int(number[0]) if number else 0, game.row


async def _accounts(
    games: dict[str, SheetGame],
    named: Named,
    people: Mapping[PlayerId | None, PlayerId | None],
    odd_rows: list[str],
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
            seats = [people.get(seat, seat) for seat in map(found.get, seated(game))]
            accounts[key] = account_of(seats, game.score, game.played_on, game.round)
    for key in impossible:
        del games[key]
    return accounts


async def _drop_stored(
    db: Reader,
    guild_id: int,
    season: Season,
    games: dict[str, SheetGame],
    accounts: Mapping[str, Account],
    people: Mapping[PlayerId | None, PlayerId | None],
    answers: Answers,
    doubts: list[str],
) -> int:
    """Take out and count the games that the league has, by their key or by all that they say."""
    if not games:
        return 0
    zone, keys = await zone_of(db, guild_id), list(games)
    sought = {row.players async for row in _with_pauses(accounts.values())}
    # Two games that are alike may be in two files of one export, where only their keys differ.
    keyed = all((game.game_id or "").startswith(EXPORTED) for game in games.values())
    matches: dict[str, int] = {}
    others, undated, undated_keys, differences = StoredGames(), Undated(), set(), {}
    async for result, source in _results_to_compare(db, guild_id):
        seats, score, voided = result.entry
        round = None if result.night_id else result.round  # a sheet may number them its own way
        told = account_of([people.get(seat, seat) for seat in seats], score, None, round)
        if result.played_at is None and result.played_on is None and not keyed:
            undated_keys.add(result.sheet_key)
            # A week's number is as good as a date, but only within its season.
            if not (told.week and source and source.season == season.number):
                undated.add(source.number if source else 0, result.id, result.sheet_key)
        if game := games.get(result.sheet_key):
            matches[result.sheet_key] = result.id
            row = accounts.get(result.sheet_key, told)
            if voided or (row.players, row.score) != (told.players, told.score):
                differences[result.sheet_key] = _differs(game, result)
        elif told.players in sought and not voided and not (keyed and result.played_at is None):
            others.add(result.id, told, possible_days(result, zone))
    for exactly in (True, False):
        async for key, row in _with_pauses(accounts.items()):
            if key not in matches and (other := others.take(row, exactly=exactly)):
                matches[key] = other
    unsure = await asyncio.to_thread(undated.unsure, matches, keys)
    if unsure and answers.to(_repeats_question([games[key] for key in unsure])) == "new":
        numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
        async for key in _with_pauses(unsure):
            del matches[key]
            mark = fingerprint_of(key)
            numbered = (f"{mark}-{number}" for number in numbers[mark])
            free = next(k for k in numbered if k not in undated_keys and k not in games)
            games[free] = games.pop(key)
    async for key in _with_pauses(matches):
        del games[key]
    doubts += (sentence for key, sentence in differences.items() if key in matches)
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
    return len(matches)


def _repeats_question(games: Sequence[SheetGame]) -> Question:
    rows = rows_named({game.row for game in games})
    text = (
        f"{rows}: no date, and the players and score of a game from an earlier sheet. "
        "Are these the same games, or were they played again?"
    )
    return Question("repeats", text, _REPEATS)


async def _results_to_compare(
    db: Reader, guild_id: int
) -> AsyncIterator[tuple[LeagueResult, SheetImport | None]]:
    """Every ranked result with its import, but for undone ones, which may be imported again."""
    sheets = [sheet for sheet in await imports.of_server(db, guild_id) if sheet.games]
    source = None
    async for page in results.ranked_pages(db, guild_id, ALL_TIME):
        for result in page:
            if not (source and result.id in source.games):
                source = next((sheet for sheet in sheets if result.id in sheet.games), None)
            if not (result.entry.voided and source and source.undone):
                yield result, source


def _differs(game: SheetGame, result: LeagueResult) -> str:
    state = "is void" if result.entry.voided else "now has other players or another score"
    return f"Row {game.row} is game {result.id}, which {state}. Only /league correct changes it."
