"""Kill the bot at random moments while tables play, then audit the database and the channels.

People who get no answer tap again, as real ones do. One outage is longer than the turn clock. A
post is only safe from being repeated for as long as Discord remembers its nonce, a few minutes, and
every restart here comes within that. The kills wait for a table that has fallen silent, and it is
stuck if the same process does not get it going. Exits 1 if anything is amiss.
"""

import argparse
import asyncio
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from typing import NamedTuple

from benchmarks.load.report import Figure, bounded, print_report
from euchre.scoring import TRICKS
from storage import tables as stored
from storage.connect import connected
from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback, gather_parties
from tests.loopback.party import REMATCH

TURN_SECONDS = 30  # the shortest allowed
# Latency widens the gap between a request taking effect and the bot hearing that it has.
LATENCY = 0.02
STARTUP_KILLS = 0.1
# A table this long without a move gets this long more, with no kill, to make one.
SILENT_SECONDS, RESCUE_SECONDS = 10, 10


class Outcome(NamedTuple):
    """What was played, and the cases of each thing that must not happen."""

    played: dict[str, int]
    faults: dict[str, list]


class Entry(NamedTuple):
    seat: int | None
    text: str
    interaction_id: int | None


async def survive(
    directory, *, tables, kills, seed, outage=0, slash=False, uptime=1.5, points=3, checked=True
):
    """Play through kills that each come within `uptime` seconds of play resuming."""
    rng = random.Random(seed)
    stuck, calm = [], asyncio.Event()

    seen = {}  # party -> how far it had got, and when that was first seen

    async def play(party):
        await party.sit(points=points, turn_seconds=TURN_SECONDS)
        await party.finish()
        while not calm.is_set():
            await party.rematch()
            await party.finish()

    def silent_for(party):
        progress = len(party.moves), len(party.endings)
        if seen.get(party, [None])[0] != progress:
            seen[party] = progress, time.monotonic()
        return 0 if playing[party].done() else time.monotonic() - seen[party][1]

    async def wait_for_the_silent():
        silent = [party for party in parties if silent_for(party) > SILENT_SECONDS]
        give_up = time.monotonic() + RESCUE_SECONDS
        while silent and time.monotonic() < give_up:
            await asyncio.sleep(0.1)
            silent = [party for party in silent if silent_for(party) > SILENT_SECONDS]
        for party in silent:
            stuck.append(f"{party.channel.name} after {party.moves[-1:]}")
            playing[party].cancel()

    async def play_resumes():
        moves = sum(len(party.moves) for party in parties)
        await discord.until(
            lambda: sum(len(party.moves) for party in parties) > moves or len(stuck) == tables, None
        )

    async with Loopback(limits=ROOMY, latency=LATENCY, checked=checked) as discord:
        manner = {"typed": slash, "patience": 0.5, "stuck_seconds": 3600}
        parties = gather_parties(discord, tables, seed, **manner)
        async with BotProcess(discord, directory, **UNPACED) as bot:
            async with asyncio.TaskGroup() as group:
                playing = {party: group.create_task(play(party)) for party in parties}
                for kill in range(kills):
                    await play_resumes()
                    await wait_for_the_silent()
                    await asyncio.sleep(rng.uniform(0, uptime))
                    await bot.kill()
                    await asyncio.sleep(outage if kill == kills // 2 else 0)
                    if rng.random() < STARTUP_KILLS:
                        await bot.launch()
                        await asyncio.sleep(rng.uniform(0, uptime / 2))
                        await bot.kill()
                    await bot.start()
                calm.set()
                while (await asyncio.wait(playing.values(), timeout=1))[1]:
                    await wait_for_the_silent()
            await discord.quiet()
            await bot.terminate()
            return audit(bot, parties, stuck, await finished_for_people(bot))


async def finished_for_people(bot):
    """The table and decision of each card that quick finish was right to play."""
    automatic = set()
    async with connected(f"sqlite:///{bot.database}") as db:
        for (table_id,) in await db.fetch("SELECT id FROM tables"):
            table, decision = await stored.load(db, table_id), 0
            for hand in table.game.hands:
                decision += 1 + len(hand.moves)
                tricks = hand.public.tricks[table.settled_after(hand.public) or TRICKS :]
                cards = sum(map(len, tricks))
                automatic |= {(str(table_id), each) for each in range(decision - cards, decision)}
    return automatic


def audit(bot, parties, stuck, automatic):
    """Compare what the people did and saw with what is stored."""
    with closing(sqlite3.connect(bot.database)) as db:
        rows = db.execute("SELECT table_id, decision, seat, entry, interaction_id FROM log")
        # A button carries the number of entries before its move, and the log counts from 1.
        log = {(str(table), decision - 1): Entry(*rest) for table, decision, *rest in rows}
        results = Counter(str(game) for (game,) in db.execute("SELECT id FROM league_results"))
        damage = [text for (text,) in db.execute("PRAGMA integrity_check") if text != "ok"]
    moves = [move for party in parties for move in party.moves]
    meant = {each.id: (move.table, move.decision) for move in moves for each in move.attempts}
    deals = Counter(table for (table, _), entry in log.items() if entry.seat is None)
    games = Counter(table for party in parties for table in party.endings)
    played = {
        "Moves": len(moves),
        "Moves tried more than once": sum(len(move.attempts) > 1 for move in moves),
        "Moves stored but never confirmed": sum(
            not move.confirmation and _stored(move, log) for move in moves
        ),
        "Games finished": len(games),
    }
    faults = {
        "Confirmed moves lost": [m for m in moves if m.confirmation and not _stored(m, log)],
        "Moves applied twice": [
            key
            for key, entry in log.items()
            if entry.interaction_id and meant.get(entry.interaction_id) != key
        ],
        "Moves made for a person who was timed out": [
            key
            for key, entry in log.items()
            if entry.seat is not None and not entry.interaction_id and key not in automatic
        ],
        "Results counted twice, or never": list((results - games) + (games - results)),
        "Channel messages posted twice, or never": [
            each for party in parties for each in _misposts(party, deals)
        ],
        "Tables stuck": stuck,
        "Damage to the database": damage,
        "Tracebacks in the bot's log": [text[:3000] for text in bot.log.split("Traceback")[1:]],
    }
    return Outcome(played, faults)


def _stored(move, log):
    entry = log.get((move.table, move.decision))
    attempts = [attempt.id for attempt in move.attempts]
    return bool(entry) and entry.text == move.action and entry.interaction_id in attempts


def _misposts(party, deals):
    endings = Counter(each for m in party.channel.history() for each in m.buttons(REMATCH))
    yield from (f"{count} messages with {button}" for button, count in endings.items() if count > 1)
    for table in party.endings:
        boards = {update.message for update in party.boards[table]}
        if len(boards) != deals[table]:
            yield f"table {table}: {len(boards)} boards for {deals[table]} hands"


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crashes", description=__doc__)
    parser.add_argument("--kills", type=bounded(1, 1000), default=200)
    parser.add_argument("--tables", type=bounded(1, 200), default=20)
    parser.add_argument(
        "--outage", type=bounded(0, 150), default=TURN_SECONDS + 5, help="seconds, once"
    )
    parser.add_argument("--slash", action="store_true", help="slash commands only, no buttons")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(argv)
    with tempfile.TemporaryDirectory() as directory:
        run = survive(directory, **vars(options), checked=False)
        played, faults = asyncio.run(asyncio.wait_for(run, 600 + 10 * options.kills))
    for name, cases in faults.items():
        for case in cases[:5]:
            print(f"{name}: {case}")
    figures = [Figure(name, count) for name, count in ({"Kills": options.kills} | played).items()]
    return print_report(figures + [Figure(name, len(c), goal=0) for name, c in faults.items()])


if __name__ == "__main__":
    sys.exit(main())
