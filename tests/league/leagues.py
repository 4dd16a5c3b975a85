"""Short ways to put games into a league, and to read it back."""

from dataclasses import replace
from functools import cache
from random import Random

from bot.core.model import ServerSettings
from bot.league import scorekeeping
from bot.league.exporting import figures
from bot.league.importing import store_sheet
from bot.league.model import Entrant
from bot.league.scorekeeping import Signature
from bot.league.standings import standings
from bot.tables.model import Sitter, Status, Table
from euchre.house_rules import HouseRules
from euchre.league.sheets import read_sheet
from storage.core.preferences import set_server_settings
from storage.db.database import next_id
from storage.league.results import record_table
from tests.support.games import random_states

CLUB, RIVAL = 100, 200  # two servers
NOW = 1_800_000_000.0
MEMBERS = {"Ann": 1, "Bob": 2, "Cy": 3, "Di": 4, "Ed": 5, "Flo": 6}
SHORT = HouseRules(hands=4)
HEADER = "Date,Round,Team 1,Team 2,Team 1 Score,Team 2 Score\n"


def entrant(name):
    """`@Ann` is a member, `Ann` a typed name, and `-` nobody."""
    if name.startswith("@"):
        return Entrant(name[1:], MEMBERS[name[1:]])
    return None if name == "-" else Entrant(name)


def signed(reason="miscounted", by="@Ed"):
    return Signature(entrant(by), NOW, reason)


def seated(names):
    """Names clockwise, so that the first and third are partners."""
    return [entrant(name) for name in names.split()]


async def record(db, names, score=(10, 5), guild=CLUB):
    recorded = await scorekeeping.record(db, guild, seated(names), score, NOW)
    return recorded.game.result.id


@cache
def finished_game(seed, rules=SHORT):
    *_, game = random_states(Random(seed), rules)
    return game


async def finish(db, names="Ann Bob Cy Di", seed=0, guild=CLUB, sitters=(), rules=SHORT, **table):
    """Record a game that the bot dealt. `-` is a computer."""
    began = [
        Sitter(MEMBERS[name], name, seat, began=True)
        for seat, name in enumerate(names.split())
        if name != "-"
    ]
    game = finished_game(seed, rules)
    finished = Table(guild_id=guild, sitters=(*began, *sitters), game=game, **table)
    async with db.transaction() as tx:
        number = await next_id(tx, "tables")
        finished = replace(finished, id=number, status=Status.FINISHED, closed_at=NOW)
        await record_table(tx, finished)
    return finished


async def usually_play(db, rules):
    async with db.transaction() as tx:
        await set_server_settings(tx, CLUB, ServerSettings(rules=rules))


def sheet(*rows):
    return read_sheet((HEADER + "\n".join(rows)).encode())


def long_sheet(games, players=12, seed=0):
    rng = Random(seed)
    tables = (rng.sample(range(players), 4) for _ in range(games))
    return sheet(
        *(
            f",{number},Guest {a} & Guest {b},Guest {c} & Guest {d},10,{rng.randrange(12)}"
            for number, (a, b, c, d) in enumerate(tables, 1)
        )
    )


async def load(db, *rows, guild=CLUB):
    return await store_sheet(db, guild, sheet(*rows))


async def table_of(db, guild=CLUB, season=None):
    return [figures(row) for row in (await standings(db, guild, season)).rows]


async def column(db, figure, guild=CLUB, season=None):
    return {row["name"]: row[figure] for row in await table_of(db, guild, season)}


async def dump(db):
    """Every row of every league table, as one text."""
    tables = (
        "leagues",
        "league_seasons",
        "league_players",
        "league_results",
        "league_participants",
        "league_amendments",
        "league_imports",
        "league_totals",
        "league_answers",
    )
    return "\n".join(
        [str(tuple(row)) for table in tables for row in await db.fetch(f"SELECT * FROM {table}")]
    )
