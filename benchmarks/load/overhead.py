"""One table against a discord.py bot that does nothing, tap for tap in the same run.

There is no latency and no limit, so the ratio is of the two processes' own work.
"""

import time

from benchmarks.load.club import introduce, logged_errors
from benchmarks.load.delays import answer_delay, response_delay
from benchmarks.load.report import Figure, bounded, percentile, timings
from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback, Person, gather_parties
from tests.loopback.process import IDLE_BOT

# Each tap finds both bots at rest, as it would at a table of people.
REST_SECONDS = 0.03


def add_arguments(parser):
    parser.add_argument("--moves", type=bounded(1, 10_000), default=500)
    parser.add_argument("--text", action="store_true", help="the players have chosen no pictures")


async def measure(options, directory, settings):
    async with (
        Loopback(limits=ROOMY, checked=False) as discord,
        Loopback(limits=ROOMY, checked=False) as other,
        BotProcess(discord, directory, **UNPACED | settings) as bot,
        BotProcess(other, directory, command=IDLE_BOT),
    ):
        (party,) = gather_parties(discord, 1, options.seed)
        introduce(bot, [party], **{"full_text": 1} if options.text else {})
        await party.sit()
        person = Person(other, "Ann", other.add_guild())
        message = await person.command(person.dm, "button").answer()
        taps = []
        while len(taps) < options.moves:
            await discord.quiet(REST_SECONDS)
            if not await party.move():
                await party.rematch()
                continue
            await discord.quiet(REST_SECONDS)
            taps.append(person.tap(message, "tap"))
            await taps[-1].answer()
        end = time.monotonic()
        first = [response_delay(move.attempts[0], end) for move in party.moves]
        ours = [answer_delay(move, end) for move in party.moves]
        idle = [response_delay(tap, end) for tap in taps]
        return [
            *timings("Tap to first response", first),
            *timings("Tap to answer", ours),
            *timings("The same for the idle bot", idle),
            Figure(
                "Ratio of the medians",
                percentile(ours, 50) / percentile(idle, 50),
                goal=2 if options.text else None,
            ),
            logged_errors(bot),
        ]
