"""`euchre advise`: a move for each position on standard input."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from euchre.coach.advice import advise
from euchre.players.levels import LEVELS, Level
from euchre.records.egn_reader import MAX_RECORD_BYTES, read_record
from euchre.records.referee import position
from euchre.refusal import Refusal


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="euchre advise",
        description="Each line of standard input is an EGN record that stops at a decision and "
        "gives the deciding seat's playerCards. Each is answered at once with a line of JSON: "
        "the move, or an error. Exits 1 at the end if any line was refused.",
    )
    parser.add_argument("--player", choices=LEVELS, default="expert", help="(default: expert)")
    parser.add_argument("--seed", type=int, default=0, help="(default: 0)")
    options = parser.parse_args(argv)
    status = 0
    for number, line in enumerate(_lines(), 1):
        if line.isspace() and len(line) <= MAX_RECORD_BYTES:
            continue
        try:
            answer = _answer(line, options.player, options.seed)
        except Refusal as refusal:
            answer, status = {"error": str(refusal), "line": number}, 1
        print(json.dumps(answer), flush=True)
    return status


def _lines() -> Iterator[bytes]:
    """Of a line past the limit, only as much is kept as the reader needs to refuse it."""
    while line := sys.stdin.buffer.readline(MAX_RECORD_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_RECORD_BYTES)


def _answer(line: bytes, level: Level, seed: int) -> dict[str, Any]:
    advice = advise(position(read_record(line)), seed, level)
    options = [
        {"move": str(each.action), "points": round(each.points, 3), "error": round(each.error, 3)}
        for each in advice.options
    ]
    return {"move": str(advice.best), "reason": advice.reason, "options": options}
