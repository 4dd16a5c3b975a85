"""The matches that measure the computer players: `python -m benchmarks.strength.matches [NAME...]`.

Their seeds are for measuring only. To tune a player, pass another `--seed`.
"""

import argparse
from functools import partial
from importlib import import_module
from typing import NamedTuple

from benchmarks.strength import pimc, release
from bot.cli.arena import match, report
from euchre.house_rules import PRESETS, STANDARD, HouseRules
from euchre.players.duplicate import Contestant, player


class Match(NamedTuple):
    first: str
    second: str
    deals: int
    rules: HouseRules = STANDARD


_OTHER_GAMES = {
    **{name: PRESETS[name] for name in ("tournament", "canadian", "kitchen table", "british")},
    **{name: PRESETS[name] for name in ("two-handed", "three-handed", "six-handed")},
    "no-trump": HouseRules(no_trump=True),
    "32 cards": HouseRules(pack=32),
    "partner's best": HouseRules(partners_best=True),
}
GAMES = {"standard": STANDARD, **_OTHER_GAMES}
MATCHES = {
    "simple": Match("club", "simple", 1_000),
    "club": Match("expert", "club", 2_000),
    "released club": Match("club", "released club", 5_000),
    "released expert": Match("expert", "released expert", 3_000),
    "pimc": Match("expert", "pimc", 3_000),
    "ismcts": Match("expert", "ismcts", 500),
    **{name: Match("expert", "pimc", 600, rules) for name, rules in _OTHER_GAMES.items()},
}
FIRST_SEED = 930_100  # each match has the next


def players(first: str, second: str) -> tuple[Contestant, Contestant]:
    match second.split():
        case ["ismcts"]:
            ismcts = import_module("benchmarks.strength.ismcts")  # it needs OpenSpiel
            return ismcts.opponent, ismcts.move
        case ["released", level]:
            return player(first), partial(release.move, level)
    return player(first), pimc.move if second == "pimc" else player(second)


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
        first, second, deals, rules = MATCHES[name]
        seed = FIRST_SEED + list(MATCHES).index(name) if options.seed is None else options.seed
        summary = match(players(first, second), rules, options.deals or deals, seed, options.jobs)
        print(f"{name}, seed {seed}\n{report((first, second), summary)}\n", flush=True)


if __name__ == "__main__":
    main()
