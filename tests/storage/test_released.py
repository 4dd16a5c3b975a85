"""What any release stored opens whole, on either database."""

import json
from dataclasses import replace
from random import Random

import pytest

from bot.core.runtime.timing import Timeouts
from bot.services import follow_up_games
from bot.tables.dealer import Dealer
from bot.tables.kinds import Kind
from bot.tables.pace import Pace
from bot.tables.service import Tables
from euchre.players import simple
from storage.db.connect import connected, sqlite_path
from storage.db.postgres import Postgres
from storage.db.schema import migrations
from storage.db.sqlite import SQLite
from storage.league import players, results
from storage.tables import tables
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
        service = follow_up_games(Tables(db, lambda: 2e9, Dealer(), Pace(), Timeouts()))
        while (table := await service.change(3, next_step)).live:
            pass
        assert (await results.get(db, table.guild_id, 3)).entry.score == table.game.score


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_no_released_migration_was_edited(dump):
    released = migrations()[: int(dump.stem.removeprefix("schema-"))]
    assert dump.read_text("utf-8").startswith(
        "\n".join([*released, "CREATE TABLE schema_versions"])
    )


async def test_each_released_result_keeps_its_seats_and_is_found_by_its_players(database_url):
    path = sqlite_path(database_url)
    unmigrated = await (SQLite.open(path) if path else Postgres.open(database_url))
    async with unmigrated.transaction() as tx:
        await tx.execute_script((RELEASED / "schema-9.sql").read_text("utf-8"))
        await tx.execute("UPDATE league_results SET east = NULL, west = 2 WHERE id = 2")
        before = await tx.fetch(
            "SELECT guild_id, id, north_south, east_west, north, east, south, west"
            " FROM league_results"
        )
    await unmigrated.close()
    async with connected(database_url) as db:
        for guild_id, game, us, them, *seats in before:
            assert (await results.get(db, guild_id, game)).entry[:2] == (tuple(seats), (us, them))
        for player in (await players.roster(db, guild_id)).players:
            games = await results.latest_of(db, guild_id, [player], skip=0, limit=9)
            assert {game.id for game in games} == {r[1] for r in before if player in tuple(r)[4:]}


def test_todays_schema_has_a_dump():
    assert RELEASED / f"schema-{len(migrations())}.sql" in DUMPS


async def test_each_stored_table_is_given_its_kind_and_keeps_what_it_had(database_url):
    daily = Dealer(Random(0)).shuffle().as_text()
    marks = {
        Kind.PICK_UP: "channel_id = 1, deals_at = 3, east_west_wins = 1, motion_side = 1",
        Kind.PRACTICE: "channel_id = NULL",
        Kind.GUIDED: "guided = 1",
        Kind.DAILY: "daily_id = 7",
        Kind.NIGHT: "channel_id = 2, night_id = 1, match_id = 1",
        Kind.TOURNAMENT: "channel_id = 3, match_id = 2",
    }
    path = sqlite_path(database_url)
    unmigrated = await (SQLite.open(path) if path else Postgres.open(database_url))
    async with unmigrated.transaction() as tx:
        await tx.execute_script((RELEASED / "schema-9.sql").read_text("utf-8"))
        await tx.execute(f"INSERT INTO dailies VALUES (7, 5, 1, 1000, '{daily}', NULL)")
        for number, mark in enumerate(marks.values(), 100):
            await tx.execute(
                "INSERT INTO tables (id, rules_version, rules, turn_seconds, casual, opened_at,"
                " status, level, first_dealer, sequence, waiting_since, nudged, returned, extended,"
                f" reposts, motion_at) VALUES ({number}, 1, '{{}}', 0, 0, 0, 'lobby', 'club',"
                " 0, 1, 0, 0, 0, 0, 0, 0)"
            )
            await tx.execute(f"UPDATE tables SET {mark} WHERE id = {number}")
    await unmigrated.close()
    async with connected(database_url) as db:
        loaded = {kind: await tables.load(db, number) for number, kind in enumerate(marks, 100)}
    assert [table.kind for table in loaded.values()] == list(marks)
    rematch = loaded[Kind.PICK_UP]
    assert (rematch.computer_seats, rematch.series_wins, rematch.motion_sides) == (1, (0, 1), (1,))
    assert [deal.as_text() for deal in loaded[Kind.DAILY].set_deals] == [daily]
    assert loaded[Kind.DAILY].closes_at == 1000 + 3600
    assert len(loaded[Kind.GUIDED].set_deals) == 3 and not loaded[Kind.PRACTICE].set_deals
