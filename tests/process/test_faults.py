"""One process on SQLite lives through all of these in turn, and its log is read at the end."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import product

import pytest
import pytest_asyncio

from tests.loopback import Loopback, Party, Permission, Person
from tests.loopback.limits import Rate
from tests.process import rig
from tests.process.hasty import REQUEST_SECONDS
from tests.process.rig import caught_up, check_told_once, eventually, get, reply, seated, tap

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def world(tmp_path_factory):
    async with Loopback(limits=rig.PATIENT) as discord:
        async with rig.hasty_bot(discord, tmp_path_factory.mktemp("bot")) as bot:
            yield discord, bot
            assert await bot.terminate() == 0
        rig.check_log(bot)


@pytest.fixture
def discord(world):
    yield world[0]
    world[0].faults.clear()


@pytest.fixture
def bot(world):
    return world[1]


def query(bot, sql, *arguments):
    with closing(sqlite3.connect(bot.database)) as db:
        return db.execute(sql, arguments).fetchall()


def moves_stored(bot, table):
    sql = "SELECT entry FROM log WHERE table_id = ? AND interaction_id > 0 ORDER BY decision"
    return [entry for (entry,) in query(bot, sql, table)]


def refusals(discord, channel):
    to_it = [each for each in discord.requests if f"/channels/{channel.id}/" in each.path]
    return [each.code for each in to_it if each.code and each.method != "DELETE"]


async def told(discord, party, words):
    """Wait until each of them has a DM that says this."""
    dms = [person.dm for person in party.people]
    await discord.until(lambda: all(any(words in m.text for m in dm.history()) for dm in dms))


@pytest.mark.slow
async def test_every_failure_of_every_request_is_made_good(discord, bot):
    routes = [
        ("POST", "/channels/*/messages"),
        ("PATCH", "/channels/*"),
        ("POST", "/webhooks/*"),
        ("PATCH", "/webhooks/*"),
        ("POST", "/interactions/*"),
    ]
    # With whether the request takes effect all the same.
    failures = [(500, True), (429, False), ("drop", True), ("hang", True), (503, False)]
    rules = {"hands": 2}
    parties = await asyncio.gather(
        *(seated(discord, rules=rules, seed=n, patience=0.5) for n in range(4))
    )
    faults = [
        discord.faults.inject(*route, failure, after=after, seconds=0.1 if failure == 429 else None)
        for route, (failure, after) in product(routes, failures)
    ]
    await asyncio.gather(*(party.finish() for party in parties))
    assert all(fault.hits for fault in faults)
    for party in parties:
        check_told_once(party)
        assert moves_stored(bot, party.moves[0].table) == [move.action for move in party.moves]
        await told(discord, party, "🏆")
    assert await rig.metric(bot, 'euchre_delivery_failures_total{kind="Trouble"}') > 0


@pytest.mark.slow
async def test_a_global_429_that_outlasts_a_request_stops_nothing_for_good(discord):
    party = await seated(discord)
    await discord.quiet(0.1)
    discord.limits = replace(rig.PATIENT, overall=Rate(0, REQUEST_SECONDS + 0.5))
    discord._rest._buckets._windows.pop("global")
    await party.move()
    await discord.until(lambda: any(each.over_global_limit for each in discord.requests))
    discord.limits = rig.PATIENT
    await party.finish()
    check_told_once(party)


async def test_a_long_429_is_waited_out_in_one_channel_only(discord):
    held, free = await asyncio.gather(seated(discord), seated(discord))
    path = f"/channels/{held.channel.id}/*"
    fault = discord.faults.inject("PATCH", path, 429, times=None, seconds=3600)
    for _ in range(4):
        await held.move()
    await free.finish()
    assert fault.hits == 1


async def test_an_answer_whose_connection_drops_is_given_once(discord):
    party = await seated(discord)
    person = party.people[0]
    for arrivals in ([False], [True], [False, True]):  # of the tries that nothing is heard of
        for after in arrivals:
            discord.faults.inject("POST", "/interactions/*", "drop", after=after)
        hand = await person.command(person.dm, "hand").answer()
        # The hand before it is tidied away only once this one is being kept up to date.
        await discord.until(lambda hand=hand: person.dm.history() == [hand])


async def test_a_nights_results_replace_an_overview_whose_posting_went_unheard(discord):
    channel = discord.add_channel(guild := discord.add_guild())
    organiser = Person(discord, "Ann", guild, organiser=True)
    path = f"/channels/{channel.id}/messages"
    unheard = discord.faults.inject("POST", path, 500, times=None, after=True)
    await organiser.command(channel, "night open", place="in person").answer()
    await discord.until(lambda: unheard.hits)
    await organiser.command(channel, "night close").answer()
    unheard.clear()
    await discord.until(lambda: any("night results" in post.text for post in channel.history()))


@pytest.mark.slow
async def test_simultaneous_joins_and_taps_have_one_outcome(discord, bot):
    party = Party(discord, discord.add_channel(discord.add_guild()))
    fifth = Person(discord, "Ed", party.channel.guild)
    joins = [person.command(party.channel, "join") for person in (*party.people, fifth)]
    await discord.until(lambda: all(join.message and join.message.text for join in joins))
    assert sum("You sit" in join.message.text for join in joins) == 4
    assert query(bot, "SELECT COUNT(*) FROM tables WHERE channel_id = ?", party.channel.id) == [
        (1,)
    ]

    party = await seated(discord)
    prompt = party.prompt
    taps = [tap(prompt, person) for person in (*party.people, *[prompt.person] * 9)]
    assert all(await asyncio.gather(*(each.wait() for each in taps)))
    await discord.until(lambda: party.prompt and party.prompt.decision > prompt.decision)
    assert moves_stored(bot, prompt.table) == prompt.actions[:1]
    await party.finish()
    check_told_once(party)


async def test_a_thread_that_is_archived_locked_or_deleted(discord):
    thread = discord.add_thread(discord.add_channel(discord.add_guild()))
    party = await seated(discord, thread)
    old = await caught_up(discord, party)
    discord.archive(thread)
    await party.move()
    await caught_up(discord, party)
    await discord.until(lambda: old.deleted)

    discord.archive(thread, locked=True)
    for _ in range(4):
        await party.move()
    await told(discord, party, "thread is locked")
    discord.archive(thread, archived=False)
    await caught_up(discord, party)

    discord.delete_channel(thread)
    for _ in range(4):
        await party.move()
    await told(discord, party, "has been deleted")
    assert refusals(discord, thread) == [50083, 50083, 160005, 10003]


async def test_an_old_board_and_a_lost_permission(discord):
    party = await seated(discord)
    old = await caught_up(discord, party)
    discord.faults.inject("PATCH", f"/channels/*/{old.id}", 30046, times=None, seconds=0.01)
    await party.move()
    assert await caught_up(discord, party) is not old
    await discord.until(lambda: old.deleted)

    discord.deny(party.channel, Permission.VIEW)
    for _ in range(4):
        await party.move()
    await discord.until(lambda: 50001 in refusals(discord, party.channel))
    discord.allow(party.channel)  # perhaps before the bot has read the refusal
    await party.finish()
    check_told_once(party)
    assert refusals(discord, party.channel).count(30046) == 1
    assert refusals(discord, party.channel).count(50001) <= 2


async def test_a_player_who_has_left_the_server_is_tried_once(discord):
    party = await seated(discord)
    gone = next(person for person in party.people if person is not party.prompt.person)
    discord.faults.inject("*", f"/channels/{gone.dm.id}/*", 50278, times=None)
    await party.move()
    await discord.until(lambda: "I cannot DM you" in party.channel.history()[-1].text)
    assert refusals(discord, gone.dm) == [50278]


async def test_gateway_drops_and_a_removal_that_no_event_tells_of(discord, bot):
    party, gateway = await seated(discord), discord.gateway
    guild, resumes = party.channel.guild, gateway.resumes
    gateway.drop()
    await party.move()
    assert gateway.resumes == resumes + 1

    gateway.drop(resumable=False)
    discord.remove_bot(guild)
    await told(discord, party, "I was removed")
    discord.add_bot(guild)
    await party.finish()
    check_told_once(party)
    assert moves_stored(bot, party.moves[0].table) == [move.action for move in party.moves]


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, timeout=30, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    """Files may hardly outgrow the log, so SQLite's far longer ones take no more writes."""
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (len(bot.log.encode()) + 2000, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize(("fault", "cause"), [(locked, "is locked"), (full, "disk is full")])
@pytest.mark.slow
async def test_a_database_that_takes_no_writes_refuses_moves_until_it_does(
    discord, bot, fault, cause
):
    if fault is full and not hasattr(resource, "prlimit"):
        pytest.skip("limiting another process's files needs Linux")
    party = await seated(discord)
    prompt = party.prompt
    with fault(bot):
        assert cause in await reply(discord, tap(prompt))
        await eventually(lambda: _unwell(bot, cause), True)
    assert moves_stored(bot, prompt.table) == []
    await party.finish()
    await eventually(lambda: get(bot, "/healthz"), (200, "ok\n"))
    check_told_once(party)


async def _unwell(bot, cause):
    status, text = await get(bot, "/healthz")
    return status == 503 and cause in text


@pytest.mark.slow
async def test_a_ban_of_the_address_shows_in_the_health_check_and_the_log(discord, bot):
    party = await seated(discord)
    discord.faults.inject("*", "*", "ban", times=None)
    tap(party.prompt)
    await eventually(lambda: _unwell(bot, "banned this address"), True)
    assert "Clocks stand still, since nobody can be told: Discord has banned" in bot.log
    discord.faults.clear()
    await eventually(lambda: get(bot, "/healthz"), (200, "ok\n"))
    await party.finish()


@pytest.mark.slow
async def test_a_silent_gateway_is_noticed_in_seconds(discord, bot):
    discord.gateway.silence()
    await eventually(lambda: get(bot, "/healthz"), (503, "not connected to Discord\n"))
    discord.gateway.silence(False)
    await eventually(lambda: get(bot, "/healthz"), (200, "ok\n"))
