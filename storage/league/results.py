"""Finished games: the one source of every standing, rating and statistic."""

import json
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
from euchre.seats import Score, Seat
from storage.core.preferences import server_settings
from storage.db.database import Reader, SqlRow, Transaction
from storage.db.rows import from_row, insert_rows, to_row
from storage.league import order, players, seasons
from storage.league.order import COUNTED, MOMENT, OF_SEASON, PAGE, VISIBLE, DatedGame

_ENTRY = "seats, score"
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
    round: str | None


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
    plays = tuple(play_of(table.game, seat) for seat in table.variant.seats)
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
    return _length(rules) != _length(usual)


def _length(rules: HouseRules) -> tuple[int, int, bool]:
    return rules.points, rules.hands, rules.in_force.win_by_two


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
    results: Sequence[LeagueResult],
) -> None:
    """Store new results, at consecutive positions."""
    rows = (
        _row(result) | {"guild_id": guild_id, "season": season, "position": position}
        for position, result in enumerate(results, first_position)
    )
    await insert_rows(tx, "league_results", *rows)
    await _add_participants(tx, guild_id, results)


async def update(tx: Transaction, guild_id: int, result: LeagueResult) -> int:
    """Store a result's new entry, loners, date and standing. Returns its season."""
    row, changing = _row(result), ("seats", "score", "voided", "ranked", "loners")
    [(season,)] = await tx.fetch(
        "UPDATE league_results SET seats = $3, score = $4, voided = $5, ranked = $6, loners = $7,"
        " played_at = $8, played_on = $9 WHERE guild_id = $1 AND id = $2 RETURNING season",
        *(guild_id, result.id),
        *(row[name] for name in (*changing, "played_at", "played_on")),
    )
    await tx.execute("DELETE FROM league_participants WHERE result_id = $1", result.id)
    await _add_participants(tx, guild_id, [result])
    return int(season)


async def _add_participants(
    tx: Transaction, guild_id: int, results: Iterable[LeagueResult]
) -> None:
    await tx.execute_many(
        "INSERT INTO league_participants (result_id, seat, guild_id, player)"
        " VALUES ($1, $2, $3, $4)",
        [
            (result.id, seat, guild_id, player)
            for result in results
            for seat, player in enumerate(result.entry.seats)
            if player
        ],
    )


def _row(result: LeagueResult) -> dict[str, object]:
    seats, score, voided = result.entry
    row = to_row(
        result,
        players=len(seats),
        seats=json.dumps(seats),
        score=json.dumps(score),
        voided=voided,
        loners=result.loners and "/".join(map(str, result.loners)),
        plays=result.plays and "/".join(" ".join(map(str, play)) for play in result.plays),
        played_on=result.played_on and (result.played_on - _FIRST_DAY).days,
    )
    del row["entry"]
    return row


def _results(rows: Sequence[SqlRow]) -> list[LeagueResult]:
    return [_result(row, *entry) for row, entry in zip(rows, _entries(rows), strict=True)]


def _entries(rows: Iterable[SqlRow]) -> list[tuple[tuple[PlayerId | None, ...], Score]]:
    """The seats and score that each row begins with. Decoding all at once is far quicker."""
    decoded = json.loads(f"[{','.join([f'[{row[0]},{row[1]}]' for row in rows])}]")
    return [(tuple(seats), tuple(score)) for seats, score in decoded]


def _result(row: SqlRow, seats: tuple[PlayerId | None, ...], score: Score) -> LeagueResult:
    loners, plays, day = row["loners"], row["plays"], row["played_on"]
    return from_row(
        LeagueResult,
        row,
        entry=Entry(seats, score, bool(row["voided"])),
        loners=loners and tuple(map(int, loners.split("/"))),
        plays=plays and tuple(HandCounts(*map(int, play.split())) for play in plays.split("/")),
        played_on=None if day is None else _FIRST_DAY + timedelta(day),
    )


