"""What the runs against the real process share: bounded options, and figures beside their goals."""

import argparse
import math
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    goal: float | None = None  # the most that it may be
    samples: int | None = None
    at_least: bool = False  # whether the goal is instead the least that it may be

    @property
    def missed(self):
        # Written so that a figure with no samples misses its goal.
        if self.goal is None:
            return False
        return not (self.value >= self.goal if self.at_least else self.value <= self.goal)


def percentile(samples, percent):
    """By nearest rank; NaN of no samples."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1] if samples else math.nan


def timings(name, seconds, goal_ms=None):
    """The median and the 99th percentile, which the goal is for."""
    return [
        Figure(f"{name}, median", 1000 * percentile(seconds, 50), "ms", samples=len(seconds)),
        Figure(f"{name}, 99th percentile", 1000 * percentile(seconds, 99), "ms", goal_ms),
    ]


def print_report(figures, others=()):
    """Print a table, and return the exit status. `others` only fill a second column."""
    ours, theirs = ({figure.name: figure for figure in run} for run in (figures, others))
    width = max(map(len, ours | theirs))
    runs = {"this": ours, "other": theirs} if others else {"this": ours}
    if others:
        print(" " * width, *(f"{title:>11}" for title in runs))
    for name, figure in (ours | theirs | ours).items():
        cells = [run.get(name) for run in runs.values()]
        note = ""
        if figure.samples is not None:
            note = "of " + " and ".join(f"{cell.samples:,}" for cell in cells if cell)
        elif figure.goal is not None and name in ours:
            bound = "at least" if figure.at_least else "at most"
            note = f"{bound} {figure.goal:,}: {'MISSED' if figure.missed else 'met'}"
        values = " ".join(f"{_number(cell.value) if cell else '-':>11}" for cell in cells)
        print(f"{name:<{width}} {values} {figure.unit:<3} {note}".rstrip())
    return int(any(figure.missed for figure in figures))


def _number(value):
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def bounded(low, high):
    """An argparse type for a number of the same kind as `low`, from `low` to `high`."""

    def number(text):
        if not low <= (value := type(low)(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:,} to {high:,}")
        return value

    return number
