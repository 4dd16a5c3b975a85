"""Storing a score sheet's new results: all of them, or none."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.core.runtime.timing import Clock
from bot.league.comparing import SheetComparison, compare, seated
from bot.league.exporting import NO_POINTS
from bot.league.model import Entry, LeagueResult, StoredTotal
from bot.league.standings import count_season
from euchre.league.nights import Total
from euchre.league.sheets import Sheet, SheetGame
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from storage.db.database import Database, Unavailable
from storage.league.staging import Stage

# A second import interrupts the first. Within one process, as after a double tap, it waits instead.
_importing: WeakValueDictionary[tuple[Database, int], asyncio.Lock] = WeakValueDictionary()


class Imported(NamedTuple):
    """What was stored, the games' numbers, and the import's own number if it added any."""

    comparison: SheetComparison
    ids: range
    number: int | None = None


async def store_sheet(
    db: Database,
    guild_id: int,
    sheet: Sheet,
    clock: Clock = time.time,
    season: int | str | None = None,
    given: Mapping[str, str] | None = None,
    *,
    skip_bad_rows: bool = False,
) -> Imported:
    """Add the results that the server lacks to a season, by default the current one."""
    async with _importing.setdefault((db, guild_id), asyncio.Lock()):
        stage = await Stage.take(db, guild_id)
        found = await compare(db, guild_id, sheet, season, given, skip_bad_rows=skip_bad_rows)
        if not (found.games or found.nights):
            return Imported(found, range(0))
        try:
            ids = {name: player.id for name, player in found.known.items()}
            ids |= await stage.add_guests(found.guests)
            games = (_result(key, game, ids) for key, game in found.games.items())
            totals = [
                StoredTotal(into, night, ids[total.name], Total(total.points, total.loners))
                for into, night, totals in found.nights
                for total in totals
            ]
            stored = await stage.store(
                found.season.number, len(found.games), games, totals, sheet.to_remember, clock()
            )
        except Exception:
            # This may fail: nothing staged can be seen, and the next import clears it too.
            with suppress(Refusal):
                await stage.abandon()
            raise
    # The games are stored. A count that fails now is made by whoever next asks.
    with suppress(Unavailable):
        await count_season(db, guild_id, stored.season)
    return Imported(found, stored.games, stored.number)


def _result(key: str, game: SheetGame, ids: dict[str, PlayerId]) -> LeagueResult:
    loners = None
    if game.loners:
        north, south, east, west = game.loners
        loners = north, east, south, west
    return LeagueResult(
        id=0,
        entry=Entry(tuple(ids.get(name) for name in seated(game)), game.score),
        sheet_key=key,
        played_on=game.played_on,
        round=game.round,
        loners=loners,
        odd_length=not game.has_points or (game.game_id or "").endswith(NO_POINTS),
    )
