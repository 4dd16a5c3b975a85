"""Finished games: the one source of every standing, rating and statistic."""

import secrets
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.league.model import Entrant, Entry, LeaguePlayer, LeagueResult
from bot.tables.model import Sitter, Table
from euchre.house_rules import HouseRules
from euchre.league.play import HandCounts, play_of, total
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from euchre.seats import SEATS, Score, Seat
from storage.core.preferences import server_settings
from storage.db.database import Reader, SqlRow, Transaction
from storage.league import order, players, seasons
from storage.league.order import COUNTED, MOMENT, OF_SEASON, PAGE, VISIBLE, DatedGame

_SEATS = ("north", "east", "south", "west")
_ENTRY = "north, east, south, west, north_south, east_west"
_RESULT = (
    f"{_ENTRY}, voided, id, sheet_key, ranked, played_at, round, night_id, loners, plays,"
    " played_on, odd_length"
)
_FIRST_DAY = date(1970, 1, 1)


class NightGame(NamedTuple):
    """A game of a league night, by seat. A computer's seat is None."""

    id: int
    players: tuple[LeaguePlayer | None, ...]
    score: Score
    loners: tuple[int, ...]  # made


class Sittings(NamedTuple):
    """Some of one player's games, and what they add up to."""

    games: list[tuple[Sequence[PlayerId | None], Seat, Score]]  # all seats, their own, the score
    play: HandCounts  # of those that the bot dealt
    sheet_loners: int  # made in the others


async def record_table(tx: Transaction, table: Table) -> None:
    """Keep a finished table's result in its server's league, for whoever began in each seat."""
    if (guild_id := table.guild_id) is None:
        return
    season = await seasons.lock(tx, guild_id)
    seats = [await _enrol(tx, guild_id, sitter) if sitter else None for sitter in table.starters]
    plays = tuple(play_of(table.game, seat) for seat in SEATS)
    result = LeagueResult(
        table.id,
        Entry(tuple(seats), table.game.score),
        new_sheet_key(),
        ranked=table.ranked,
        played_at=table.closed_at,
        round=await _round_of(tx, table.match_id) if table.night_id else None,
        night_id=table.night_id,
        loners=tuple(play.loners_made for play in plays),
        plays=plays,
        odd_length=not table.arranged and await _is_unusual(tx, guild_id, table.rules),
    )
    await insert(tx, guild_id, season, await new_positions(tx, guild_id, 1), [result])


async def _round_of(db: Reader, match_id: int | None) -> str | None:
    rows = await db.fetch("SELECT round FROM matches WHERE id = $1", match_id)
    return str(rows[0][0]) if rows else None


async def _is_unusual(db: Reader, guild_id: int, rules: HouseRules) -> bool:
    """Whether a game under these rules is longer or shorter than the server's."""
    try:
        usual = (await server_settings(db, guild_id)).rules
    except Refusal:  # a newer release's settings must not keep a game from ending
        return False
    return (rules.points, rules.hands) != (usual.points, usual.hands)


async def _enrol(tx: Transaction, guild_id: int, sitter: Sitter) -> PlayerId:
    if sitter.user_id > 0:
        return (await players.enrol(tx, guild_id, Entrant(sitter.name, sitter.user_id))).id
    # They had themselves erased while the game went on.
    player = LeaguePlayer(await players.new_ids(tx, guild_id, 1), "")
    await players.insert(tx, guild_id, [player])
    await players.make_anonymous(tx, guild_id, player)
    return player.id


def new_sheet_key() -> str:
    """A key, shaped like a score sheet's, for a game that came from no sheet."""
    return f"{secrets.token_hex(12)}-1"


async def new_positions(tx: Transaction, guild_id: int, number: int) -> int:
    """The first of so many places at the end of the server's results."""
    [(last,)] = await tx.fetch(
        "UPDATE leagues SET last_position = last_position + $2 WHERE guild_id = $1"
        " RETURNING last_position",
        guild_id,
        number,
    )
    return int(last) - number + 1


