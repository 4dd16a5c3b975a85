"""Many tables at a steady pace, under Discord's limits.

Tables are seated and brought to different points of a hand, with no limits. The bot is then
restarted within them, and play goes on for a while before the clock starts. Times run from the
moment a person acts to the moment the server has the bot's request, latency included. A move is
answered when the mover's hand changes, which may be later than the first response.
"""

import asyncio
import gc
import os
import random
import re
import time
from bisect import bisect_left
from collections import Counter
from contextlib import suppress

import psutil

from benchmarks.load import delays
from benchmarks.load.club import introduce, logged_errors, resident_mb, seat, trick_ends
from benchmarks.load.report import Figure, bounded, percentile, timings
from tests.loopback import ROOMY, UNPACED, BotProcess, ChatParty, Limits, Loopback, gather_parties
from tests.loopback.interactions import ACKNOWLEDGE, THINK

# After the last tap, what is still owed has this long to arrive.
DRAIN_SECONDS = 30
RECOVERY_SECONDS = 15  # after which the tables that go on should have full service
AFTERWARDS_SECONDS = 30  # of that service, which are measured too
WARM_UP_SECONDS = 20  # of play before the clock starts, in which every table is loaded again


def add_arguments(parser):
    parser.add_argument("--tables", type=bounded(1, 2000), default=200)
    parser.add_argument("--seconds", type=bounded(1, 3600), default=180)
    parser.add_argument("--pace", type=bounded(0.1, 60), default=5, help="mean seconds a move")
    parser.add_argument("--computers", type=bounded(0, 3), default=0, help="at each table")
    parser.add_argument("--slash", action="store_true", help="slash commands only, no buttons")
    parser.add_argument("--in-channel", type=bounded(0, 4), default=0, help="players at each table")
    parser.add_argument("--group-chats", action="store_true", help="four in each, without the bot")
    parser.add_argument("--alerts", action="store_true", help="everyone has `/notify always`")
    parser.add_argument(
        "--chat", type=bounded(0, 1000), default=0, help="messages a second in other channels"
    )
    parser.add_argument(
        "--table-chat", type=bounded(0, 1000), default=0, help="the same in the tables' channels"
    )
    parser.add_argument(
        "--then", type=bounded(1, 2000), help="tables that go on afterwards, to time the recovery"
    )
    parser.add_argument(
        "--latency", type=bounded(0.0, 2), default=0.05, help="seconds to Discord and back"
    )


async def measure(options, directory, settings):
    rng = random.Random(options.seed)
    async with Loopback(limits=ROOMY, checked=False) as discord:
        parties = _gather(discord, options)
        async with BotProcess(discord, directory, **settings | UNPACED) as bot:
            introduce(bot, parties, **{"notify": "always"} if options.alerts else {})
            await seat(parties, rng, options.in_channel)
            await discord.quiet(1, within=options.give_up)
            await bot.terminate()
        discord.limits, discord.latency = Limits(), options.latency
        async with BotProcess(discord, directory, **settings) as bot:
            await discord.quiet(2, within=options.give_up)
            # The generator's own collections would otherwise be timed as the bot's delays.
            gc.freeze()
            run = Run(discord, bot, options)
            talk = asyncio.gather(
                run.chat(
                    [discord.add_channel(parties[0].channel.guild or discord.add_guild())],
                    parties,
                    options.chat,
                ),
                run.chat([party.channel for party in parties], parties, options.table_chat),
            )
            await run.play(parties, rng)
            await talk
            figures = [*run.waits(parties), *run.requests(), *run.costs(), *run.recovery]
            return [*figures, logged_errors(bot)]


def _gather(discord, options):
    count, seed, stuck = options.tables, options.seed, {"stuck_seconds": options.give_up}
    if options.group_chats:
        return [
            ChatParty(discord, seed=f"{seed}:{n}", restless=DRAIN_SECONDS, **stuck)
            for n in range(count)
        ]
    manner = {"people": 4 - options.computers, "typed": options.slash}
    return gather_parties(discord, count, seed, **manner, **stuck)


