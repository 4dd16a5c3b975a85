"""Backups, copies and exports, each opened again afterwards."""

import json

import pytest

from bot.tables.model import Status
from storage.db.connect import connected
from storage.db.schema import table_names
from tests.support.command_line import run_euchre
from tests.support.postgres import needs_postgres


async def contents(db):
    return {
        name: sorted(map(tuple, await db.fetch(f"SELECT * FROM {name}")), key=repr)
        for name in table_names()
    }


@pytest.fixture
async def mid_game(club):
    """One finished game, and a rematch stopped in the middle of a trick."""
    await club.seat(points=1)
    await club.play()
    await club.seat(points=1)
    await club.play(until=lambda table: table.decision == 9)
    return club


async def plays_on(club, db):
    await club.restart(db=db)
    assert (await club.table()).decision == 9
    assert (await club.play()).status is Status.FINISHED
    assert "2 games" in await club.say(club.members[0], "stats")


@pytest.mark.slow
async def test_a_backup_made_while_running_restores_whole(mid_game, tmp_path):
    assert (await run_euchre(tmp_path, "db", "backup", "copy.db")).status == 0
    assert "add --force" in (await run_euchre(tmp_path, "db", "backup", "copy.db")).err
    itself = await run_euchre(tmp_path, "db", "backup", "--force", "euchre.db")
    assert "the database itself" in itself.err
    async with connected(f"sqlite:///{tmp_path}/copy.db") as restored:
        assert await contents(restored) == await contents(mid_game.db)
        await plays_on(mid_game, restored)


@needs_postgres
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_game_moves_to_postgres_mid_trick(mid_game, tmp_path, database_url):
    assert (await run_euchre(tmp_path, "db", "copy", database_url)).status == 0
    assert "already in use" in (await run_euchre(tmp_path, "db", "copy", database_url)).err
    await run_euchre(tmp_path, "db", "backup", "back.db", DATABASE_URL=database_url)
    async with connected(database_url) as moved, connected(f"sqlite:///{tmp_path}/back.db") as back:
        assert await contents(moved) == await contents(back) == await contents(mid_game.db)
        await plays_on(mid_game, moved)


@pytest.mark.slow
async def test_export_writes_finished_games_only(mid_game, tmp_path):
    assert "Wrote 1 game" in (await run_euchre(tmp_path, "export", "--out", "games")).out
    [file] = (tmp_path / "games").iterdir()
    replayed = json.loads((await run_euchre(tmp_path, "replay", "--json", file)).out)
    assert tuple(replayed["score"]) == (await mid_game.tables.get(1)).game.score
