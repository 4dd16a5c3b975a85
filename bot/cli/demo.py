"""`euchre demo`: the real bot on an offline Discord, with a database that is thrown away."""

import argparse
import asyncio
import signal
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.client import EuchreBot
from bot.hosting.login import use_addresses
from bot.tables.dealer import Dealer
from bot.tables.pace import Pace
from euchre.refusal import Refusal
from storage.db.connect import connected

SIMULATOR = "simcord==3.2.1"  # the `demo` extra


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="euchre demo", description="Play against three computers. No token is needed."
    )
    parser.add_argument("--watch", action="store_true", help="watch four simulated members play")
    parser.add_argument("--seed", type=int, help="deal the same cards each time")
    options = parser.parse_args(argv)
    if find_spec("simcord") is None:
        raise Refusal(f"The demo needs a simulator: {sys.executable} -m pip install {SIMULATOR}")
    with TemporaryDirectory() as folder:
        asyncio.run(_demonstrate(Path(folder) / "demo.db", options.seed, watch=options.watch))
    return 0


async def _demonstrate(file: Path, seed: int | None, *, watch: bool) -> None:
    from bot.demo import simulator, sittings

    use_addresses(simulator.OFFLINE)
    async with connected(f"sqlite:///{file}") as db:
        dealer, pace = Dealer(Random(seed)), Pace(board=0)
        bot = EuchreBot(simulator.OFFLINE, db, dealer=dealer, pace=pace, emojis=False)
        async with simulator.simulating(bot) as offline:
            room = sittings.Room(offline, bot)
            await (
                sittings.watch(room) if watch else sittings.TerminalPlayer(room, _read_line).play()
            )


def _read_line() -> str | None:
    """Blocks the event loop, and with it the simulated clock: nobody times out while thinking."""
    # asyncio's own handler would leave Ctrl-C unnoticed until the next line.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input("\n> ")
    except (EOFError, KeyboardInterrupt):
        print()
        return None
    finally:
        signal.signal(signal.SIGINT, handler)
