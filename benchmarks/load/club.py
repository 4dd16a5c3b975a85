"""Setting up many tables, and watching the process that serves them."""

import asyncio
import sqlite3
from contextlib import closing

import psutil

from benchmarks.load.report import Figure

LONGEST_QUICK_TURN = 3599
# Seating is paced by the bot's answers, a few tables at a time.
AT_ONCE = 10


def introduce(bot, parties, **choices):
    """Store everyone's DM, as after an earlier game, and any other columns of `people`."""
    columns = ["user_id", "dm_channel_id", *choices]
    rows = [(p.id, p.dm.id, *choices.values()) for party in parties for p in party.people]
    with closing(sqlite3.connect(bot.database, timeout=30)) as db, db:
        places = ", ".join("?" * len(columns))
        db.executemany(f"INSERT INTO people ({', '.join(columns)}) VALUES ({places})", rows)


def trick_ends(bot):
    """The table and decision of each move that finished a trick, as its button numbers it."""
    ends, players, played = set(), 4, 0
    with closing(sqlite3.connect(bot.database)) as db:
        for table, decision, entry in db.execute(
            "SELECT table_id, decision, entry FROM log ORDER BY table_id, decision"
        ):
            if entry.startswith("deal"):
                players, played = 4, 0
            players -= entry.endswith("alone")
            played += entry.startswith("play")
            if entry.startswith("play") and played % players == 0:
                ends.add((str(table), decision - 1))
    return ends


async def seat(parties, rng, in_channel=0):
    """Seat everyone and play part of a hand, so that the tables are not in step."""
    places = asyncio.Semaphore(AT_ONCE)

    async def begin(party, moves):
        async with places:
            # A table that waits for the others to be seated must not be played by its clock.
            await party.sit(turn_seconds=0 if party.channel.without_bot else LONGEST_QUICK_TURN)
            if in_channel:
                await party.move_to_channel(in_channel)
            for _ in range(moves):
                await party.move()

    async with asyncio.TaskGroup() as group:
        for party in parties:
            group.create_task(begin(party, rng.randint(1, 5 * len(party.people))))


def resident_mb(bot):
    """The resident memory of the bot and of any processes that it has started, added up."""
    process = psutil.Process(bot.pid)
    return sum(each.memory_info().rss for each in (process, *process.children(True))) / 10**6


def logged_errors(bot):
    """A run that only looks fast because it failed must not pass."""
    if count := bot.log.count("Traceback"):
        print(bot.log[bot.log.index("Traceback") :][:3000])
    return Figure("Tracebacks in the bot's log", count, goal=0)
