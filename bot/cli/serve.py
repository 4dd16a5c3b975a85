"""`euchre serve`: run the bot until it is told to stop."""

import argparse
import getpass
import signal
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from euchre.refusal import Refusal


def main(argv: Sequence[str]) -> int:
    argparse.ArgumentParser(
        prog="euchre serve", description="Run the bot. Settings come from the environment or .env."
    ).parse_args(argv)
    # Loading the libraries is much of start-up, so a stop is provided for first.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    import asyncio

    from bot import settings
    from bot.hosting.login import HOW_TO_GET_A_TOKEN
    from bot.hosting.serving import serve

    chosen = settings.load()
    if not chosen.discord_token:
        print(HOW_TO_GET_A_TOKEN, file=sys.stderr)
        if not sys.stdin.isatty():
            print(f"To try it first, with no token: {_program()} demo", file=sys.stderr)
            return 1
        if not (token := _ask_for_token()):
            return int(import_module("bot.cli.demo").main([]))
        chosen = replace(chosen, discord_token=token)
    asyncio.run(serve(chosen))
    return 0


def _program() -> str:
    """What runs `euchre` here. Only a checkout has the script, and it has no `euchre` on PATH."""
    return "scripts/run" if Path("scripts/run").is_file() else "euchre"


def _ask_for_token() -> str:
    from bot import settings

    try:
        typed = getpass.getpass("Paste it here (it will not show), or press Enter for a demo: ")
    except EOFError:
        raise Refusal("No token was given.") from None
    if token := settings.parse({"DISCORD_TOKEN": typed}).discord_token:
        settings.save_token(token)
        print(f"Saved in {settings.ENV_FILE.resolve()}", file=sys.stderr)
    return token
