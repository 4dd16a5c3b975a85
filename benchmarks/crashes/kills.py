"""The run: start the activities, kill the bot again and again, and let them finish."""

import asyncio
import random
import sys
import time
from contextlib import suppress

from benchmarks.crashes.audit import audit
from benchmarks.crashes.supervisor import Supervisor
from benchmarks.crashes.tables import Rematches
from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback
from tests.loopback.party import TABLES_A_SERVER

# Latency widens the gap between a request taking effect and the bot hearing that it has.
LATENCY = 0.02
STARTUP_KILLS = 0.1
KILLS_A_PROGRESS_LINE = 50


async def survive(
    directory,
    *,
    tables,
    kills,
    seed,
    others=(),
    outage=0,
    slash=False,
    uptime=1.5,
    points=3,
    checked=True,
):
    """Play through kills that each come within `uptime` seconds of play resuming.

    `others` are the kinds of `Activity` that go on beside the tables.
    """
    outcome = None
    try:
        async with Loopback(limits=ROOMY, latency=LATENCY, checked=checked) as discord:
            guilds = [discord.add_guild() for _ in range(0, tables, TABLES_A_SERVER)]
            activities = [
                Rematches(discord, guilds[n // TABLES_A_SERVER], f"{seed}:{n}", points, slash)
                for n in range(tables)
            ]
            activities += [kind(discord, discord.add_guild(), seed) for kind in others]
            async with BotProcess(discord, directory, **UNPACED) as bot:
                async with Supervisor(activities) as supervisor:
                    await _kill_often(bot, supervisor, random.Random(seed), kills, uptime, outage)
                with suppress(TimeoutError):  # the judge may be adding reports for a long time
                    await discord.quiet()
                await bot.terminate()
                outcome = await audit(bot, activities)
                outcome.done["Times that the kills waited for an activity"] = supervisor.waits
                outcome.faults["Invalid requests, or errors in the loopback"] = errors = []
    except Exception as error:
        if outcome is None:
            raise
        errors.append(repr(error))  # which the loopback raises only as it closes
    return outcome


async def _kill_often(bot, supervisor, rng, kills, uptime, outage):
    began = time.monotonic()
    for kill in range(1, kills + 1):
        await supervisor.wait_for_progress()
        await supervisor.wait_for_the_silent()
        await asyncio.sleep(rng.uniform(0, uptime))
        await bot.kill()
        await asyncio.sleep(outage if kill == kills // 2 + 1 else 0)
        if rng.random() < STARTUP_KILLS:
            await bot.launch()
            await asyncio.sleep(rng.uniform(0, uptime / 2))
            await bot.kill()
        await bot.start()
        if kill % KILLS_A_PROGRESS_LINE == 0:
            seconds = time.monotonic() - began
            print(f"{kill} kills in {seconds:.0f} s. {supervisor.summary()}", file=sys.stderr)
