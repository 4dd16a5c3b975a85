"""Processes that share a PostgreSQL database, and one that loses it."""

import asyncio
from collections import Counter
from urllib.parse import urlsplit

import asyncpg
import pytest

from storage.core import upkeep
from storage.db.connect import connected
from storage.db.database import Unavailable
from tests.loopback import Loopback
from tests.loopback.interactions import ACKNOWLEDGE
from tests.process import rig
from tests.process.rig import (
    caught_up,
    check_log,
    check_told_once,
    eventually,
    get,
    hasty_bot,
    metric,
    reply,
    seated,
    tap,
)
from tests.support.postgres import needs_postgres, scratch_database

pytestmark = needs_postgres

PASSWORD = "a-password-to-keep"  # for a server that asks for none


@pytest.fixture
async def url():
    async with scratch_database() as url:
        yield url


@pytest.fixture
async def db(url):
    connection = await asyncpg.connect(url)
    yield connection
    await connection.close()


@pytest.fixture
async def relay(url):
    parts = urlsplit(url)
    async with rig.Relay(parts.hostname, parts.port or 5432) as relay:
        user = f"{parts.username}:{parts.password or PASSWORD}"
        relay.url = parts._replace(netloc=f"{user}@{rig.HOST}:{relay.port}").geturl()
        yield relay


async def check_log_of_moves(db, party):
    sql = "SELECT entry FROM log WHERE table_id = $1 AND interaction_id > 0 ORDER BY decision"
    rows = await db.fetch(sql, int(party.moves[0].table))
    assert [entry for (entry,) in rows] == [move.action for move in party.moves]


async def test_a_commit_that_is_cut_off_is_not_said_to_have_failed(relay):
    async with connected(relay.url) as db:
        with pytest.raises(Unavailable, match="may not have gone through"):
            async with db.transaction() as tx:
                await upkeep.set_note(tx, "name", "value")
                relay.cut()
        relay.mend()
        assert await upkeep.note(db, "name") is None


async def test_a_slow_cut_or_stalled_database(relay, db, tmp_path):
    async with Loopback(limits=rig.PATIENT) as discord:
        async with hasty_bot(discord, tmp_path, DATABASE_URL=relay.url) as bot:
            party = await seated(discord, patience=30)
            async with db.transaction():
                await db.execute("LOCK log IN EXCLUSIVE MODE")
                moving = asyncio.create_task(party.move())
                await discord.until(lambda: party.moves and party.moves[0].attempts[0].answered)
            [attempt] = (await moving).attempts
            assert attempt.answer_type == ACKNOWLEDGE and not attempt.follow_ups

            for fault in (relay.cut, relay.stall):
                await caught_up(discord, party)
                fault()
                assert "cannot be reached" in await reply(discord, tap(party.prompt))
                await eventually(lambda: metric(bot, "euchre_up"), 0)
                relay.mend()
                await eventually(lambda: get(bot, "/healthz"), (200, "ok\n"))
                await party.move()
            await party.finish()
            check_told_once(party)
            await check_log_of_moves(db, party)
            assert await bot.terminate() == 0
        check_log(bot, f":{urlsplit(relay.url).password}@", PASSWORD)


async def test_two_shards_share_a_table_and_outlive_its_owner(url, db, tmp_path):
    async with Loopback(limits=rig.PATIENT, shards=2) as discord:
        channel = discord.add_channel(discord.add_guild(shard=1))
        front, owner = bots = [
            hasty_bot(discord, tmp_path, DATABASE_URL=url, SHARD_COUNT=2, SHARD_IDS=shard)
            for shard in (0, 1)
        ]
        try:
            await asyncio.gather(front.start(), owner.start())
            for bot in bots:
                assert await metric(bot, "euchre_request_budget") == 10_000 / 2
            # Slash commands in DMs, each of which arrives on shard 0.
            party = await seated(discord, channel, typed=True, rules={"hands": 2})
            for _ in range(6):
                await party.move()
            await caught_up(discord, party)

            await owner.kill()
            await party.move()
            await owner.start()
            await party.finish()
            check_told_once(party)
            await check_log_of_moves(db, party)
            assert await db.fetchval("SELECT COUNT(*) FROM league_results") == 1
            assert await metric(front, "euchre_live_tables") == 0
        finally:
            await asyncio.gather(front.kill(), owner.kill())
    for bot in bots:
        check_log(bot)


async def test_an_overlapping_deploy_answers_once_and_hands_over_unasked(url, db, tmp_path):
    async with (
        Loopback(limits=rig.PATIENT) as discord,
        hasty_bot(discord, tmp_path, DATABASE_URL=url) as old,
    ):
        party = await seated(discord, rules={"hands": 2})
        # It sweeps once an hour, so only word from the old one can make it take over.
        async with hasty_bot(discord, tmp_path, sweep=3600, DATABASE_URL=url) as new:
            await eventually(lambda: get(new, "/healthz"), (200, "ok\n"))
            assert [await metric(bot, "euchre_shards_held") for bot in (old, new)] == [1, 0]
            ann = party.people[0]
            for _ in range(8):
                await party.move()
                await ann.autocomplete(ann.dm, "play", card="").answer()
            assert await old.terminate() == 0
            await party.finish()
            check_told_once(party)
            await check_log_of_moves(db, party)
    answers = Counter(each.path for each in discord.requests if each.path.endswith("/callback"))
    assert set(answers.values()) == {1}
    check_log(old)
    check_log(new)
