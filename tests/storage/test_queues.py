"""Nothing waits for ever behind a database that is not answering."""

import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from bot.core.model import Person
from bot.core.runtime.timing import Timeouts
from bot.tables import service
from bot.tables.dealer import Dealer
from bot.tables.model import Table
from bot.tables.pace import Pace
from bot.tables.seating import sit
from storage.core import upkeep
from storage.db.connect import connected
from storage.db.database import DatabaseTimeouts, Unavailable


@pytest.fixture
async def db(tmp_path):
    timeouts = DatabaseTimeouts(sqlite_lock=0.1)
    async with connected(f"sqlite:///{tmp_path / 'euchre.db'}", timeouts=timeouts) as db:
        yield db


async def test_writers_queued_behind_a_lock_are_refused_with_the_first(db):
    async def write():
        async with db.transaction() as tx:
            await upkeep.set_note(tx, "name", "value")

    with closing(sqlite3.connect(db.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writers = [asyncio.create_task(write()) for _ in range(200)]
        await asyncio.wait(writers, return_when=asyncio.FIRST_COMPLETED)
    # The lock is gone, so any that had gone on to wait their own turn would succeed.
    outcomes = await asyncio.gather(*writers, return_exceptions=True)
    assert {outcome.cause for outcome in outcomes} == {"the database is locked by another program"}
    await write()


async def test_a_change_behind_a_slow_one_is_refused_and_the_slow_one_commits(db):
    tables = service.Tables(db, time.time, Dealer(), Pace(), Timeouts(table_lock=0.05))
    table = await tables.open(sit(Table(channel_id=1), Person(1, "Ann")))

    def repost(table):
        return replace(table, reposts=table.reposts + 1)

    async with db.transaction():
        slow, queued = (asyncio.create_task(tables.change(table.id, repost)) for _ in range(2))
        with pytest.raises(Unavailable, match="not keeping up"):
            await queued
    assert (await slow).reposts == 1
