"""Taking back a whole import."""

from contextlib import suppress
from typing import NamedTuple

from bot.league.model import HOST, Entrant, SheetImport
from bot.league.standings import count_season
from euchre.refusal import Refusal
from storage.db.database import Database, Reader, Unavailable
from storage.league import amendments, imports, players, seasons, staging, totals


class Undone(NamedTuple):
    """An import that was taken back, and how many of its games were not already void."""

    sheet: SheetImport
    voided: int


async def find_import(db: Reader, guild_id: int, number: int | None) -> SheetImport:
    """The import with this number, or else the latest. Refuses one that has been undone."""
    known = await imports.of_server(db, guild_id)
    if any(sheet.number == number and sheet.undone for sheet in known):
        raise Refusal(f"Import {number} has already been undone.")
    standing = [sheet for sheet in known if not sheet.undone]
    for sheet in standing:
        if number in (None, sheet.number):
            return sheet
    if not standing:
        raise Refusal("This server has no import to undo. /league void takes back one game.")
    latest = ", ".join(str(sheet.number) for sheet in standing[:5])
    raise Refusal(f"This server has no import {number}. The latest that can be undone: {latest}.")


async def undo_import(
    db: Database, guild_id: int, number: int, organiser: Entrant | None, now: float
) -> Undone:
    """Delete an import's totals and void its games, each with a step in its trail.

    No organiser means the host.
    """
    async with db.transaction() as tx:
        await seasons.lock(tx, guild_id)
        sheet = await find_import(tx, guild_id, number)
        by = (await players.enrol(tx, guild_id, organiser)).id if organiser else HOST
        reason = f"Import {number} was undone."
        voided = await amendments.void_all(tx, guild_id, sheet.games, by, now, reason)
        await totals.remove_import(tx, guild_id, number)
        await imports.mark_undone(tx, guild_id, sheet)
        # An import under way may have left out rows as repeats of these games.
        await staging.interrupt(tx, guild_id)
    # The games are void. A count that fails here is made by whoever next asks.
    with suppress(Unavailable):
        await count_season(db, guild_id, sheet.season)
    return Undone(sheet, voided)
