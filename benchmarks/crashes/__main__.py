"""Kill the bot at random moments while people use it, then audit the database and the channels.

Tables play game after game. Beside them, people keep inviting each other, playing series, reporting
scores at nights in person, holding knockout tournaments, trying the daily deals and playing in a
group chat. Whoever gets no answer does the same thing again. One outage is longer than the turn
clock. A post is only safe from being repeated for as long as Discord remembers its nonce, a few
minutes, and every restart here comes within that. A post in a group chat has no nonce, so there a
repeat is no fault. The kills wait for an activity that has fallen silent, and it is stuck if the
same process does not get it going. Exits 1 if anything is amiss.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import nullcontext

from benchmarks.crashes.chats import GroupChats
from benchmarks.crashes.daily import DailyDeals
from benchmarks.crashes.invitations import Invitations
from benchmarks.crashes.kills import survive
from benchmarks.crashes.nights import Nights
from benchmarks.crashes.series import Series
from benchmarks.crashes.tables import TURN_SECONDS
from benchmarks.crashes.tournaments import Tournaments
from benchmarks.load.report import Figure, bounded, print_report

BESIDE_TABLES = Invitations, Series, Nights, Tournaments, DailyDeals, GroupChats
CASES_SHOWN = 5


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crashes", description=__doc__)
    parser.add_argument("--kills", type=bounded(1, 1000), default=200)
    parser.add_argument("--tables", type=bounded(1, 200), default=20)
    parser.add_argument(
        "--outage", type=bounded(0, 150), default=TURN_SECONDS + 5, help="seconds, once"
    )
    parser.add_argument("--chats", action="store_true", help="only a group chat beside the tables")
    parser.add_argument("--slash", action="store_true", help="tables move by slash commands")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", action="store_true", help="keep the bot's database and log")
    options = vars(parser.parse_args(argv))
    keep, kills, began = options.pop("keep"), options["kills"], time.monotonic()
    with nullcontext(tempfile.mkdtemp()) if keep else tempfile.TemporaryDirectory() as directory:
        if keep:
            print(f"The database and the log are in {directory}", file=sys.stderr)
        others = [GroupChats] if options.pop("chats") else BESIDE_TABLES
        run = survive(directory, **options, others=others, checked=False)
        done, faults = asyncio.run(asyncio.wait_for(run, 600 + 10 * kills))
    for name, cases in faults.items():
        for case in cases[:CASES_SHOWN]:
            print(f"{name}: {case}")
    return print_report(
        [
            Figure("Kills", kills),
            Figure("Time", time.monotonic() - began, "s"),
            *(Figure(name, count) for name, count in done.items()),
            *(Figure(name, len(cases), goal=0) for name, cases in faults.items()),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
