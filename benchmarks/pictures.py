"""Measure the picture of a table: processor time, file size and memory."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

from bot.tables.pictures.table import TableScene, draw_table, prepare
from euchre.house_rules import HouseRules
from tests.support.games import eventful_states

TABLES = 1_000
NAMES = ("Ada", "Bram", "Chi-Chih", "Dabbala")
SCRIPTS = {
    "Latin": "Barbara",
    "long Latin": "Lakeside Jokers | Ada",
    "CJK": "山田太郎",
    "emoji": "🎉 Ali",
}


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def memory() -> str:
    """Linux's count of this process's own pages, and of those mapped from files such as fonts."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    own, mapped = (int(status[key].split()[0]) / 1024 for key in ("RssAnon", "RssFile"))
    return f"{own:.0f} MB own, {mapped:.0f} MB mapped"


def report(title: str, scenes: Iterable[TableScene]) -> None:
    times = [milliseconds(partial(draw_table, scene)) for scene in scenes]
    print(f"{title}: median {median(times):.2f} ms, 99% within {quantiles(times, n=100)[-1]:.2f}")


def main() -> None:
    rng = Random(0)
    games = [game for _ in range(8) for game in eventful_states(rng, HouseRules())]
    board = games[0].public_view()

    def scene(names: tuple[str, ...]) -> TableScene:
        """One of the five pictures that a move makes: the four hands' and the board's."""
        game = rng.choice(games)
        seat = rng.choice((*game.variant.seats, None))
        return TableScene(game.public_view() if seat is None else game.seat_view(seat), names)

    print(f"Before Pillow: {memory()}")
    print(f"First picture: {milliseconds(partial(draw_table, scene(NAMES))):.0f} ms; {memory()}")
    print(f"prepare(): {milliseconds(prepare):.0f} ms; {memory()}")
    scenes = [scene(NAMES) for _ in range(1000)]
    report("Just prepared", scenes)
    report("Every sprite cached", scenes)
    sizes = [len(draw_table(each).png) for each in scenes]
    print(f"Size: median {median(sizes):,.0f} bytes, largest {max(sizes):,}")

    for script, name in SCRIPTS.items():
        new = [TableScene(board, (f"{name}{n}", *NAMES[1:])) for n in range(101)]
        first = milliseconds(partial(draw_table, new[0]))
        report(f"With a new {script} name (the first: {first:.0f} ms)", new[1:])
    print(f"With those fonts: {memory()}")

    tables = [tuple(f"{name} {n}" for name in SCRIPTS.values()) for n in range(TABLES)]
    report(f"{TABLES:,} new tables", (TableScene(board, names) for names in tables))
    report(f"{TABLES:,} tables in turn", map(scene, tables))
    print(f"With {TABLES:,} tables: {memory()}")


if __name__ == "__main__":
    main()
