"""A season's standings: its stored checkpoint, plus the results that have come in since.

Nothing is remembered in the process, so every process sees every change at once.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from bot.league.model import ALL_TIME, Entrant, KnownPlayers, Season
from bot.league.nights import season_nights
from bot.league.seasons import find_season
from euchre.league.nights import Night, tally_nights
from euchre.league.standings import GROWING_MINIMUM, Measure, Ranking, Standing, rank
from euchre.league.tally import Tally, count_game
from euchre.refusal import Refusal
from storage.db.database import Database, Unavailable
from storage.league import checkpoints, order, players, results, totals
from storage.league.checkpoints import Checkpoint, Tallies

CHECKPOINT_EVERY = 200  # results
# An organiser's ranking is for the four-handed league, which alone has nights and score sheets.
_OTHER_SIZES = Ranking(Measure.RATING, GROWING_MINIMUM)

# Those who ask during a recount wait for it, rather than each beginning their own.
_counting: WeakValueDictionary[tuple[Database, int, int], asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True, slots=True)
class Standings:
    """A season's table, in the order of `ranking`, which is the season's own unless re-sorted."""

    season: Season
    ranking: Ranking
    rows: list[Standing]
    roster: KnownPlayers
    seasons: int  # how many the league has, which is the number of the current one
    has_totals: bool = False  # without games
    nights: Sequence[Night] = ()  # only if the ranking needs them
    size: int = 4  # the number of players in the games that it counts
    sizes: Sequence[int] = ()  # each number of players that the season has results for

    def row_of(self, user_id: int) -> Standing | None:
        """A member's row, if they have played this season."""
        return next((row for row in self.rows if self.roster[row.player].user_id == user_id), None)


async def standings(
    db: Database,
    guild_id: int,
    season: int | str | None = None,
    sort: Measure | None = None,
    best_nights: int | None = None,
    *,
    size: int | None = 4,
    viewer: int | None = None,
) -> Standings:
    """The table of the current season, of the one with this name or number, or of all time.

    Each `size` of game has its own. Without one, it is the table that `viewer` most likely means.
    """
    found = await find_season(db, guild_id, season)
    by_size = await count_season(db, guild_id, found.number)
    has_totals = await totals.any_in(db, guild_id, found.number)
    sizes = sorted({*by_size, *[4] * has_totals})
    if size is None:
        only_fours = sizes == [4] or sort is Measure.NIGHTS
        size = 4 if only_fours else await _likely_size(db, guild_id, by_size, sizes, viewer)
    tallies = by_size[size]
    if size != 4:
        if sort is Measure.NIGHTS:
            raise Refusal("Nights are four-handed. Leave out `players`, or sort by something else.")
        found, has_totals = replace(found, ranking=_OTHER_SIZES), False
    measure = sort or found.ranking.measure
    if has_totals and not (sort or tallies or measure.counts_totals):
        measure = Measure.NIGHTS  # the season's own measure needs games, and it has only totals
    if best_nights is None:
        # A season's best few nights are no measure of all time.
        best_nights = 0 if found.number == ALL_TIME else found.ranking.best_nights
    ranking = replace(found.ranking, measure=measure, best_nights=best_nights)
    nights: list[Night] = []
    if measure is Measure.NIGHTS or (measure is Measure.POINTS and has_totals):
        nights = await season_nights(db, guild_id, found.number)
        for player, own in tally_nights(nights, best_nights).items():
            tallies.setdefault(player, Tally()).nights = own
    if measure is Measure.NIGHTS:
        tallies = {player: tally for player, tally in tallies.items() if tally.nights.attended}
    roster, ranking = await players.roster(db, guild_id), ranking.among(tallies.values())
    rows = rank(tallies, {player: roster.players[player].name for player in tallies}, ranking)
    current = await find_season(db, guild_id)
    return Standings(found, ranking, rows, roster, current.number, has_totals, nights, size, sizes)


async def _likely_size(
    db: Database, guild_id: int, by_size: Tallies, sizes: Sequence[int], viewer: int | None
) -> int:
    """The usual size of the viewer's own games, or else of everyone's."""
    member = await players.find(db, guild_id, Entrant("", viewer)) if viewer else None
    own = {
        size: its[member.id].games for size, its in by_size.items() if member and member.id in its
    }
    if own or 4 in sizes:
        return usual_size(own)
    return usual_size(
        {size: sum(tally.games for tally in its.values()) // size for size, its in by_size.items()}
    )


def usual_size(games: Mapping[int, int]) -> int:
    """The number of players to show first, given the games with each: four, or the most played."""
    return 4 if 4 in games else max(sorted(games), key=games.__getitem__, default=4)


async def count_season(
    db: Database,
    guild_id: int,
    season: int,
    *,
    checkpoint_every: int = CHECKPOINT_EVERY,
    page_size: int = order.PAGE,
) -> Tallies:
    """Everyone's totals. After a correction or a late entry this recounts, a page at a time."""
    async with _counting.setdefault((db, guild_id, season), asyncio.Lock()):
        while True:
            start, games = await _left_to_count(db, guild_id, season)
            links = await players.links(db, guild_id)
            async for page in results.scores_of(db, guild_id, games, page_size):
                for seats, score, odd_length in page:
                    linked = [seat and links.get(seat, seat) for seat in seats]
                    count_game(start.tallies[len(seats)], linked, score, odd_length=odd_length)
            if await checkpoints.revision_of(db, guild_id, season) == start.revision:
                break
        if start.latest - start.counted_to >= checkpoint_every:
            text = checkpoints.encoded(start.tallies)
            played_to = games[-1].at if games else start.played_to
            # The answer is right whether or not it can be kept.
            with suppress(Unavailable):
                async with db.transaction() as tx:
                    await checkpoints.save(
                        tx, guild_id, season, start.revision, start.latest, text, played_to
                    )
        return start.tallies


async def _left_to_count(
    db: Database, guild_id: int, season: int
) -> tuple[Checkpoint, list[order.DatedGame]]:
    """The checkpoint and the games since. If one was played before it, the whole season."""
    start = await checkpoints.load(db, guild_id, season)
    games = await order.rating_order(
        db, guild_id, season, start.counted_to, start.latest, start.played_to
    )
    if start.counted_to and games and games[0].at < start.played_to:
        start = Checkpoint(start.revision, 0, start.latest)
        games = await order.rating_order(db, guild_id, season, upto=start.latest)
    return start, games


async def catch_up(db: Database, ours: Callable[[int], bool]) -> None:
    """Count our servers' newest results now, so that nobody who asks waits for a backlog."""
    for guild_id, season in await checkpoints.lagging(db, CHECKPOINT_EVERY):
        if ours(guild_id):
            await count_season(db, guild_id, season)
