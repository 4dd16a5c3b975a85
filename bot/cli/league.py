"""`euchre league`: import a score sheet or undo that, and print standings or a night's pairings."""

import argparse
import asyncio
import json
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager

from bot import settings
from bot.cli import charts
from bot.cli.databases import existing_or_scratch
from bot.cli.files import contents
from bot.cli.skill import skill_json, skill_text
from bot.league.comparing import OddRows, compare
from bot.league.exporting import figures
from bot.league.importing import store_sheet
from bot.league.reading import SheetReader
from bot.league.screens.imports import imported_text, preview_text, undone_text
from bot.league.screens.standings import ranking_rules
from bot.league.standings import Standings, standings
from bot.league.teams import entered_teams
from bot.league.undoing import undo_import
from bot.skill.figures import skill_table
from bot.skill.screens.figures import SKILL
from euchre.league.rating import PROVISIONAL_GAMES
from euchre.league.sheets import MAX_BYTES, Sheet, read_sheet
from euchre.league.sheets.sheet import Partners
from euchre.league.sheets.workbooks import is_workbook
from euchre.league.standings import Measure
from euchre.look_alikes import told_apart
from euchre.refusal import Refusal
from storage.db.connect import NoDatabase, connected, sqlite_path
from storage.db.database import Database


def main(argv: Sequence[str]) -> int:
    """Run one of the subcommands."""
    parser = argparse.ArgumentParser(prog="euchre league", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    sheet = commands.add_parser("import", help="preview a score sheet; store it with --yes")
    sheet.add_argument("file", metavar="FILE", help="CSV or xlsx")
    sheet.add_argument("--yes", action="store_true", help="store the new games")
    sheet.add_argument(
        "--skip-bad-rows", action="store_true", help="leave out the rows that cannot be read"
    )
    sheet.set_defaults(run=_import)

    undo = commands.add_parser("undo", help="take back a whole import")
    undo.add_argument("number", metavar="IMPORT", type=int, help="the number that importing gave")
    undo.set_defaults(run=_undo)

    table = commands.add_parser("standings", help="print a season's table")
    table.add_argument(
        "--season", help="its name or number, or `all time` (default: the current one)"
    )
    table.add_argument("--sort", choices=[*(measure.value for measure in Measure), SKILL])
    table.add_argument("--json", action="store_true", help="print JSON")
    table.set_defaults(run=_standings)

    charts.add_commands(commands)

    for command in (sheet, undo, table):
        command.add_argument(
            "--server", type=_server, required=True, metavar="ID", help="the Discord server's id"
        )
    args = parser.parse_args(argv)
    asyncio.run(args.run(args))
    return 0


def _server(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20 and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError("it is the number that Discord's Copy Server ID gives")
    return int(text)


async def _import(args: argparse.Namespace) -> None:
    data, skip = contents(args.file, MAX_BYTES), args.skip_bad_rows
    async with _import_target(settings.load().database_url, storing=args.yes) as db:
        teams = await entered_teams(db, args.server)
        sheet = await _read(data, teams)
        try:
            if args.yes:
                imported = await store_sheet(db, args.server, sheet, skip_bad_rows=skip)
                undo = f"`euchre league undo {imported.number} --server {args.server}`"
                found, outcome = imported.comparison, imported_text(imported, undo)
            else:
                found = await compare(db, args.server, sheet, skip_bad_rows=skip)
                outcome = "Nothing has been stored." + " Add --yes to store it." * bool(found.games)
        except OddRows as cause:
            raise Refusal(f"{cause} Add --skip-bad-rows to go on without such rows.") from None
    print(preview_text(found), outcome, sep="\n")


def _import_target(url: str, *, storing: bool) -> AbstractAsyncContextManager[Database]:
    """The database. A preview never makes one, and making one is said, as it may be a slip."""

    def tell(missing: NoDatabase) -> None:
        plan = "This makes one" if storing else "--yes would make one"
        print(f"euchre: there is no database at {missing.where} yet. {plan}.", file=sys.stderr)

    if not storing:
        return existing_or_scratch(url, tell)
    if (file := sqlite_path(url)) and file.parent.is_dir() and not file.exists():
        tell(NoDatabase(file))
    return connected(url)


async def _read(data: bytes, teams: Mapping[str, Partners]) -> Sheet:
    """A workbook is read within an upload's time and memory, which its size does not bound."""
    if not is_workbook(data):
        return await asyncio.to_thread(read_sheet, data, teams=teams, skip_bad_rows=True)
    reader = SheetReader()
    try:
        return await reader.read(data, teams)
    finally:
        reader.stop()


async def _undo(args: argparse.Namespace) -> None:
    async with connected(settings.load().database_url, create=False) as db:
        print(undone_text(await undo_import(db, args.server, args.number, None, time.time())))


async def _standings(args: argparse.Namespace) -> None:
    async with connected(settings.load().database_url, create=False) as db:
        if args.sort == SKILL:
            by_skill = await skill_table(db, args.server, args.season)
            print((skill_json if args.json else skill_text)(by_skill))
            return
        table = await standings(db, args.server, args.season, args.sort and Measure(args.sort))
    print(json.dumps(list(map(figures, table.rows))) if args.json else _table_text(table))


def _table_text(table: Standings) -> str:
    if not table.rows:
        return f"{table.season.name} has no ranked games in that server."
    names = told_apart({row.name: row.name for row in table.rows})
    # Names come last, where no script's width can bend the columns.
    line = "{:>4} {:>6} {:>5} {:>5} {:>4} {:>7} {:>7} {:>6}{:1} {:5}  {}".format
    return "\n".join(
        [
            table.season.name,
            line("Rank", "Games", "W", "L", "T", "Points", "A game", "Rating", "", "Form", "Name"),
            *(
                line(
                    *(rank or "-", t.games, t.wins, t.losses, t.ties, t.points, f"{t.average:.2f}"),
                    *(
                        round(t.rating),
                        "?" if t.provisional else "",
                        t.form,
                        names[name],
                    ),
                )
                for rank, _, name, t in table.rows
            ),
            ranking_rules(table.ranking),
            f"A rating is provisional (?) for {PROVISIONAL_GAMES} games.",
        ]
    )
