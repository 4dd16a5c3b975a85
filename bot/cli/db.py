"""`euchre db`: back the database up, or copy it to another."""

import argparse
import asyncio
from collections.abc import Sequence
from pathlib import Path

from bot import settings
from euchre.refusal import Refusal
from storage.db import transfer


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="euchre db", description="Work on the database that DATABASE_URL names."
    )
    jobs = parser.add_subparsers(dest="job", required=True)
    backup = jobs.add_parser("backup", help="write an SQLite copy, even while the bot runs")
    backup.add_argument("file", type=Path)
    backup.add_argument("--force", action="store_true", help="replace the file if it exists")
    copy = jobs.add_parser("copy", help="copy everything into an empty database")
    copy.add_argument("url", help="sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME")
    options = parser.parse_args(argv)
    source = settings.load(any_disk=True).database_url
    if options.job == "copy":
        rows = asyncio.run(transfer.copy(source, options.url))
        print(f"Copied {rows} rows. Point DATABASE_URL at the copy and start the bot.")
        print("Anything played on the old database from now on is not in it.")
        return 0
    if options.file.is_dir():
        raise Refusal(f"{options.file} is a folder. Name a file in it.")
    if options.file.exists() and not options.force:
        raise Refusal(f"{options.file} exists. Name another file, or add --force.")
    transfer.back_up(source, options.file)
    print(f"Backed up to {options.file}")
    return 0
