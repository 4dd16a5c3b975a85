"""`euchre classic`: the EECS 280 euchre program, on our engine."""

import io
import re
import sys
from collections.abc import Iterator, Sequence

from bot.cli.files import UnreadableFile, contents
from euchre.players import simple
from euchre.records.classic_human import Human
from euchre.records.classic_pack import MAX_PACK_BYTES, read_pack, shuffles
from euchre.records.classic_transcript import transcript

# The course fixes these words, and that its errors go to standard output, so no argparse.
_PROGRAM = "./euchre.exe"
_USAGE = (
    "Usage: euchre.exe PACK_FILENAME [shuffle|noshuffle] POINTS_TO_WIN "
    "NAME1 TYPE1 NAME2 TYPE2 NAME3 TYPE3 NAME4 TYPE4"
)
_HELP = """\
usage: euchre classic PACK MODE POINTS NAME TYPE NAME TYPE NAME TYPE NAME TYPE

Play a game as the EECS 280 euchre program does, and print its transcript.

  PACK    a file of the 24 cards, top first, one to a line: Nine of Spades
  MODE    shuffle or noshuffle
  POINTS  the score that wins, from 1 to 100
  TYPE    Simple, or Human to answer on standard input"""


def main(argv: Sequence[str]) -> int:
    if list(argv) in (["-h"], ["--help"]):
        print(_HELP)
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes on every system and locale
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    if not _well_formed(argv):
        print(_USAGE)
        return 1
    path, mode, points = argv[:3]
    try:
        pack = read_pack(contents(path, MAX_PACK_BYTES))
    except UnreadableFile:
        print(f"Error opening {path}")
        return 1
    names, words = argv[3::2], _typed_words()
    players = [
        Human(name, print, words) if kind == "Human" else simple.choose
        for name, kind in zip(names, argv[4::2], strict=True)
    ]
    print(_PROGRAM, *argv, "")
    for line in transcript(names, players, shuffles(pack, mode == "shuffle"), int(points[-3:])):
        print(line)
    return 0


def _well_formed(argv: Sequence[str]) -> bool:
    return (
        len(argv) == 11
        and argv[1] in ("shuffle", "noshuffle")
        and re.fullmatch("0*([1-9][0-9]?|100)", argv[2]) is not None
        and set(argv[4::2]) <= {"Simple", "Human"}
    )


def _typed_words() -> Iterator[str]:
    while True:
        sys.stdout.flush()  # whoever answers through a pipe must see the prompt first
        if not (line := sys.stdin.buffer.readline()):
            return
        yield from line.decode("utf-8-sig", errors="replace").split()
