"""The `tables` run at three sizes: what a move costs, how long pictures last, and the most moves.

With `--against`, the cost of a move and the moves a second are also given as ratios.
"""

import argparse
from tempfile import mkdtemp

from benchmarks.load import tables
from benchmarks.load.report import Figure, bounded

COST, PICTURES, MOVES = "Processor a move", "Prompts with a picture", "People's moves"
ANSWER, MEMORY = "Tap to answer, 99th percentile", "Memory of the bot's process, peak"
SHOWN = (MOVES, "Load level, median", PICTURES, ANSWER, COST, MEMORY, "Tracebacks")


def add_arguments(parser):
    parser.add_argument(
        "--sizes",
        type=bounded(1, 2000),
        nargs=3,
        default=(100, 500, 1000),
        help="tables for a move's cost, for pictures, and for moves a second",
    )
    parser.add_argument("--seconds", type=bounded(1, 3600), default=60, help="at each size")


async def measure(options, directory, settings):
    usual = argparse.ArgumentParser()
    tables.add_arguments(usual)
    figures = []
    for number, size in enumerate(options.sizes):
        sized = usual.parse_args([], argparse.Namespace(**vars(options), tables=size))
        run = await tables.measure(sized, mkdtemp(dir=directory), settings)
        for name in SHOWN:
            figure = next(each for each in run if each.name.startswith(name))
            figure = _with_goal(figure, name, for_pictures=number == 1)
            figures.append(figure._replace(name=_at(size, name)))
    return figures


def compared(options, ours, theirs):
    """This checkout's figures as shares of the other's."""
    small, _, large = options.sizes

    def ratio(name):
        this, other = (next(f.value for f in run if f.name == name) for run in (ours, theirs))
        return Figure(f"{name}, of the other's", this / other)

    return [
        ratio(_at(small, COST))._replace(goal=0.7),
        ratio(_at(large, MOVES))._replace(goal=1, at_least=True),
    ]


def _with_goal(figure, name, for_pictures):
    if name == PICTURES and for_pictures:
        return figure._replace(goal=90, at_least=True)
    if name == MEMORY or (name == ANSWER and not for_pictures):
        return figure._replace(goal=None)
    return figure


def _at(size, name):
    return f"{size:,} tables: {name}"