class Run:
    """The timed part."""

    def __init__(self, discord, bot, options):
        self.discord, self.bot, self.pace = discord, bot, options.pace
        self.start = time.monotonic() + WARM_UP_SECONDS
        self.seconds, self.computers = options.seconds, options.computers
        self.stop = self.end = self.start + self.seconds
        self.busy = self.moves = 0
        self.in_chats = options.group_chats
        self.survivors, self.levels, self.recovery = options.then or 0, [], []
        self.lags, self.syncs, self.memory, self.cores = [], [], [], {}
        self.own_memory = []

    async def play(self, parties, rng):
        tables = [
            asyncio.create_task(self._play(each, random.Random(rng.random()), n < self.survivors))
            for n, each in enumerate(parties)
        ]
        await asyncio.sleep(self.start - time.monotonic())
        await asyncio.gather(self._watch(), asyncio.to_thread(self._watch_disk))
        if self.survivors:
            self.recovery = await self._recover(parties[: self.survivors])
        done, waiting = await asyncio.wait(tables, timeout=DRAIN_SECONDS)
        for table in waiting:
            table.cancel()
        for table in done:
            table.result()
        with suppress(TimeoutError):
            await self.discord.quiet(2, within=DRAIN_SECONDS)
        self.end = time.monotonic()

    async def _recover(self, parties):
        """The other tables are left in mid-turn, so each sends its reminder meanwhile."""
        since, levels = self.stop + RECOVERY_SECONDS, []
        while (now := time.monotonic()) < since + AFTERWARDS_SECONDS:
            levels.append((now, self._level()))
            await asyncio.sleep(0.25)
        back = next((at for at, level in levels if not level), now)
        moves = [
            (party, move)
            for party in parties
            for move in party.moves
            if since <= move.attempts[0].created < now - 1
        ]
        made = Figure("Afterwards: people's moves", len(moves) / (now - 1 - since), "/s")
        if not moves:
            return [made]  # the bot is still overwhelmed, whatever level it has logged
        pictured = sum((move.table, move.decision) in party.pictured for party, move in moves)
        later = [level for at, level in levels if at >= since]
        return [
            made,
            Figure("Back at full service in", back - self.stop, "s", RECOVERY_SECONDS),
            Figure("Afterwards: time at full service", 100 * later.count(0) / len(later), "%"),
            Figure("Afterwards: load level, highest", max(later)),
            Figure("Afterwards: prompts with a picture", 100 * pictured / len(moves), "%"),
            *timings("Afterwards: tap to answer", [delays.answer_delay(m, now) for _, m in moves]),
        ]

    async def chat(self, channels, parties, rate):
        """Messages at a steady rate, in each channel in turn."""
        for number in range(rate * self.seconds):
            await asyncio.sleep(self.start + number / rate - time.monotonic())
            turn = number % len(channels)
            parties[turn].people[0].say(channels[turn], "Did you see that?")

    def _level(self):
        return int(["0", *re.findall(r"Load level (\d)", self.bot.log)][-1])

    async def _play(self, party, rng, survives):
        # Moves are due on a schedule, so that a slow bot does not lighten its own load.
        due = time.monotonic() + rng.uniform(0, max(self.pace, WARM_UP_SECONDS / 2))
        while due < self.stop or (survives and not self.recovery):
            await asyncio.sleep(due - time.monotonic())
            if not await party.next_prompt():
                await party.rematch()
                await party.next_prompt()
            if time.monotonic() > self.stop and not survives:
                return
            await party.move()
            due = max(due, time.monotonic() - self.pace) + self.pace * rng.uniform(0.5, 1.5)
        await party.next_prompt()

    async def _watch(self):
        processes = {"bot": psutil.Process(self.bot.pid), "load generator": psutil.Process()}
        for process in (psutil, *processes.values()):
            process.cpu_percent()
        while (before := time.monotonic()) < self.stop:
            await asyncio.sleep(0.05)
            self.lags.append(time.monotonic() - before - 0.05)
            if len(self.lags) % 20 == 1:
                self.levels.append(self._level())
            if len(self.lags) % 100 == 1:
                self._weigh(processes["bot"])
        self._weigh(processes["bot"])
        self.cores = {name: process.cpu_percent() for name, process in processes.items()}
        self.busy = psutil.cpu_percent()

    def _weigh(self, process):
        self.own_memory.append(process.memory_info().rss / 10**6)
        self.memory.append(resident_mb(self.bot))

    def _watch_disk(self):
        # Every answer waits for a commit, so a busy disk must be told from a slow bot.
        with self.bot.database.with_name("probe").open("wb", buffering=0) as file:
            while (before := time.monotonic()) < self.stop:
                file.write(bytes(4096))
                os.fsync(file.fileno())
                self.syncs.append(time.monotonic() - before)
                time.sleep(0.25)

    def waits(self, parties):
        answers, prompts, pauses, boards, tricks = [], [], [], [], []
        pictured, ends = 0, trick_ends(self.bot)
        for party in parties:
            moves = [m for m in party.moves if self.start <= m.attempts[0].created < self.stop]
            pictured += sum((move.table, move.decision) in party.pictured for move in moves)
            last_cards = [move for move in moves if (move.table, move.decision) in ends]
            tricks += delays.board_delays(party, last_cards, self.end)
            answers += (delays.answer_delay(move, self.end) for move in moves)
            prompts += delays.prompt_delays(party, moves, self.end)
            pauses += delays.pauses(party, moves)
            boards += delays.board_delays(party, moves, self.end)
        sent = [each for each in self.discord.interactions.values() if each.created >= self.start]
        responses = [delays.response_delay(each, self.end) for each in sent]
        deferred = sum(each.answer_type in (THINK, ACKNOWLEDGE) for each in sent)
        missed = sum(
            not each.answered
            for each in self.discord.interactions.values()
            if each.created >= self.start - WARM_UP_SECONDS
        )
        self.moves = len(answers)
        return [
            Figure(f"People's moves at {len(parties):,} tables", self.moves / self.seconds, "/s"),
            Figure("Moves offered", len(parties) / self.pace, "/s"),
            Figure("Load level, median", percentile(self.levels, 50)),
            Figure("Load level, highest", max(self.levels)),
            Figure("Prompts with a picture", 100 * pictured / self.moves, "%"),
            Figure(
                "Interactions unanswered", 100 * sum(not e.answered for e in sent) / len(sent), "%"
            ),
            Figure("Interactions missing the deadline, warm-up included", missed, goal=0),
            Figure("First responses that were deferrals", deferred),
            *timings("Tap to first response", responses, 250),
            *timings("Tap to answer", answers, 250),
            # Among computers, a person's move may never lead straight to a prompt.
            *timings("Tap to the next prompt", prompts, None if self.computers else 1000),
            *timings("The same across a deal or computers' moves", pauses),
            *timings("Board behind the game", boards),
            *timings("Board behind a finished trick", tricks, 5000),
        ]

    def requests(self):
        log = self.discord.requests
        refused = Counter(each.over_global_limit for each in log if each.status == 429)
        counted = [each for each in log if each.counted and self.start <= each.time < self.stop]
        times = [each.time for each in counted]
        peak = max((n + 1 - bisect_left(times, at - 1) for n, at in enumerate(times)), default=0)
        routes = Counter(each.route for each in counted).most_common()
        dms = {str(each.id) for each in self.discord.channels.values() if each.recipient}
        for_tables = sum("channels" in each.path or "guilds/" in each.path for each in counted)
        in_dms = sum(not dms.isdisjoint(each.path.split("/")) for each in counted)
        return [
            Figure("Global 429s, warm-up included", refused[True], goal=0),
            Figure("Route 429s, warm-up included", refused[False]),
            Figure("Counted requests", len(counted) / self.seconds, "/s"),
            Figure("Counted requests a move", len(counted) / self.moves),
            *(Figure(f"  {route}", count / self.seconds, "/s") for route, count in routes),
            *[Figure("Counted requests for tables in chats", for_tables, goal=0)] * self.in_chats,
            Figure("Counted requests in DMs", in_dms / self.seconds, "/s"),
            Figure("Counted requests in the busiest second", peak),
        ]

    def costs(self):
        return [
            Figure("Memory of the bot's process, peak", max(self.own_memory), "MB", 150),
            Figure("The same with its worker processes", max(self.memory), "MB"),
            *(
                Figure(f"One core, used by the {name}", use, "%")
                for name, use in self.cores.items()
            ),
            Figure("Processor a move", 10 * self.cores["bot"] * self.seconds / self.moves, "ms"),
            Figure("All cores, used by anything", self.busy, "%"),
            *timings("A durable write beside the database", self.syncs),
            *timings("The load generator's own lag", self.lags),
        ]
