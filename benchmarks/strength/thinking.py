"""What thinking costs: `python -m benchmarks.strength.thinking`.

A spawned worker plays games with an expert in every seat, as a table's worker would. Times are CPU
times, for decisions with more than one legal move. In the standard game the released players are
timed beside them, on the same decisions and hands.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from multiprocessing import get_context
from random import Random
from statistics import fmean, quantiles
from time import process_time
from typing import Any

import psutil


def resident_megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


def think(hands: int, seed: int, preset: str) -> tuple[dict[str, list[float]], list[float]]:
    """Milliseconds by kind of work, and memory before the import, after it and at the end."""
    memory = [resident_megabytes()]
    from benchmarks.strength import release
    from euchre.coach import advice, review
    from euchre.dealing import Shuffle
    from euchre.game import Game
    from euchre.house_rules import PRESETS
    from euchre.players import club, expert, judge

    memory.append(resident_megabytes())
    times: dict[str, list[float]] = defaultdict(list)

    def timed(kind: str, work: Callable[..., Any], *arguments: object) -> Any:
        start = process_time()
        result = work(*arguments)
        times[kind].append(1000 * (process_time() - start))
        return result

    beside = preset == "standard"
    rng, game = Random(seed), Game(PRESETS[preset])
    for number in range(hands):
        game = (Game(game.rules) if game.over else game).deal(Shuffle.random(rng, game.variant))
        while (seat := game.turn) is not None:
            view, move_seed = game.seat_view(seat), rng.getrandbits(64)
            action = view.legal[0]
            if len(view.legal) > 1:
                timed("club move", club.choose, view)
                action = timed("expert move", expert.choose, view, move_seed)
                timed("hint", advice.advise, view, move_seed)
                if beside:
                    old = release.as_released(game).seat_view(seat)
                    timed("released move", release.module("players.expert").choose, old, move_seed)
            game = game.after(seat, action)
        timed("review", review.review, game, len(game.hands) - 1, 0, number)
        timed("judge", judge.judge_hand, game, len(game.hands) - 1, number)
        if beside:
            old = release.as_released(game)
            timed("released judge", release.module("players.judge").judge_hand, old, 0, number)
    return dict(times), [*memory, resident_megabytes()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=50)
    parser.add_argument("--seed", type=int, default=920_005)
    parser.add_argument("--rules", default="standard", help="a house rules preset")
    options = parser.parse_args()
    with get_context("spawn").Pool(1) as pool:
        times, (bare, imported, used) = pool.apply(
            think, (options.hands, options.seed, options.rules)
        )
    print(f"{'ms of CPU':<15}{'count':>7}{'mean':>9}{'p99':>9}{'most':>9}")
    for kind, each in times.items():
        p99 = quantiles(each, n=100, method="inclusive")[-1]
        print(f"{kind:<15}{len(each):>7}{fmean(each):>9.2f}{p99:>9.2f}{max(each):>9.2f}")
    print(f"A worker holds {bare:.0f} MB bare, {imported:.0f} imported and {used:.0f} at the end.")


if __name__ == "__main__":
    main()
