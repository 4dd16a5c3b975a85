"""`euchre arena`: a duplicate match between two computer players."""

import argparse
import json
import os
import signal
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context

from tqdm import tqdm

from euchre.house_rules import PRESETS, HouseRules
from euchre.players.duplicate import Contestant, Summary, play_deal, player, summarise
from euchre.players.levels import LEVELS
from euchre.refusal import Refusal
from euchre.rule_list import read_rules

MOST_DEALS = 1_000_000
MOST_JOBS = 256


def main(argv: Sequence[str]) -> int:
    """Play the match and print its result."""
    parser = argparse.ArgumentParser(
        prog="euchre arena",
        description="Play each deal with A on each side in turn, and report A's net points.",
    )
    for name in "AB":
        parser.add_argument(name, choices=LEVELS, metavar=name, help=" or ".join(LEVELS))
    parser.add_argument("--deals", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same match")
    parser.add_argument(
        "--rules",
        default="standard",
        help=f"a preset ({', '.join(PRESETS)}), or a list such as 'joker, pack 32'",
    )
    parser.add_argument("--jobs", type=int, default=_cores(), help="default: one for each core")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    args = parser.parse_args(argv)
    if not 2 <= args.deals <= MOST_DEALS:
        raise Refusal(f"--deals must be a number from 2 to {MOST_DEALS:,}.")
    if not 1 <= args.jobs <= MOST_JOBS:
        raise Refusal(f"--jobs must be a number from 1 to {MOST_JOBS}.")
    names, players = (args.A, args.B), (player(args.A), player(args.B))
    rules = read_rules(args.rules)
    summary = match(players, rules, args.deals, args.seed, args.jobs)
    if args.json:
        setting = {"players": names, "rules": args.rules, "seed": args.seed}
        print(json.dumps(setting | asdict(summary)))
    else:
        print(report(names, summary))
    return 0


def match(
    players: tuple[Contestant, Contestant], rules: HouseRules, deals: int, seed: int, jobs: int
) -> Summary:
    """Play with a progress bar on a terminal. The result does not depend on `jobs`."""
    play = partial(play_deal, players, rules, seed)
    progress = partial(tqdm, total=deals, unit="deal", leave=False, disable=None)
    if jobs == 1:
        return summarise(list(progress(map(play, range(deals)))))
    # Workers ignore Ctrl-C, so that it ends the match once, from here.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(min(jobs, deals), signal.signal, deaf) as pool:
        chunk = min(1 + deals // (50 * jobs), 50)
        return summarise(list(progress(pool.imap(play, range(deals), chunk))))


def report(names: tuple[str, str], summary: Summary) -> str:
    """A match's result for people to read."""
    lines = [
        f"{names[0]} v {names[1]}: {summary.net:+.3f} net points a hand "
        f"(standard error {summary.error:.3f}) over {summary.deals:,} duplicate deals",
        f"{'':<8}{'calls':>8}{'loners':>8}{'euchred':>9}",
    ]
    for name, rates in zip(names, summary.rates, strict=True):
        lines.append(f"{name:<8}{rates.calls:>8.1%}{rates.loners:>8.1%}{rates.euchres:>9.1%}")
    return "\n".join(
        [*lines, "Calls are a share of all hands; the others, of that player's calls."]
    )


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)
