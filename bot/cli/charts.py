"""The `euchre league` commands that say who meets whom. They need no database."""

import argparse
import json
from collections import UserString
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from bot.cli.files import contents
from bot.competitions.pictures.seating import draw_chart, seating_lines
from euchre.league.name_list import MAX_NAME_LIST_BYTES, read_names
from euchre.league.pairing import Round, chart
from euchre.league.sheets import write_rows
from euchre.league.teams.fixtures import Fixtures, round_robin
from euchre.narration import counted
from euchre.refusal import Refusal

_BYE = UserString("Bye")  # a `str` would be guarded, as a player of that name is
_HEADER = (
    *("Round", "Table"),
    *(f"Team {side} Player {player}" for side in (1, 2) for player in (1, 2)),
    *("Team 1 Score", "Team 2 Score"),
)


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `pairings` and `fixtures` to the subcommands of `euchre league`."""
    night = commands.add_parser("pairings", help="print who sits where at a night in person")
    night.add_argument("--players", type=int, metavar="N", help="not needed with --names")
    night.add_argument("--rounds", type=int, required=True, metavar="R")
    night.add_argument("--seed", type=int, default=0, help="another seed gives another chart")
    night.add_argument("--names", metavar="FILE", help="the players' names, one a line")
    night.add_argument("--out", metavar="FILE", help="also write the chart, as .csv or .png")
    night.set_defaults(run=_pairings, usage_error=night.error)

    teams = commands.add_parser("fixtures", help="print a round robin for fixed teams")
    teams.add_argument("--teams", type=int, required=True, metavar="N")
    teams.set_defaults(run=_fixtures)

    for command in (night, teams):
        command.add_argument("--json", action="store_true", help="print JSON")


async def _fixtures(args: argparse.Namespace) -> None:
    rounds = round_robin(args.teams)
    _print(args, rounds, [list(_fixture_lines(each)) for each in rounds])


def _fixture_lines(fixtures: Fixtures) -> Iterator[str]:
    """For people, who count teams from 1."""
    yield from (f"Team {one + 1} v Team {other + 1}" for one, other in fixtures.matches)
    yield from (f"Bye: Team {team + 1}" for team in fixtures.byes)


async def _pairings(args: argparse.Namespace) -> None:
    if args.names is None and args.players is None:
        args.usage_error("give --players or --names")
    given = None if args.names is None else _given_names(args.names, args.players)
    rounds = chart(args.players if given is None else len(given), args.rounds, seed=args.seed)
    names = dict(enumerate(given or map(str, range(1, args.players + 1))))
    if args.out is not None:
        _write(_destination(args.out, args.names), rounds, names)
    _print(args, rounds, [seating_lines(each, names) for each in rounds])


def _print(
    args: argparse.Namespace, rounds: Sequence[Round | Fixtures], lines: Sequence[Sequence[str]]
) -> None:
    if args.json:
        print(json.dumps([asdict(each) for each in rounds]))
    else:
        blocks = ("\n  ".join([f"Round {number}", *each]) for number, each in enumerate(lines, 1))
        print("\n\n".join(blocks))


def _given_names(file: str, players: int | None) -> list[str]:
    names = read_names(contents(file, MAX_NAME_LIST_BYTES))
    if players not in (None, len(names)):
        raise Refusal(f"{file} has {counted(len(names), 'name')}, but --players is {players}.")
    return names


def _destination(out: str, names_file: str | None) -> Path:
    if names_file and Path(out).resolve() == Path(names_file).resolve():
        raise Refusal(f"--out would overwrite the names in {names_file}. Choose another file.")
    return Path(out)


def _write(path: Path, rounds: Sequence[Round], names: Mapping[int, str]) -> None:
    match path.suffix.lower():
        case ".csv":
            data = write_rows(_HEADER, _rows(rounds, names))
        case ".png":
            data = draw_chart(rounds, names).png
        case _:
            raise Refusal(f"--out takes a file that ends in .csv or .png, not {path}.")
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def _rows(rounds: Sequence[Round], names: Mapping[int, str]) -> Iterator[Sequence[object]]:
    """A score sheet with the scores left to fill in."""
    for number, seating in enumerate(rounds, 1):
        for table, seats in enumerate(seating.tables, 1):
            north, east, south, west = (names[player] for player in seats)
            yield number, table, north, south, east, west, None, None
        for player in seating.byes:
            yield number, None, names[player], None, _BYE, None, None, None
