"""The bot's memory over many finished games, played to one point and as fast as it can.

Growth is the rise of the line fitted to the samples, after the first quarter of the games has
filled the caches.
"""

import asyncio
import itertools
import statistics

from benchmarks.load.club import introduce, logged_errors, resident_mb
from benchmarks.load.report import Figure, bounded
from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback, Party, gather_parties

SAMPLES = 40
# The allocator takes and returns memory in arenas of 1 MiB, so less than two cannot be told.
NOISE_MB = 2
PATIENT = {"stuck_seconds": 300}  # newcomers wait their turn for a DM to be opened


def add_arguments(parser):
    parser.add_argument("--games", type=bounded(SAMPLES, 20_000), default=2000)
    parser.add_argument("--tables", type=bounded(1, 200), default=50)
    parser.add_argument(
        "--newcomers", action="store_true", help="four new people for each game, not a rematch"
    )


async def measure(options, directory, settings):
    tickets, finished = iter(range(options.games)), itertools.count(1)
    samples = {}

    async def play(party):
        for ticket in tickets:
            if not party.moves:
                await party.sit(points=1)
            elif options.newcomers:
                party.go_home()
                party = Party(discord, party.channel, seed=f"{options.seed}:{ticket}", **PATIENT)
                await party.sit(points=1)
            else:
                await party.rematch()
            await party.finish()
            if (games := next(finished)) % (options.games // SAMPLES) == 0:
                samples[games] = resident_mb(bot)

    async with Loopback(limits=ROOMY, checked=False) as discord:
        parties = gather_parties(discord, options.tables, options.seed, **PATIENT)
        async with BotProcess(discord, directory, **UNPACED | settings) as bot:
            introduce(bot, parties)
            await asyncio.gather(*map(play, parties))
            errors = logged_errors(bot)
    warm = {games: mb for games, mb in samples.items() if games >= options.games / 4}
    slope = statistics.linear_regression(list(warm), list(warm.values())).slope
    return [
        *(Figure(f"After {n:,} games", samples[n], "MB") for n in list(samples)[4::5]),
        Figure("Peak", max(samples.values()), "MB", 150),
        Figure(f"Growth over {options.games:,} games", slope * options.games, "MB", NOISE_MB),
        errors,
    ]
