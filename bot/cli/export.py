"""`euchre export`: every finished game as a file in Euchre Game Notation."""

import argparse
import asyncio
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from bot import settings
from bot.tables.screens.record import record_files
from euchre.narration import counted
from euchre.refusal import Refusal
from storage.core.stored_rules import Unreadable
from storage.daily import dailies
from storage.db.connect import connected
from storage.tables import tables


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="euchre export", description="Write each finished game as game-NUMBER.egn."
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    folder = parser.parse_args(argv).out
    try:
        written, damaged = asyncio.run(_export(settings.load().database_url, folder))
    except OSError as error:
        raise Refusal(f"Cannot write in {folder}: {error.strerror}.") from None
    print(f"Wrote {counted(written, 'game')} to {folder}")
    return 1 if damaged else 0


async def _export(url: str, folder: Path) -> tuple[int, int]:
    written = damaged = 0
    async with connected(url, create=False) as db:
        await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
        finished = await tables.finished(db)
        secret = await dailies.secret_tables(db, time.time())
        for table_id in (table_id for table_id in finished if table_id not in secret):
            try:
                table = await tables.load(db, table_id)
            except Unreadable:
                print(f"euchre: game {table_id} will not replay, and is left out", file=sys.stderr)
                damaged += 1
                continue
            for name, data in record_files(table) if table else ():
                (folder / name).write_bytes(data)
            written += table is not None
    return written, damaged
