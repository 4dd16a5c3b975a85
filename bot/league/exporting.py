"""A season as CSV files."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from datetime import date
from itertools import count
from zoneinfo import ZoneInfo

from bot.league.days import day_of, zone_of
from bot.league.model import ALL_TIME, KnownPlayers, LeagueResult
from bot.league.standings import Standings, standings
from bot.tables.terms import HANDED
from euchre.league.nights import Night
from euchre.league.sheets import MAX_BYTES, SheetGame, write_games, write_rows
from euchre.league.sheets.sheet import UNNAMED_GUEST, quoted
from euchre.league.standings import Measure, Standing
from euchre.refusal import Refusal
from euchre.variant import variant_for
from storage.db.database import Database
from storage.league import players, results

# Marks the Game ID of an exported game, which is how an import knows it again.
EXPORTED = "game-"
NO_POINTS = "-no-points"  # ends that of a game of an odd length
# Under both the importer's limit and Discord's.
_FILE_BYTES = MAX_BYTES * 3 // 4
_GRID_CELLS = 1_000_000  # which keeps that file within Discord's limit too
_ROWS_AT_A_TIME = 50  # between pauses for other people's moves


def figures(row: Standing) -> dict[str, object]:
    """A row of the standings, as the CSV file and the command line's JSON give it."""
    tally = row.tally
    return {
        "rank": row.rank,
        "name": row.name,
        "games": tally.games,
        "wins": tally.wins,
        "losses": tally.losses,
        "ties": tally.ties,
        "points": tally.total_points,
        "points_against": tally.conceded,
        "points_a_game": round(tally.average, 2),
        "rating": round(tally.rating) if tally.games else None,
        "provisional": tally.provisional,
        "form": tally.form,
    }


def night_figures(row: Standing) -> dict[str, object]:
    """A row of the standings by night totals."""
    nights = row.tally.nights
    return {"rank": row.rank, "name": row.name, "nights": nights.attended, "total": nights.total}


def rows_of(table: Standings) -> list[dict[str, object]]:
    """The figures of each row, with its nights if those rank."""
    by_nights = table.ranking.measure is Measure.NIGHTS
    return [figures(row) | (night_figures(row) if by_nights else {}) for row in table.rows]


async def export(
    db: Database, guild_id: int, table: Standings, file_bytes: int = _FILE_BYTES
) -> AsyncIterator[tuple[str, bytes]]:
    """The standings, their games in as many files as those need, and the grid of nights.

    Each other size of game that the season has follows, with standings and games of its own.
    """
    number = table.season.number
    by_nights = await standings(db, guild_id, number, Measure.NIGHTS)
    if not (table.sizes or by_nights.rows):
        raise Refusal(f"{quoted(table.season.name)} has no games to export.")
    prefix = "all-time" if number == ALL_TIME else f"season-{number}"
    if table.rows:
        yield f"{prefix}-standings.csv", await _standings_file(table)
    async for name, data in _games_files(db, guild_id, by_nights, file_bytes):
        yield f"{prefix}-{name}.csv", data
    if by_nights.rows and len(by_nights.rows) * len(by_nights.nights) <= _GRID_CELLS:
        yield f"{prefix}-nights.csv", await asyncio.to_thread(_grid, by_nights)
    for size in table.sizes:
        if size != 4 and (other := await standings(db, guild_id, number, size=size)).rows:
            yield f"{prefix}-{HANDED[size]}-standings.csv", await _standings_file(other)
            async for name, data in _games_files(db, guild_id, other, file_bytes):
                yield f"{prefix}-{HANDED[size]}-{name}.csv", data


async def _standings_file(table: Standings) -> bytes:
    rows = rows_of(table)
    header = [name.replace("_", " ").capitalize() for name in rows[0]]
    return await asyncio.to_thread(write_rows, header, (row.values() for row in rows))


def _grid(table: Standings) -> bytes:
    """Players by nights, headed as `read_sheet` reads them."""
    best = [f"Best {table.ranking.best_nights}"] * bool(table.ranking.best_nights)
    header = ["Rank", "Name", *map(_heading, table.nights, count(1)), "Nights", "Total", *best]
    rows = []
    for rank, player, name, tally in table.rows:
        scores = [night.scores.get(player) for night in table.nights]
        points = [score and score.points for score in scores]
        total = sum(score.points for score in scores if score)
        rows.append([rank, name, *points, tally.nights.attended, total, tally.nights.total])
    return write_rows(header, (row[: len(header)] for row in rows))


def _heading(night: Night, number: int) -> object:
    day, name, _ = night.key
    return day or (name if re.fullmatch(r"(Week|Night) \d+", name or "") else f"Night {number}")


async def _games_files(
    db: Database, guild_id: int, table: Standings, file_bytes: int
) -> AsyncIterator[tuple[str, bytes]]:
    """The games that a table counts, in files named `games`, or `games-1` and so on."""
    nights = {
        game: (place, night.key.day)
        for place, night in enumerate(table.nights, 1)
        for game in night.games
    }
    roster, zone = table.roster, await zone_of(db, guild_id)

    def written(some: Sequence[LeagueResult]) -> bytes:
        if table.size != 4:
            return _by_side(some, table.size, roster, zone)
        return write_games(_sheet_game(each, roster, zone, nights.get(each.id)) for each in some)

    heading, body, part = written([]), bytearray(), 1
    async for page in results.rated_pages(db, guild_id, table.season.number, table.size):
        if {seat for result in page for seat in result.entry.seats if seat} - roster.players.keys():
            roster = await players.roster(db, guild_id)
        for at in range(0, len(page), _ROWS_AT_A_TIME):
            for line in written(page[at : at + _ROWS_AT_A_TIME]).splitlines(keepends=True)[1:]:
                if body and len(body) + len(line) > file_bytes:
                    yield (f"games-{part}", heading + body)
                    body, part = bytearray(), part + 1
                body += line
            await asyncio.sleep(0)
    if body:
        yield f"games-{part}" if part > 1 else "games", heading + body


def _by_side(
    games: Sequence[LeagueResult], size: int, roster: KnownPlayers, zone: ZoneInfo | None
) -> bytes:
    """Games that are not four-handed, a row each, with every side's names and then its score."""
    variant = variant_for(size)
    header = ["Game", "Date"]
    for side in variant.sides:
        header += [f"Side {side + 1}", f"Side {side + 1} Score"]
    rows = []
    for game in games:
        row: list[object] = [game.id, day_of(game, zone)]
        names = [roster[seat].name if seat else UNNAMED_GUEST for seat in game.entry.seats]
        for side, points in enumerate(game.entry.score):
            row += [" & ".join(names[seat] for seat in variant.seats_of(side)), points]
        rows.append(row)
    return write_rows(header, rows)


def _sheet_game(
    result: LeagueResult,
    roster: KnownPlayers,
    zone: ZoneInfo | None,
    night: tuple[int, date | None] | None,
) -> SheetGame:
    """`night` is the number and the date of the game's night, if it is in one."""
    number, day = night or (None, None)
    north, east, south, west = (
        roster[seat].name if seat else UNNAMED_GUEST for seat in result.entry.seats
    )
    loners = None
    if result.loners:
        loners = result.loners[0], result.loners[2], result.loners[1], result.loners[3]
    return SheetGame(
        row=0,
        sides=((north, south), (east, west)),
        score=result.entry.score,
        played_on=day or day_of(result, zone),
        round=result.round,
        night=number,
        loners=loners,
        game_id=EXPORTED + result.sheet_key + NO_POINTS * result.odd_length,
    )
