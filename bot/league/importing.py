"""Storing a score sheet's new games: all of them, or none."""

import asyncio
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.league.comparing import Comparison, compare, seated
from bot.league.days import moment_of
from bot.league.standings import count_season
from euchre.league.sheets import Sheet, SheetGame
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from storage.database import Database, Unavailable
from storage.league.model import Entry, LeagueResult
from storage.league.staging import Stage

# A second import interrupts the first. Within one process, as after a double tap, it waits instead.
_importing: WeakValueDictionary[tuple[Database, int], asyncio.Lock] = WeakValueDictionary()


class Imported(NamedTuple):
    """What was stored, and the numbers that the games were given."""

    comparison: Comparison
    ids: range


async def store_sheet(db: Database, guild_id: int, sheet: Sheet) -> Imported:
    """Add the games that the server lacks to its current season."""
    async with _importing.setdefault((db, guild_id), asyncio.Lock()):
        stage = await Stage.take(db, guild_id)
        found = await compare(db, guild_id, sheet)
        if not found.games:
            return Imported(found, range(0))
        try:
            ids = {name: player.id for name, player in found.known.items()}
            ids |= await stage.add_guests(found.guests)
            games = (_result(key, game, ids) for key, game in found.games.items())
            season, numbers = await stage.store(len(found.games), games)
        except Exception:
            # Tidiness only: nothing staged can be seen, and the next import clears it too.
            with suppress(Refusal):
                await stage.abandon()
            raise
    # The games are stored. A count that fails now is made by whoever next asks.
    with suppress(Unavailable):
        await count_season(db, guild_id, season)
    return Imported(found, numbers)


def _result(key: str, game: SheetGame, ids: dict[str, PlayerId]) -> LeagueResult:
    loners = None
    if game.loners:
        north, south, east, west = game.loners
        loners = north, east, south, west
    return LeagueResult(
        id=0,
        entry=Entry(tuple(ids[name] for name in seated(game)), game.score),
        sheet_key=key,
        played_at=moment_of(game.played_on) if game.played_on else None,
        round=game.round,
        loners=loners,
    )
