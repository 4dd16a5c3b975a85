"""Setting up many tables, and watching the process that serves them."""

import asyncio

import psutil

from benchmarks.load.report import Figure

DAY = 86_400
# Seating is paced by the bot's answers, a few tables at a time.
AT_ONCE = 20


async def seat(parties, rng):
    """Seat everyone and play part of a hand, so that the tables are not in step."""
    places = asyncio.Semaphore(AT_ONCE)

    async def begin(party, moves):
        async with places:
            # A table that waits for the others to be seated must not be played by its clock.
            await party.sit(turn_seconds=DAY)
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
