"""Finds the subcommand and turns its refusals into one line."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from io import BytesIO, TextIOWrapper

from euchre.refusal import Refusal

# Each is a module beside this one with `main(argv) -> int`, imported only when it is run.
COMMANDS = {
    "serve": "run the bot",
    "demo": "try the bot on an offline Discord, without a token",
    "doctor": "check settings, database and token; print the invite link",
    "classic": "the EECS 280 euchre program",
    "replay": "referee and narrate an EGN record",
    "export": "write finished games as EGN records",
    "advise": "choose a move for each EGN position on standard input",
    "arena": "a duplicate match between two computer players",
    "league": "import a score sheet; print standings, pairings or fixtures",
    "db": "back the database up, or copy it to another",
}

USAGE = "\n".join(
    [
        "usage: euchre COMMAND [ARGUMENTS]\n",
        *(f"  {name:<9}{summary}" for name, summary in COMMANDS.items()),
        "\n`euchre COMMAND --help` says more.",
    ]
)


def main(argv: Sequence[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    if name in ("-h", "--help"):
        print(USAGE)
        return 0
    if name == "--version":
        print("euchre", metadata.version("euchre-bot"))
        return 0
    if name not in COMMANDS:
        print(f"euchre: there is no command {name!r}\n\n{USAGE}", file=sys.stderr)
        return 2
    sys.stdin = sys.stdin or TextIOWrapper(BytesIO())  # closed outright: nothing to read
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Suit glyphs must survive a pipe on Windows, and an ASCII locale anywhere.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status: int = import_module(f"bot.cli.{name}").main(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"euchre: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep the flush at exit from complaining too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