async def insert(
    tx: Transaction,
    guild_id: int,
    season: int,
    first_position: int,
    results: Iterable[LeagueResult],
) -> None:
    await tx.execute_many(
        f"INSERT INTO league_results (guild_id, season, position, {_RESULT})"
        f" VALUES ({', '.join(f'${number}' for number in range(1, 21))})",
        [
            (guild_id, season, position, *_row(result))
            for position, result in enumerate(results, first_position)
        ],
    )


def _row(result: LeagueResult) -> tuple[object, ...]:
    seats, score, voided = result.entry
    return (
        *(*seats, *score, int(voided), result.id, result.sheet_key, int(result.ranked)),
        *(result.played_at, result.round, result.night_id),
        result.loners and "/".join(map(str, result.loners)),
        result.plays and "/".join(" ".join(map(str, play)) for play in result.plays),
        result.played_on and (result.played_on - _FIRST_DAY).days,
        int(result.odd_length),
    )


def _result(row: SqlRow) -> LeagueResult:
    return LeagueResult(
        row["id"],
        Entry(tuple(row[:4]), (row[4], row[5]), bool(row["voided"])),
        row["sheet_key"],
        bool(row["ranked"]),
        row["played_at"],
        row["round"],
        row["night_id"],
        row["loners"] and tuple(map(int, row["loners"].split("/"))),
        row["plays"]
        and tuple(HandCounts(*map(int, play.split())) for play in row["plays"].split("/")),
        None if row["played_on"] is None else _FIRST_DAY + timedelta(row["played_on"]),
        bool(row["odd_length"]),
    )


async def get(db: Reader, guild_id: int, result_id: int) -> LeagueResult | None:
    rows = await db.fetch(f"SELECT {_RESULT} {VISIBLE} AND id = $2", guild_id, result_id)
    return _result(rows[0]) if rows else None


async def any_ranked(db: Reader, guild_id: int, season: int) -> bool:
    """Whether the season has a ranked game, void or not."""
    return bool(await db.fetch(f"SELECT 1 {OF_SEASON} AND ranked = 1 LIMIT 1", guild_id, season))


async def scores_of(
    db: Reader, guild_id: int, games: Sequence[DatedGame], size: int = PAGE
) -> AsyncIterator[list[tuple[Sequence[PlayerId | None], Score, bool]]]:
    """The seats and score of each of these games, and whether it was of an odd length."""
    async for rows in order.as_played(db, f"{_ENTRY}, odd_length", guild_id, games, size):
        yield [((a, b, c, d), (us, them), bool(odd)) for a, b, c, d, us, them, odd, _ in rows]


async def rated_pages(db: Reader, guild_id: int, season: int) -> AsyncIterator[list[LeagueResult]]:
    """A season's results that count, in rating order."""
    games = await order.rating_order(db, guild_id, season)
    async for rows in order.as_played(db, _RESULT, guild_id, games):
        yield list(map(_result, rows))


async def ranked_pages(db: Reader, guild_id: int, season: int) -> AsyncIterator[list[LeagueResult]]:
    """A season's ranked results, void ones included, as they were entered."""
    async for rows in order.as_entered(db, _RESULT, guild_id, season):
        yield [_result(row) for row in rows if row["ranked"]]


async def entered_pages(
    db: Reader, guild_id: int, season: int
) -> AsyncIterator[list[tuple[int, LeagueResult]]]:
    """Every result of a season, each after its position."""
    async for rows in order.as_entered(db, f"{_RESULT}, position", guild_id, season):
        yield [(row["position"], _result(row)) for row in rows]


def _sat(columns: str, source: str, ids: Iterable[PlayerId]) -> str:
    """A query of the games that these players sat in.

    Each seat has an index of its own, and so its own SELECT, where `{seat}` is the seat's number.
    """
    listed = ", ".join(f"{player:d}" for player in ids) or "0"
    return " UNION ALL ".join(
        f"SELECT {columns.format(seat=seat)} {source} AND {column} IN ({listed})"
        for seat, column in enumerate(_SEATS)
    )


async def sittings(db: Reader, guild_id: int, ids: Sequence[PlayerId]) -> Iterator[Sittings]:
    """Every season's games that count for one player, known by these ids, a page at a time."""
    sql = _sat(f"{_ENTRY}, {{seat}}, loners, plays", f"{VISIBLE} AND {COUNTED}", ids)
    rows = await db.fetch(sql, guild_id)
    return (_sittings(rows[at : at + PAGE]) for at in range(0, len(rows), PAGE))