async def get(db: Reader, guild_id: int, result_id: int) -> LeagueResult | None:
    rows = await db.fetch(f"SELECT {_RESULT} {VISIBLE} AND id = $2", guild_id, result_id)
    return _results(rows)[0] if rows else None


async def any_ranked(db: Reader, guild_id: int, season: int) -> bool:
    """Whether the season has a ranked game, void or not."""
    return bool(await db.fetch(f"SELECT 1 {OF_SEASON} AND ranked = 1 LIMIT 1", guild_id, season))


async def scores_of(
    db: Reader, guild_id: int, games: Sequence[DatedGame], size: int = PAGE
) -> AsyncIterator[list[tuple[Sequence[PlayerId | None], Score, bool]]]:
    """The seats and score of each of these games, and whether it was of an odd length."""
    async for rows in order.as_played(db, f"{_ENTRY}, odd_length", guild_id, games, size):
        yield [(*entry, bool(row[2])) for row, entry in zip(rows, _entries(rows), strict=True)]


async def rated_pages(
    db: Reader, guild_id: int, season: int, size: int
) -> AsyncIterator[list[LeagueResult]]:
    """A season's results that count, for this number of players, in rating order."""
    games = await order.rating_order(db, guild_id, season)
    async for rows in order.as_played(db, f"{_RESULT}, players", guild_id, games):
        yield _results([row for row in rows if row["players"] == size])


async def ranked_pages(db: Reader, guild_id: int, season: int) -> AsyncIterator[list[LeagueResult]]:
    """A season's ranked four-handed results, void ones included, as they were entered."""
    async for rows in order.as_entered(db, f"{_RESULT}, players", guild_id, season):
        yield _results([row for row in rows if row["ranked"] and row["players"] == 4])


async def entered_pages(
    db: Reader, guild_id: int, season: int
) -> AsyncIterator[list[tuple[int, LeagueResult]]]:
    """Every result of a season, each after its position."""
    async for rows in order.as_entered(db, f"{_RESULT}, position", guild_id, season):
        yield [(row["position"], result) for row, result in zip(rows, _results(rows), strict=True)]


def _sat(ids: Iterable[PlayerId]) -> str:
    """The FROM and WHERE for the games that these players sat in, each with its `seat`."""
    listed = ", ".join(f"{player:d}" for player in ids) or "0"
    # The subquery keeps the participants' own `guild_id` out of sight.
    return (
        "FROM (SELECT result_id AS id, seat FROM league_participants"
        f" WHERE guild_id = $1 AND player IN ({listed})) sat"
        f" JOIN league_results USING (id) {order.IF_VISIBLE}"
    )


async def sizes_played(db: Reader, guild_id: int, ids: Iterable[PlayerId]) -> dict[int, int]:
    """How many games that count one player has had, by their number of players."""
    sql = f"SELECT players, COUNT(*) {_sat(ids)} AND {COUNTED} GROUP BY players"
    return dict(map(tuple, await db.fetch(sql, guild_id)))


async def sittings(
    db: Reader, guild_id: int, ids: Sequence[PlayerId], size: int
) -> Iterator[Sittings]:
    """Every season's games of one size that count for one player, a page at a time."""
    sql = f"SELECT {_ENTRY}, seat, loners, plays {_sat(ids)} AND {COUNTED} AND players = $2"
    rows = await db.fetch(sql, guild_id, size)
    return (_sittings(rows[at : at + PAGE]) for at in range(0, len(rows), PAGE))


def _sittings(rows: Sequence[SqlRow]) -> Sittings:
    games: list[tuple[Sequence[PlayerId | None], Seat, Score]] = []
    counts, sheet_loners = [], 0
    for (_, _, seat, loners, plays), (seats, score) in zip(rows, _entries(rows), strict=True):
        games.append((seats, seat, score))
        if plays:
            counts.append(map(int, plays.split("/")[seat].split()))
        elif loners:
            sheet_loners += int(loners.split("/")[seat])
    return Sittings(games, total(counts), sheet_loners)


