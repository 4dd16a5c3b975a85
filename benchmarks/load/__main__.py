"""Measure the real process on the loopback Discord. Exits 1 if a goal is missed.

The database is a SQLite file under TMPDIR, which should be a real disk: commits are durable.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.load import capacity, memory, overhead, shards, startup, tables
from benchmarks.load.report import bounded, print_report

RUNS = {
    "tables": tables,
    "capacity": capacity,
    "overhead": overhead,
    "shards": shards,
    "memory": memory,
    "startup": startup,
}


def parse(argv):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    runs = parser.add_subparsers(dest="run", required=True)
    for name, module in RUNS.items():
        run = runs.add_parser(name, help=module.__doc__.splitlines()[0], description=module.__doc__)
        module.add_arguments(run)
        run.add_argument("--seed", type=int, default=0)
        run.add_argument(
            "--give-up", type=bounded(1, 14_400), default=3600, help="seconds for the whole run"
        )
        run.add_argument(
            "--set",
            type=lambda text: text.partition("=")[::2],
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="a setting for the bot, such as DATABASE_URL",
        )
        run.add_argument(
            "--against",
            type=checkout,
            metavar="PATH",
            help="another checkout, to run afterwards with these libraries and print alongside",
        )
    options = parser.parse_args(argv)
    if options.against and "DATABASE_URL" in dict(options.set):
        parser.error("--against needs a new database for each run, so DATABASE_URL cannot be set")
    return options


def checkout(text):
    # Python would otherwise find this checkout's bot, and compare it with itself.
    if not Path(text, "bot", "__main__.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout: it has no bot/__main__.py")
    return text


def measure(options, **settings):
    with tempfile.TemporaryDirectory() as directory:
        run = RUNS[options.run].measure(options, directory, dict(options.set) | settings)
        return asyncio.run(asyncio.wait_for(run, options.give_up))


def main(argv=None):
    options = parse(argv)
    figures = measure(options)
    others = measure(options, checkout=options.against) if options.against else ()
    if others and options.run == "capacity":
        figures = [*figures, *capacity.compared(options, figures, others)]
    return print_report(figures, others)


if __name__ == "__main__":
    sys.exit(main())
