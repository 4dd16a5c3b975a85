"""Reading a season a page at a time: as its results were entered, or as they were played."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import NamedTuple

from bot.league.model import ALL_TIME
from storage.db.database import Reader, SqlRow
from storage.league import seasons

# Few enough that reading one page and adding it up holds nobody else for more than a moment.
PAGE = 250
END = 2**62  # a position after every result

IF_VISIBLE = (
    "JOIN leagues USING (guild_id) WHERE guild_id = $1 AND id NOT BETWEEN staged_from AND staged_to"
)
VISIBLE = f"FROM league_results {IF_VISIBLE}"
OF_SEASON = f"{VISIBLE} AND league_results.season = $2"
COUNTED = "ranked = 1 AND voided = 0"
# A sheet's day stands for its noon in UTC, which is on that day nearly everywhere.
MOMENT = "COALESCE(played_at, played_on * 86400 + 43200)"

_PAGE_OF = f"{OF_SEASON} AND position BETWEEN $3 AND $4"


class DatedGame(NamedTuple):
    """When a game was played, and where it is stored. These sort into the order of rating."""

    at: float
    position: int
    season: int


async def as_entered(
    db: Reader,
    columns: str,
    guild_id: int,
    season: int,
    after: int = 0,
    upto: int = END,
    size: int = PAGE,
) -> AsyncIterator[Sequence[SqlRow]]:
    """These columns of every result between two positions."""
    numbers = [season]
    if season == ALL_TIME:
        numbers = [each.number for each in await seasons.seasons(db, guild_id)]
    # Bounded by position rather than by LIMIT, so that no plan can make a page cost a season.
    first = (
        "SELECT MIN(position) FROM league_results"
        " WHERE guild_id = $1 AND season = $2 AND position > $3"
    )
    for number in numbers:
        end = after
        while end < upto and (start := (await db.fetch(first, guild_id, number, end))[0][0]):
            end = min(start + size - 1, upto)
            sql = f"SELECT {columns} {_PAGE_OF} ORDER BY position"
            yield await db.fetch(sql, guild_id, number, start, end)


async def rating_order(
    db: Reader, guild_id: int, season: int, after: int = 0, upto: int = END, latest: float = 0
) -> list[DatedGame]:
    """The games that count between two positions, by when they were played.

    One without a date follows all that were entered before it. `latest` is when the last of those
    up to `after` was played.
    """
    games = []
    columns = f"{MOMENT}, position, league_results.season, {COUNTED}"
    async for rows in as_entered(db, columns, guild_id, season, after, upto):
        for moment, position, number, counts in rows:
            if counts:
                at = latest if moment is None else moment
                latest = max(latest, at)
                games.append(DatedGame(at, position, number))
    return sorted(games)


async def as_played(
    db: Reader, columns: str, guild_id: int, games: Sequence[DatedGame], size: int = PAGE
) -> AsyncIterator[list[SqlRow]]:
    """These columns of these games, in their order. `position` is added as the last column."""
    sql = f"SELECT {columns}, position {_PAGE_OF}"
    for season, positions in _pages(games, size):
        rows = await db.fetch(sql, guild_id, season, min(positions), max(positions))
        found = {row[-1]: row for row in rows}
        yield [found[position] for position in positions if position in found]


def _pages(games: Sequence[DatedGame], size: int) -> Iterator[tuple[int, list[int]]]:
    """The games in runs that are stored within a page of each other: a season, and positions."""
    run: list[int] = []
    season = low = high = 0
    for game in games:
        low, high = min(low, game.position), max(high, game.position)
        if not run or game.season != season or high - low >= size:
            if run:
                yield season, run
            run, season, low, high = [], game.season, game.position, game.position
        run.append(game.position)
    if run:
        yield season, run
