"""`euchre league`: import a score sheet or undo that, and print standings or a night's pairings."""

import argparse
import asyncio
import json
import sys
import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager

from bot import settings
from bot.cli import charts
from bot.cli.databases import existing_or_scratch
from bot.cli.files import contents
from bot.cli.skill import skill_json, skill_text
from bot.league.comparing import OddRows, compare
from bot.league.exporting import night_figures, rows_of
from bot.league.importing import store_sheet
from bot.league.known import known_to
from bot.league.reading import SheetReader
from bot.league.screens.imports import imported_text, preview_text, question_text, undone_text
from bot.league.screens.standings import ranking_rules
from bot.league.screens.words import size_note
from bot.league.seasons import find_season
from bot.league.standings import Standings, standings
from bot.league.undoing import undo_import
from bot.skill.figures import skill_table
from bot.skill.screens.figures import SKILL
from euchre.house_rules import TABLE_SIZES
from euchre.league.rating import PROVISIONAL_GAMES
from euchre.league.sheets import MAX_BYTES, Known, Sheet, read_sheet
from euchre.league.sheets.questions import Unanswered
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
    sheet.add_argument("--yes", action="store_true", help="store the new results")
    sheet.add_argument(
        "--skip-bad-rows", action="store_true", help="leave out the rows that cannot be read"
    )
    sheet.add_argument("--season", help="its name or number (default: the current one)")
    sheet.add_argument(
        "--answer",
        type=_answer,
        action="append",
        default=[],
        metavar="QUESTION=ANSWER",
        help="answer a question about the sheet, as its refusal shows",
    )
    sheet.set_defaults(run=_import)

    undo = commands.add_parser("undo", help="take back a whole import")
    undo.add_argument("number", metavar="IMPORT", type=int, help="the number that importing gave")
    undo.set_defaults(run=_undo)

    table = commands.add_parser("standings", help="print a season's table")
    table.add_argument(
        "--season", help="its name or number, or `all time` (default: the current one)"
    )
    order = table.add_mutually_exclusive_group()
    order.add_argument("--by-night", action="store_true", help="rank by night totals")
    order.add_argument("--sort", choices=[*(measure.value for measure in Measure), SKILL])
    table.add_argument(
        "--best", type=int, metavar="N", help="count each player's best N nights (0: all)"
    )
    table.add_argument(
        "--players",
        type=int,
        choices=TABLE_SIZES,
        default=4,
        help="games of this many (default: 4)",
    )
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


def _answer(text: str) -> tuple[str, str]:
    question, equals, answer = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write it as QUESTION=ANSWER, such as year=2025")
    return question.strip().casefold(), answer.strip()


async def _import(args: argparse.Namespace) -> None:
    data, skip = contents(args.file, MAX_BYTES), args.skip_bad_rows
    season, given = args.season, dict(args.answer)
    async with _import_target(settings.load().database_url, storing=args.yes) as db:
        try:
            sheet = await _read(data, await known_to(db, args.server, given, time.time()))
            if args.yes:
                imported = await store_sheet(
                    db, args.server, sheet, time.time, season, given, skip_bad_rows=skip
                )
                undo = f"`euchre league undo {imported.number} --server {args.server}`"
                found, outcome = imported.comparison, imported_text(imported, undo)
            else:
                found = await compare(db, args.server, sheet, season, given, skip_bad_rows=skip)
                new = bool(found.games or found.nights)
                outcome = "Nothing has been stored." + " Add --yes to store it." * new
        except Unanswered as unsure:
            raise Refusal(question_text(unsure.question)) from None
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


async def _read(data: bytes, known: Known) -> Sheet:
    """A workbook is read within an upload's time and memory, which its size does not bound."""
    if not is_workbook(data):
        return await asyncio.to_thread(read_sheet, data, known, skip_bad_rows=True)
    reader = SheetReader()
    try:
        return await reader.read(data, known)
    finally:
        reader.stop()


async def _undo(args: argparse.Namespace) -> None:
    async with connected(settings.load().database_url, create=False) as db:
        print(undone_text(await undo_import(db, args.server, args.number, None, time.time())))


async def _standings(args: argparse.Namespace) -> None:
    async with connected(settings.load().database_url, create=False) as db:
        if args.sort == SKILL:
            by_skill = await skill_table(db, args.server, args.season, args.players)
            print((skill_json if args.json else skill_text)(by_skill))
            return
        sort = args.sort and Measure(args.sort)
        if by_night := args.by_night or (args.best is not None and not sort):
            sort = Measure.NIGHTS
        elif args.best is not None and sort is not Measure.NIGHTS:
            raise Refusal("--best counts nights, so it goes with --by-night.")
        elif args.json and not sort and args.players == 4:
            # A program that expects rows of games gets none from a season of totals.
            sort = (await find_season(db, args.server, args.season)).ranking.measure
        table = await standings(db, args.server, args.season, sort, args.best, size=args.players)
    if args.json:
        print(json.dumps(list(map(night_figures, table.rows)) if by_night else rows_of(table)))
    else:
        print((_nights_text if table.ranking.measure is Measure.NIGHTS else _table_text)(table))


def _nights_text(table: Standings) -> str:
    if not table.rows:
        return f"{table.season.name} has no nights in that server."
    names = told_apart({row.name: row.name for row in table.rows})
    line = "{:>4} {:>6} {:>6} {:>5} {:>6}  {}".format
    rows = (
        line(rank, nights.attended, nights.total, nights.high, nights.loners, names[name])
        for rank, _, name, tally in table.rows
        for nights in [tally.nights]
    )
    heading = line("Rank", "Nights", "Total", "High", "Loners", "Name")
    return "\n".join([table.season.name, heading, *rows, ranking_rules(table.ranking)])


def _table_text(table: Standings) -> str:
    if not table.rows:
        return f"{table.season.name} has no ranked games in that server."
    names = told_apart({row.name: row.name for row in table.rows})
    # Names come last, where no script's width can bend the columns.
    line = "{:>4} {:>6} {:>5} {:>5} {:>4} {:>7} {:>7} {:>6}{:1} {:5}  {}".format
    return "\n".join(
        [
            table.season.name + size_note(table.size),
            line("Rank", "Games", "W", "L", "T", "Points", "A game", "Rating", "", "Form", "Name"),
            *(
                line(
                    *(
                        rank or "-",
                        t.games,
                        t.wins,
                        t.losses,
                        t.ties,
                        t.total_points,
                        f"{t.average:.2f}",
                    ),
                    *(
                        round(t.rating) if t.games else "-",
                        "?" if t.games and t.provisional else "",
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
