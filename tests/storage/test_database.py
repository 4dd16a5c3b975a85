"""The contract that both databases keep."""

import asyncio
import sqlite3

import pytest

from euchre.refusal import Refusal
from storage.db.connect import connected, open_database
from storage.db.database import Conflict, next_id
from storage.db.schema import migrations

NOTE = "INSERT INTO notes (name, value) VALUES ($1, $2)"


async def notes(db):
    return dict(map(tuple, await db.fetch("SELECT name, value FROM notes")))


async def test_placeholders_bind_by_number(database):
    async with database.transaction() as tx:
        await tx.execute("INSERT INTO notes (value, name) VALUES ($2, $1)", "name", "'; --$1")
    assert await notes(database) == {"name": "'; --$1"}


async def test_one_tasks_rollback_leaves_anothers_commit(database):
    async def write(name):
        async with database.transaction() as tx:
            await tx.execute(NOTE, name, "")
            await asyncio.sleep(0)
            if name.startswith("lost"):
                raise ZeroDivisionError

    await asyncio.gather(*map(write, ["lost 1", "kept", "lost 2"]), return_exceptions=True)
    assert await notes(database) == {"kept": ""}


async def test_readers_see_only_what_is_committed(database):
    async with database.transaction() as tx:
        await tx.execute(NOTE, "a", "b")
        assert await notes(database) == {}


async def test_a_duplicate_is_a_conflict_and_undoes_its_transaction(database):
    with pytest.raises(Conflict):
        async with database.transaction() as tx:
            await tx.execute_many(NOTE, [("a", "1"), ("a", "2")])
    assert await notes(database) == {}


async def test_ids_are_never_given_twice(database):
    async def take():
        async with database.transaction() as tx:
            return await next_id(tx, "things", 2)

    assert sorted(await asyncio.gather(take(), take(), take())) == [1, 3, 5]


async def test_a_newer_schema_is_refused(database, database_url):
    async with database.transaction() as tx:
        await tx.execute("INSERT INTO schema_versions VALUES ($1)", len(migrations()) + 1)
    with pytest.raises(Refusal, match="Upgrade the bot"):
        await open_database(database_url)


async def test_a_shard_has_one_holder_at_a_time(database_url):
    async with connected(database_url) as first, connected(database_url) as second:
        await first.begin_serving(print)
        assert await first.hold([0]) == {0}
        if first.shared:
            assert await second.hold([0, 1]) == {1}
        else:
            with pytest.raises(Refusal, match="already serving"):
                await second.begin_serving(print)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:secret@host/db", "sqlite:///FILE or postgresql://"),
        ("sqlite:///{folder}/missing/euchre.db", "does not exist"),
        ("sqlite:///{folder}/letter.txt", "not an SQLite database"),
        ("sqlite:///{folder}", "is a folder"),
    ],
)
async def test_a_wrong_url_names_its_fault_and_not_its_password(url, cause, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear diary, " * 100)
    with pytest.raises(Refusal, match=cause) as refusal:
        await open_database(url.format(folder=tmp_path))
    assert "secret" not in str(refusal.value)


async def test_an_sqlite_without_returning_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"has SQLite 3\.34\.1, and the bot needs 3\.35\.0 or newer"):
        await open_database(f"sqlite:///{tmp_path}/euchre.db")
    assert list(tmp_path.iterdir()) == []
