"""A season as CSV files."""

import asyncio
from collections.abc import AsyncIterator
from zoneinfo import ZoneInfo

from bot.league.days import day_of, zone_of
from bot.league.model import ALL_TIME, LeagueResult
from bot.league.standings import Standings
from euchre.league.sheets import MAX_BYTES, SheetGame, write_games, write_rows
from euchre.league.sheets.sheet import UNNAMED_GUEST, quoted
from euchre.league.standings import Standing
from euchre.refusal import Refusal
from storage.db.database import Reader
from storage.league import players, results
from storage.league.players import KnownPlayers

# Marks the Game ID of an exported game, which is how an import knows it again.
EXPORTED = "game-"
NO_POINTS = "-no-points"  # ends that of a game of an odd length
# Under both the importer's limit and Discord's.
_FILE_BYTES = MAX_BYTES * 3 // 4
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
        "points": tally.points,
        "points_against": tally.conceded,
        "points_a_game": round(tally.average, 2),
        "rating": round(tally.rating),
        "provisional": tally.provisional,
        "form": tally.form,
    }


async def export(
    db: Reader, guild_id: int, table: Standings, file_bytes: int = _FILE_BYTES
) -> AsyncIterator[tuple[str, bytes]]:
    """The standings, then the games that they count, in as many files as those need."""
    if not table.rows:
        raise Refusal(f"{quoted(table.season.name)} has no games to export.")
    number = table.season.number
    prefix = "all-time" if number == ALL_TIME else f"season-{number}"
    header = [name.replace("_", " ").capitalize() for name in figures(table.rows[0])]
    rows = (figures(row).values() for row in table.rows)
    yield (f"{prefix}-standings.csv", await asyncio.to_thread(write_rows, header, rows))

    heading, roster, zone = write_games([]), table.roster, await zone_of(db, guild_id)
    body, part = bytearray(), 1
    async for page in results.rated_pages(db, guild_id, number):
        if {seat for result in page for seat in result.entry.seats if seat} - roster.players.keys():
            roster = await players.roster(db, guild_id)
        for at in range(0, len(page), _ROWS_AT_A_TIME):
            games = (_sheet_game(each, roster, zone) for each in page[at : at + _ROWS_AT_A_TIME])
            for line in write_games(games).splitlines(keepends=True)[1:]:
                if body and len(body) + len(line) > file_bytes:
                    yield (f"{prefix}-games-{part}.csv", heading + body)
                    body, part = bytearray(), part + 1
                body += line
            await asyncio.sleep(0)
    yield (f"{prefix}-games{f'-{part}' if part > 1 else ''}.csv", heading + body)


def _sheet_game(result: LeagueResult, roster: KnownPlayers, zone: ZoneInfo | None) -> SheetGame:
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
        played_on=day_of(result, zone),
        round=result.round,
        loners=loners,
        game_id=EXPORTED + result.sheet_key + NO_POINTS * result.odd_length,
    )
