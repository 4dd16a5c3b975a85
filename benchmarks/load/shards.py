"""Two processes on PostgreSQL, where one answers a move in a DM and the other holds its table.

Games of twelve hands are played at one table, with no latency and no limit. If a move replayed its
game, the last hands would cost more than the first. `TEST_POSTGRES_URL` names the server.
"""

import time
from statistics import mean

import psutil

from benchmarks.load.club import logged_errors
from benchmarks.load.delays import answer_delay
from benchmarks.load.overhead import REST_SECONDS
from benchmarks.load.report import Figure, bounded, timings
from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback, Party
from tests.support.postgres import SERVER, scratch_database


def add_arguments(parser):
    parser.add_argument("--games", type=bounded(1, 50), default=2)


async def measure(options, directory, settings):
    if not SERVER:
        raise SystemExit("Set TEST_POSTGRES_URL to a server on which databases may be created.")
    async with (
        scratch_database() as url,
        Loopback(limits=ROOMY, checked=False, shards=2) as discord,
    ):
        settings = UNPACED | settings | {"DATABASE_URL": url, "SHARD_COUNT": 2}
        async with (
            BotProcess(discord, directory, **settings, SHARD_IDS=0) as front,
            BotProcess(discord, directory, **settings, SHARD_IDS=1) as owner,
        ):
            first, last = [], []
            for number in range(options.games):
                channel = discord.add_channel(discord.add_guild(shard=1))
                party = Party(discord, channel, seed=f"{options.seed}:{number}")
                await party.sit(hands=12)
                moves = await play(discord, party, [front, owner])
                first += moves[: len(moves) // 4]
                last += moves[-len(moves) // 4 :]
            return [
                *figures("first quarter of a game", first),
                *figures("last quarter", last),
                *map(logged_errors, (front, owner)),
            ]


async def play(discord, party, bots):
    """For each move, the seconds until its answer and the processor seconds of both bots."""
    processes, moves = [psutil.Process(bot.pid) for bot in bots], []

    def used():
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    before = used()
    while await party.move():
        await discord.quiet(REST_SECONDS)
        moves.append((answer_delay(party.moves[-1], time.monotonic()), used() - before))
        before += moves[-1][1]
    return moves


def figures(when, moves):
    answers, costs = zip(*moves, strict=True)
    return [
        *timings(f"Tap to answer, {when}", answers),
        Figure(f"Processor a move, {when}", 1000 * mean(costs), "ms"),
    ]
