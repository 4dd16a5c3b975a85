"""Reading a score sheet in a worker process, where the largest take 250 MB and many seconds."""

import asyncio
import pickle
from dataclasses import replace

from bot.runtime.workers import Workers
from euchre.league.sheets import Sheet, SheetGame, read_sheet
from storage.league.results import PAGE


async def read_apart(workers: Workers, data: bytes) -> Sheet:
    """The games come back in pages: unpickled all at once, they would hold up other people."""
    sheet, pages = await workers.run(_read_in_pages, data)
    games: list[SheetGame] = []
    for page in pages:
        games += pickle.loads(page)
        await asyncio.sleep(0)
    return replace(sheet, games=tuple(games))


def _read_in_pages(data: bytes) -> tuple[Sheet, list[bytes]]:
    sheet = read_sheet(data)
    pages = [pickle.dumps(sheet.games[at : at + PAGE]) for at in range(0, len(sheet.games), PAGE)]
    return replace(sheet, games=()), pages
