"""What the runs against the real process share: bounded options, and figures beside their goals."""

import argparse
import math
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    goal: float | None = None  # the most that it may be

    @property
    def missed(self):
        # Written so that a figure with no samples misses its goal.
        return self.goal is not None and not self.value <= self.goal


def percentile(samples, percent):
    """By nearest rank; NaN of no samples."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1] if samples else math.nan


def timings(name, seconds, goal_ms=None):
    """The median and the 99th percentile, which the goal is for."""
    return [
        Figure(f"{name}, median of {len(seconds):,}", 1000 * percentile(seconds, 50), "ms"),
        Figure(f"{name}, 99th percentile", 1000 * percentile(seconds, 99), "ms", goal_ms),
    ]


def print_report(figures):
    """Print a table, and return the exit status."""
    width = max(len(figure.name) for figure in figures)
    for figure in figures:
        value = f"{figure.value:,}" if isinstance(figure.value, int) else f"{figure.value:,.2f}"
        verdict = "MISSED" if figure.missed else "met"
        goal = "" if figure.goal is None else f"at most {figure.goal:,}: {verdict}"
        print(f"{figure.name:<{width}}  {value:>10} {figure.unit:<3} {goal}".rstrip())
    return int(any(figure.missed for figure in figures))


def bounded(low, high):
    """An argparse type for a number of the same kind as `low`, from `low` to `high`."""

    def number(text):
        if not low <= (value := type(low)(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:,} to {high:,}")
        return value

    return number
