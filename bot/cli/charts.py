"""The `euchre league` commands that say who meets whom. They need no database."""

import argparse
import json
from dataclasses import asdict

from euchre.league.pairing import Round, chart


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `pairings` to the subcommands of `euchre league`."""
    night = commands.add_parser("pairings", help="print who sits where at a night in person")
    night.add_argument("--players", type=int, required=True, metavar="N")
    night.add_argument("--rounds", type=int, required=True, metavar="R")
    night.add_argument("--seed", type=int, default=0, help="another seed gives another chart")
    night.add_argument("--json", action="store_true", help="print JSON")
    night.set_defaults(run=_pairings)


async def _pairings(args: argparse.Namespace) -> None:
    rounds = chart(args.players, args.rounds, seed=args.seed)
    if args.json:
        print(json.dumps([asdict(each) for each in rounds]))
    else:
        print("\n\n".join(_round_text(number, each) for number, each in enumerate(rounds, 1)))


def _round_text(number: int, seating: Round) -> str:
    """For people, who count players from 1."""
    lines = [f"Round {number}"]
    for table, seats in enumerate(seating.tables, 1):
        north, east, south, west = (player + 1 for player in seats)
        lines.append(f"  Table {table}: {north} & {south} v {east} & {west}")
    if seating.byes:
        lines.append(f"  Sitting out: {', '.join(str(player + 1) for player in seating.byes)}")
    return "\n".join(lines)
