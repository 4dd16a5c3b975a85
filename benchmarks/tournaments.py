"""Processor time of one score report in a round robin of 64 teams, against one of 8.

python -m benchmarks.tournaments [--runs 4]

The bot runs on the simulator. A report is all that follows from opening the form, sending it and
an opponent's Confirm, the notices and the overview included. Fails if the ratio is over three.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from statistics import mean
from types import coroutine

from bot.competitions import accepted_scores, lifecycle, teams
from bot.competitions.delivery.competition_delivery import EDIT_SECONDS
from bot.competitions.model import ScoreReport
from bot.competitions.terms import CompetitionKind
from bot.competitions.tournament import Tournament
from bot.hosting.serving import tune_collector
from bot.tables.model import Person
from storage.competitions import reports
from tests.support.club import open_club
from tests.support.forms import send_score

SMALL, LARGE = 8, 64
MOST = 3
REPORTS = 7  # which is all that the small one has left, three quarters of the way through


async def round_robin(club, size, played):
    """Starts one, and enters this share of its matches. Returns its members by id."""
    db, now = club.db, club.tables.clock()
    await club.say(club.organiser, "tournament open", place="in person")
    cup = await lifecycle.find(db, club.guild.id, CompetitionKind.TOURNAMENT)
    members = [club.add_member(f"Member {number}") for number in range(2 * size)]
    for number in range(size):
        pair = [Person(member.id, member.name) for member in members[2 * number :][:2]]
        await teams.enter(db, cup, f"Team {number}", pair, now)
    await teams.start(db, cup, now)
    async with lifecycle.changing(db, cup, now) as (tx, cup):
        for booking in cup.bookings[: int(played * len(cup.bookings))]:
            agreed = ScoreReport(1, (10, booking.number % 10), reported_at=now, stands_at=now)
            await reports.save(tx, booking.id, agreed)
    await accepted_scores.stop_waiting(db, cup, now)
    await club.say(club.organiser, "tournament status")
    await club.wait(60)
    return {member.id: member for member in members}


@coroutine
def without_driver(step):
    """Await `step`. Returns its result, and the time that the loop's thread spent on other tasks.

    That leaves out the simulated players, and the simulator's polling for the bot to be idle.
    """
    spent = 0.0
    while True:
        try:
            awaited = step.send(None)
        except StopIteration as end:
            return end.value, spent
        began = time.thread_time()
        yield awaited
        spent += time.thread_time() - began


async def report_seconds(club, members):
    """Of the event loop's thread, for the next match's score."""
    cup = await lifecycle.find(club.db, club.guild.id, CompetitionKind.TOURNAMENT)
    booking = Tournament(cup).unplayed[0]
    winner, loser = (members[booking.side(side)[0].user_id] for side in (0, 1))
    spent = 0.0

    async def timed(step):
        nonlocal spent
        result, answering = await without_driver(step)
        _, following = await without_driver(club.wait(EDIT_SECONDS))
        spent += answering + following
        return result

    def latest(words):
        posts = reversed(club.posts())
        return next(p for p in posts if words in p.content and f"<@{loser.id}>" in p.content)

    form = await timed(club.tap(winner, latest("your next match"), "Report score"))
    await timed(send_score(winner, form, 10, 4))
    await timed(club.tap(loser, latest("Is that right?"), "Confirm"))
    assert lifecycle.booking_in(await lifecycle.reloaded(club.db, cup), booking.id).games
    return spent


async def measure(size, played):
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(f"sqlite:///{folder}/cup.db") as club:
            tune_collector()
            members = await round_robin(club, size, played)
            return mean([await report_seconds(club, members) for _ in range(REPORTS)])


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4)
    runs, ratios = parser.parse_args().runs, []
    for played in 0, 0.75:
        # In turn, so that a busy spell of the machine falls on both.
        times = [await measure(size, played) for size in (SMALL, LARGE) * runs]
        small, large = mean(times[::2]), mean(times[1::2])
        ratios.append(large / small)
        print(
            f"{played:.0%} played: {small * 1000:.0f} ms with {SMALL} teams, "
            f"{large * 1000:.0f} ms with {LARGE}, ratio {ratios[-1]:.1f}",
            flush=True,
        )
    return max(ratios) > MOST


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
