"""The matches that measure the computer players: `python -m benchmarks.strength.matches [NAME...]`.

Their seeds are for measuring only. To tune a player, pass another `--seed`.
"""

import argparse
from importlib import import_module
from typing import NamedTuple

from bot.cli.arena import match, report
from euchre.house_rules import STANDARD
from euchre.players.duplicate import Contestant, player
from euchre.players.levels import LEVELS


class Match(NamedTuple):
    first: str
    second: str
    deals: int
    seed: int
    target: float  # net points a hand


MATCHES = {
    "simple": Match("club", "simple", 5_000, 920_001, 0.85),
    "club": Match("expert", "club", 2_000, 920_002, 0.10),
    "pimc": Match("expert", "pimc", 3_000, 920_003, 0.20),
    "ismcts": Match("expert", "ismcts", 500, 920_004, 0.30),
    "release": Match("expert", "release", 2_500, 920_008, 0.04),
}


def players(first: str, second: str) -> tuple[Contestant, Contestant]:
    """A baseline is imported only for its own match, since each needs something installed."""
    if second in LEVELS:
        return player(first), player(second)
    baseline = import_module(f"benchmarks.strength.{second}")
    return baseline.opponent if second == "ismcts" else player(first), baseline.move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(MATCHES)}")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.names) - MATCHES.keys():
        parser.error(f"there is no match called {min(unknown)}")
    for name in options.names or MATCHES:
        first, second, deals, seed, target = MATCHES[name]
        seed = seed if options.seed is None else options.seed
        summary = match(
            players(first, second), STANDARD, options.deals or deals, seed, options.jobs
        )
        print(report((first, second), summary))
        print(f"Seed {seed}; the target is {target:+.2f}.\n", flush=True)


if __name__ == "__main__":
    main()
