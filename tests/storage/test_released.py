"""What any release stored opens whole, on either database."""

import json
from dataclasses import replace
from random import Random

import pytest

from bot.core.runtime.timing import Timeouts
from bot.tables.dealer import Dealer
from bot.tables.pace import Pace
from bot.tables.service import Tables
from euchre.players import simple
from storage.db.connect import connected, sqlite_path
from storage.db.postgres import Postgres
from storage.db.schema import migrations
from storage.db.sqlite import SQLite
from storage.league import results
from tests.storage.snapshot import RELEASED, facts

DUMPS = sorted(RELEASED.glob("*.sql"))


def next_step(table):
    game = table.game
    if game.turn is None:
        return replace(table, game=game.deal(Dealer(Random(table.decision)).shuffle()))
    return replace(table, game=game.after(game.turn, simple.choose(game.seat_view(game.turn))))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_a_released_database_opens_whole_and_its_live_game_goes_on(dump, database_url):
    path = sqlite_path(database_url)
    unmigrated = await (SQLite.open(path) if path else Postgres.open(database_url))
    async with unmigrated.transaction() as tx:
        await tx.execute_script(dump.read_text("utf-8"))
    await unmigrated.close()
    async with connected(database_url) as db:
        assert await facts(db) == json.loads(dump.with_suffix(".json").read_text("utf-8"))
        service = Tables(db, lambda: 2e9, Dealer(), Pace(), Timeouts())
        while (table := await service.change(3, next_step)).live:
            pass
        assert (await results.get(db, table.guild_id, 3)).entry.score == table.game.score


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_no_released_migration_was_edited(dump):
    released = migrations()[: int(dump.stem.removeprefix("schema-"))]
    assert dump.read_text("utf-8").startswith(
        "\n".join([*released, "CREATE TABLE schema_versions"])
    )


def test_todays_schema_has_a_dump():
    assert RELEASED / f"schema-{len(migrations())}.sql" in DUMPS
