"""Time a big league's commands, and what a correction or an import does to other people's moves.

python -m benchmarks.league [--database URL] [--results 10000 100000] [--judged 50000]
"""

import argparse
import asyncio
import tempfile
import time
from itertools import count
from random import Random
from statistics import median

from bot.core.model import Person
from bot.core.runtime.timing import Timeouts
from bot.league.careers import career
from bot.league.exporting import export
from bot.league.history import find_player, history
from bot.league.importing import store_sheet
from bot.league.links import link
from bot.league.model import Entrant, Entry, LeagueResult
from bot.league.reading import SheetReader
from bot.league.scorekeeping import Signature, correct
from bot.league.screens.games import history_screen
from bot.league.screens.standings import standings_screen
from bot.league.screens.stats import stats_screen
from bot.league.standings import standings
from bot.services import follow_up_games
from bot.skill.figures import skill_table
from bot.skill.screens.figures import skill_standings
from bot.tables import moves
from bot.tables.deadlines import attend
from bot.tables.dealer import Dealer
from bot.tables.model import Table
from bot.tables.pace import Pace
from bot.tables.seating import sit
from bot.tables.service import Tables
from euchre.league.sheets import Known
from euchre.players.judge import JUDGE_VERSION
from euchre.seats import SEATS
from storage.db.connect import connected
from storage.league.players import enrol
from storage.league.results import insert, new_positions, new_sheet_key

PLAYERS = 2_000
REGULAR = "Player 0"  # sits in one game in 25, twenty times the average
REPEATS = 20
FIRST_COPY = 10**9  # an id that no real game here reaches
NAMES = [f"Player {number}" for number in range(PLAYERS)]


def sheet(results):
    rng = Random(results)
    rows = ["Round,A1,A2,B1,B2,Score A,Score B"]
    for number in range(results):
        names = rng.sample(NAMES[1:], 4)
        if number % 25 == 0:
            names[0] = REGULAR
        scores = rng.sample((10, rng.randrange(10)), 2)
        rows.append(",".join(map(str, (number, *names, *scores))))
    return "\n".join(rows).encode()


class Players:
    """Four people in the league's own server, who play game after game through the real tables."""

    def __init__(self, db, guild_id):
        self.dealer, self.guild_id = Dealer(Random(0)), guild_id
        self.tables = follow_up_games(
            Tables(db, time.time, self.dealer, Pace(next_hand=0), Timeouts())
        )
        self.interactions = count(time.time_ns())
        self.table = None

    async def move(self):
        if self.table is None or not self.table.live:
            table = Table(guild_id=self.guild_id, channel_id=self.guild_id)
            for seat in SEATS:
                table = sit(table, Person(self.guild_id * 4 + seat, f"Member {seat}"))
            self.table = await self.tables.open(table)
        self.table = await self.tables.change(self.table.id, self.decide)

    def decide(self, table):
        seat = table.game.turn
        if seat is None:
            return attend(table, time.time(), self.dealer)
        action, user_id = table.game.hand.legal(seat)[0], table.holder(seat).user_id
        return moves.by_person(table, user_id, action, interaction_id=next(self.interactions))

    async def finish_a_game(self):
        await self.move()
        while self.table.live:
            await self.move()

    async def beside(self, work):
        """How long the work takes, and how late each move is when one is due every 20 ms."""
        task, delays, began = asyncio.ensure_future(work), [], time.perf_counter()
        while not task.done():
            due = time.perf_counter() + 0.02
            await asyncio.sleep(0.02)
            await self.move()
            delays.append(time.perf_counter() - due)
        await task
        return f"{time.perf_counter() - began:.2f} s; a move meanwhile: {spread(delays)}"


def spread(seconds):
    return f"median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"


async def timed(command, before=None):
    seconds = []
    for _ in range(REPEATS):
        if before:
            await before()
        began = time.perf_counter()
        await command()
        seconds.append(time.perf_counter() - began)
    return spread(seconds)


async def as_if_dealt(db, guild_id, table):
    """Give every imported result the counts of a dealt game, which `/stats` has to read."""
    async with db.transaction() as tx:
        await tx.execute(
            "UPDATE league_results SET (loners, plays) ="
            " (SELECT loners, plays FROM league_results WHERE id = $2) WHERE guild_id = $1",
            *(guild_id, table.id),
        )