async def outlines(
    db: Reader, guild_id: int, ids: Iterable[PlayerId]
) -> list[tuple[int, float | None, Seat, Entry, str | None]]:
    """One player's games as entered: id, time, their seat, entry and any computers' level."""
    rows = await db.fetch(
        f"SELECT {_ENTRY}, voided, id, {MOMENT}, seat,"
        " (SELECT level FROM tables WHERE tables.id = league_results.id)"
        f" {_sat(ids)} ORDER BY position",
        guild_id,
    )
    return [
        (game, moment, seat, Entry(*entry, bool(voided)), level)
        for (_, _, voided, game, moment, seat, level), entry in zip(
            rows, _entries(rows), strict=True
        )
    ]


async def count_of(db: Reader, guild_id: int, ids: Iterable[PlayerId]) -> int:
    """How many games of any kind one player, known by these ids, has sat in."""
    [(games,)] = await db.fetch(f"SELECT COUNT(*) {_sat(ids)}", guild_id)
    return int(games)


async def latest_of(
    db: Reader, guild_id: int, ids: Iterable[PlayerId], *, skip: int, limit: int
) -> list[LeagueResult]:
    """Some of one player's games of any kind, the last played first."""
    rows = await db.fetch(
        f"SELECT {_RESULT} {_sat(ids)}"
        f" ORDER BY COALESCE({MOMENT}, MAX({MOMENT}) OVER (ORDER BY position), 0) DESC,"
        " position DESC LIMIT $2 OFFSET $3",
        *(guild_id, limit, skip),
    )
    return _results(rows)


async def meeting(
    db: Reader, guild_id: int, ids: Iterable[PlayerId], others: Iterable[PlayerId]
) -> int | None:
    """A game in which two players both sat, even a void one."""
    sql = f"SELECT MIN(id) {_sat(ids)} AND id IN (SELECT id {_sat(others)})"
    rows = await db.fetch(sql, guild_id)
    first: int | None = rows[0][0]
    return first


async def same_round(
    db: Reader, guild_id: int, ids: Iterable[PlayerId], others: Iterable[PlayerId]
) -> int | None:
    """A game of one player's at a night, in a round in which the other played too."""
    counts = "AND voided = 0 AND night_id IS NOT NULL"
    rows = await db.fetch(
        f"SELECT MIN(id) {_sat(ids)} {counts}"
        f" AND (night_id, round) IN (SELECT night_id, round {_sat(others)} {counts})",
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
            result.round,
        )
        for result in _results(rows)
    ]


async def night_began(db: Reader, night_id: int) -> float | None:
    """When a night's first game ended, which gives all its games their date."""
    sql = "SELECT MIN(played_at) FROM league_results WHERE night_id = $1 AND voided = 0"
    began: float | None = (await db.fetch(sql, night_id))[0][0]
    return began


async def season_seatings(
    db: Reader, guild_id: int, user_ids: Iterable[int], *, except_night: int | None = None
) -> list[tuple[int, ...]]:
    """Who sat where in these members' ranked four-handed games of this season, oldest first.

    Seats are clockwise and hold user ids. A guest has a negative number of their own, and a game
    with an unnamed guest is left out.
    """
    roster, wanted = await players.roster(db, guild_id), set(user_ids)
    ids = [player for player in roster.players if roster[player].user_id in wanted]
    rows = await db.fetch(
        f"SELECT seats, position, night_id {_sat(ids)}"
        f" AND {COUNTED} AND players = 4 AND league_results.season = leagues.season",
        guild_id,
    )
    games = {
        position: json.loads(seats)
        for seats, position, night_id in rows
        if except_night is None or night_id != except_night
    }
    members = {player: roster[player].user_id for player in roster.players}
    named = (games[at] for at in sorted(games) if all(games[at]))
    return [tuple(members.get(seat) or -seat for seat in seats) for seats in named]
