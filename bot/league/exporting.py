"""A season as CSV files."""

import asyncio
from collections.abc import AsyncIterator

from bot.league.days import day_of
from bot.league.standings import Standings
from euchre.league.sheets import MAX_BYTES, SheetGame, write_games, write_rows
from euchre.league.sheets.sheet import quoted
from euchre.league.standings import Standing
from euchre.refusal import Refusal
from storage.database import Reader
from storage.league import players, results
from storage.league.model import LeagueResult
from storage.league.players import KnownPlayers

# Marks the Game ID of an exported game, which is how an import knows it again.
EXPORTED = "game-"
# Under both the importer's limit and Discord's, with room for one more page.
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


async def export(db: Reader, guild_id: int, table: Standings) -> AsyncIterator[tuple[str, bytes]]:
    """The standings, then the games that they count, in as many files as those need."""
    if not table.rows:
        raise Refusal(f"{quoted(table.season.name)} has no games to export.")
    prefix = f"season-{table.season.number}"
    header = [name.replace("_", " ").capitalize() for name in figures(table.rows[0])]
    rows = (figures(row).values() for row in table.rows)
    yield (f"{prefix}-standings.csv", await asyncio.to_thread(write_rows, header, rows))

    heading, roster = write_games([]), table.roster
    body, part = bytearray(), 1
    async for page in results.ranked_pages(db, guild_id, table.season.number):
        page = [result for result in page if not result.entry.voided]
        if any(seat not in roster.players for result in page for seat in result.entry.seats):
            roster = await players.roster(db, guild_id)
        if page and len(body) > _FILE_BYTES:
            yield (f"{prefix}-games-{part}.csv", heading + body)
            body, part = bytearray(), part + 1
        for at in range(0, len(page), _ROWS_AT_A_TIME):
            games = (_sheet_game(result, roster) for result in page[at : at + _ROWS_AT_A_TIME])
            body += write_games(games).removeprefix(heading)
            await asyncio.sleep(0)
    yield (f"{prefix}-games{f'-{part}' if part > 1 else ''}.csv", heading + body)


def _sheet_game(result: LeagueResult, roster: KnownPlayers) -> SheetGame:
    north, east, south, west = (roster[seat].name for seat in result.entry.seats if seat)
    loners = None
    if result.loners:
        loners = result.loners[0], result.loners[2], result.loners[1], result.loners[3]
    return SheetGame(
        row=0,
        sides=((north, south), (east, west)),
        score=result.entry.score,
        played_on=day_of(result.played_at),
        round=result.round,
        loners=loners,
        game_id=EXPORTED + result.sheet_key,
    )
