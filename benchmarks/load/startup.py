"""From starting the process to its first answer, with a large SQLite database.

The live games are played into being. The finished ones are copies of one game to ten points, with
its whole log, so the file takes about 20 kB for each. It is in the page cache when the bot starts.
"""

import random
import sqlite3
import statistics
import time
from contextlib import closing

from benchmarks.load.club import introduce, logged_errors, resident_mb, seat
from benchmarks.load.report import Figure, bounded
from tests.loopback import ROOMY, UNPACED, BotProcess, Limits, Loopback, gather_parties

# Where a game is stored: each SQL table, and its column that holds the game's number.
GAME_ROWS = {
    "tables": "id",
    "seats": "table_id",
    "log": "table_id",
    "league_results": "id",
    "league_participants": "result_id",
}


def add_arguments(parser):
    parser.add_argument("--live", type=bounded(1, 5000), default=1000)
    parser.add_argument("--finished", type=bounded(1, 500_000), default=100_000)
    parser.add_argument("--starts", type=bounded(1, 20), default=5)


async def measure(options, directory, settings):
    async with Loopback(limits=ROOMY, checked=False) as discord:
        first, *parties = gather_parties(
            discord, 1 + options.live, options.seed, stuck_seconds=options.give_up
        )
        async with BotProcess(discord, directory, **UNPACED | settings) as bot:
            introduce(bot, [first, *parties])
            await first.sit()
            await first.finish()
            await seat(parties, random.Random(options.seed))
            await discord.quiet()
            await bot.terminate()
        (finished,) = first.endings
        copy_game(bot.database, int(finished), options.finished - 1)
        discord.limits = Limits()
        bot, seconds = BotProcess(discord, directory, **settings), []
        for _ in range(options.starts):
            party = next(party for party in parties if party.prompt)
            began = time.monotonic()
            async with bot:
                move = await party.move()
                await discord.until(lambda move=move: move.confirmed)
                seconds.append(move.confirmed - began)
                memory = resident_mb(bot)
                await bot.terminate()
        return [
            Figure("Database", bot.database.stat().st_size / 10**6, "MB"),
            Figure("Start to the first confirmed move, median", statistics.median(seconds), "s"),
            Figure(f"The slowest of {len(seconds)}", max(seconds), "s", 5),
            Figure("Memory then", memory, "MB"),
            logged_errors(bot),
        ]


def copy_game(database, game, copies):
    """Store a finished game again under each of the next `copies` numbers."""
    with closing(sqlite3.connect(database)) as db, db:
        ((last,),) = db.execute(
            "UPDATE counters SET value = value + ? WHERE name = 'tables' RETURNING value", (copies,)
        )
        db.execute("CREATE TEMP TABLE copies (copy INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO copies VALUES (?)", zip(range(last - copies + 1, last + 1)))
        db.execute("UPDATE leagues SET last_position = ?", (last,))
        for table, key in GAME_ROWS.items():
            # Interaction ids are unique. These are small enough never to meet a real one.
            changed = {key: "copy", "position": "copy", "interaction_id": "copy * 1000 + decision"}
            columns = [column for _, column, *_ in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, column) for column in columns)
            db.execute(
                f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table}"
                f" WHERE {key} = ?",
                (game,),
            )