def _sittings(rows: Iterable[SqlRow]) -> Sittings:
    games: list[tuple[Sequence[PlayerId | None], Seat, Score]] = []
    counts, sheet_loners = [], 0
    for north, east, south, west, first, second, seat, loners, plays in rows:
        games.append(((north, east, south, west), seat, (first, second)))
        if plays:
            counts.append(map(int, plays.split("/")[seat].split()))
        elif loners:
            sheet_loners += int(loners.split("/")[seat])
    return Sittings(games, total(counts), sheet_loners)


async def count_of(db: Reader, guild_id: int, ids: Iterable[PlayerId]) -> int:
    """How many games of any kind one player, known by these ids, has sat in."""
    [(games,)] = await db.fetch(f"SELECT COUNT(*) FROM ({_sat('id', VISIBLE, ids)}) sat", guild_id)
    return int(games)


async def latest_of(
    db: Reader, guild_id: int, ids: Iterable[PlayerId], *, skip: int, limit: int
) -> list[LeagueResult]:
    """Some of one player's games of any kind, the last played first."""
    sat = _sat(f"{_RESULT}, position", VISIBLE, ids)
    rows = await db.fetch(
        f"SELECT * FROM ({sat}) sat"
        f" ORDER BY COALESCE({MOMENT}, MAX({MOMENT}) OVER (ORDER BY position), 0) DESC,"
        " position DESC LIMIT $2 OFFSET $3",
        *(guild_id, limit, skip),
    )
    return list(map(_result, rows))


async def meeting(
    db: Reader, guild_id: int, ids: Iterable[PlayerId], others: Iterable[PlayerId]
) -> int | None:
    """A game in which two players both sat, even a void one."""
    rows = await db.fetch(
        f"SELECT MIN(id) FROM ({_sat('id', VISIBLE, ids)}"
        f") sat WHERE id IN ({_sat('id', VISIBLE, others)})",
        guild_id,
    )
    first: int | None = rows[0][0]
    return first


async def message_of(db: Reader, guild_id: int, result_id: int) -> tuple[int, int | None] | None:
    """The channel in which a game was dealt, and its last message there."""
    rows = await db.fetch(
        "SELECT channel_id, message_id FROM tables WHERE guild_id = $1 AND id = $2",
        guild_id,
        result_id,
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def of_night(db: Reader, guild_id: int, night_id: int) -> list[NightGame]:
    """A night's games in the order that they ended: corrected, and without the void ones."""
    rows = await db.fetch(
        f"SELECT {_RESULT} {VISIBLE} AND night_id = $2 AND voided = 0 ORDER BY position",
        guild_id,
        night_id,
    )
    roster = await players.roster(db, guild_id)
    return [
        NightGame(
            result.id,
            tuple(None if seat is None else roster[seat] for seat in result.entry.seats),
            result.entry.score,
            result.loners or (0,) * 4,
        )
        for result in map(_result, rows)
    ]


async def season_seatings(
    db: Reader, guild_id: int, user_ids: Iterable[int], *, except_night: int | None = None
) -> list[tuple[int, ...]]:
    """Who sat where in this season's ranked games that any of these members played, oldest first.

    Seats are clockwise and hold user ids. A guest has a negative number of their own, and a game
    with an unnamed guest is left out.
    """
    roster, wanted = await players.roster(db, guild_id), set(user_ids)
    ids = [player for player in roster.players if roster[player].user_id in wanted]
    this_season = f"{VISIBLE} AND {COUNTED} AND league_results.season = leagues.season"
    rows = await db.fetch(
        _sat(f"position, night_id, {', '.join(_SEATS)}", this_season, ids), guild_id
    )
    games = {row[0]: row[2:] for row in rows if except_night is None or row[1] != except_night}
    members = {player: roster[player].user_id for player in roster.players}
    named = (games[at] for at in sorted(games) if all(games[at]))
    return [tuple(members.get(seat) or -seat for seat in seats) for seats in named]