async def judged_league(db, guild_id, games):
    """Copy one dealt game over and over among members, and store a verdict on each copy."""
    players, rng = Players(db, guild_id), Random(games)
    await players.finish_a_game()
    [row] = await db.fetch("SELECT * FROM tables WHERE id = $1", players.table.id)
    columns = ", ".join(name for name in row.keys() if name != "id")  # noqa: SIM118
    async with db.transaction() as tx:
        members = [
            await enrol(tx, guild_id, Entrant(name, user_id))
            for user_id, name in enumerate(NAMES, 1000)
        ]
        seated = {FIRST_COPY + number: rng.sample(members, 4) for number in range(games)}
        await tx.execute(
            "UPDATE tables SET judge_version = $1 WHERE id = $2", JUDGE_VERSION, row["id"]
        )
        await tx.execute_many(
            f"INSERT INTO tables (id, {columns}) SELECT $1, {columns} FROM tables WHERE id = $2",
            [(game, row["id"]) for game in seated],
        )
        results = [
            LeagueResult(game, Entry(tuple(m.id for m in four), (10, game % 10)), new_sheet_key())
            for game, four in seated.items()
        ]
        await insert(tx, guild_id, 1, await new_positions(tx, guild_id, games), results)
        await tx.execute_many(
            "INSERT INTO judged_players VALUES ($1, $2, 11, $3, 0.5, 4)",
            [(game, m.user_id, 3 * rng.random()) for game, four in seated.items() for m in four],
        )
        await tx.execute(
            f"INSERT INTO skill_totals SELECT {guild_id}, 1, 4, {JUDGE_VERSION}, user_id,"
            " SUM(hands), SUM(bidding), SUM(play), SUM(squares)"
            " FROM judged_players GROUP BY user_id"
        )


async def measure_skill(db, guild_id, games):
    """`/standings sort:skill` beside plain `/standings`, in turn, in processor time."""

    async def plain():
        standings_screen(await standings(db, guild_id), guild_id, viewer=1)

    async def by_skill():
        skill_standings(await skill_table(db, guild_id), guild_id, 1, 0)

    await judged_league(db, guild_id, games)
    await plain()  # which makes the checkpoint
    counted = sum(row.player.loss.hands for row in (await skill_table(db, guild_id)).rows)
    assert counted == games * 4 * 11
    seconds = {plain: [], by_skill: []}
    for _ in range(REPEATS):
        for command, times in seconds.items():
            began = time.process_time()
            await command()
            times.append(time.process_time() - began)
    print(f"{games:,} judged games, {PLAYERS:,} players, in this process's processor time")
    report("/standings", spread(seconds[plain]))
    report("/standings sort:skill", spread(seconds[by_skill]))
    report("ratio", f"{median(seconds[by_skill]) / median(seconds[plain]):.2f}")
    elsewhere = Players(db, guild_id + 1)
    await elsewhere.finish_a_game()
    three = asyncio.gather(by_skill(), by_skill(), by_skill())
    report("three at once, by the clock", await elsewhere.beside(three))


def report(what, figure):
    print(f"  {what:<34}{figure}", flush=True)


async def measure(db, reader, guild_id, results):
    async def import_sheet():
        imported = await store_sheet(db, guild_id, await reader.read(data, Known()))
        numbers.append(imported.ids[0])

    async def show_standings():
        standings_screen(await standings(db, guild_id), guild_id, viewer=1)

    async def show_stats(name):
        player = await find_player(db, guild_id, Entrant(name))
        stats_screen(await career(db, guild_id, player.id), guild_id, viewer=1)

    async def show_history():
        player = await find_player(db, guild_id, Entrant(REGULAR))
        history_screen(await history(db, guild_id, player.id), guild_id)

    async def export_all():
        return [file async for file in export(db, guild_id, await standings(db, guild_id))]

    print(f"{results:,} results, {PLAYERS:,} players")
    players, data, numbers = Players(db, guild_id), sheet(results), []
    report("nothing else going on", await players.beside(asyncio.sleep(2)))
    report("import", await players.beside(import_sheet()))
    await players.finish_a_game()
    await as_if_dealt(db, guild_id, players.table)
    report("/standings", await timed(show_standings))
    report("/standings as a game ends", await timed(show_standings, players.finish_a_game))
    report(
        "/stats as a game ends", await timed(lambda: show_stats(NAMES[1]), players.finish_a_game)
    )
    report(f"/stats of {results // 25:,} games", await timed(lambda: show_stats(REGULAR)))
    report(f"/history of {results // 25:,} games", await timed(show_history))
    signature = Signature(Entrant("Organiser", 1), time.time(), "miscounted")
    correction = correct(db, guild_id, numbers[0], signature, score=(11, 12), agreed=True)
    report("correcting the oldest game", await players.beside(correction))
    report("link", await players.beside(link(db, guild_id, NAMES[2], Entrant("Member", 2))))
    report("export", await players.beside(export_all()))


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty one to fill; default: a temporary SQLite file")
    parser.add_argument("--results", type=int, nargs="*", default=[10_000, 100_000])
    parser.add_argument("--judged", type=int, default=50_000, help="0 leaves this part out")
    args = parser.parse_args()
    reader = SheetReader(patience=300)
    with tempfile.TemporaryDirectory() as folder:
        async with connected(args.database or f"sqlite:///{folder}/league.db") as db:
            for guild_id, results in enumerate(args.results, 10):
                await measure(db, reader, guild_id, results)
            if args.judged:
                await measure_skill(db, 1, args.judged)
    reader.stop()


if __name__ == "__main__":
    asyncio.run(main())
