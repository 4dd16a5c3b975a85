"""An answer reaches its asker, and a turn its player, through Discord's refusals and delays."""

import pytest
import pytest_asyncio

from tests.loopback import Loopback, Person
from tests.process import rig

pytestmark = pytest.mark.asyncio(loop_scope="module")

ORIGINAL = "/webhooks/*/messages/@original"
REFUSALS_OF_UPLOADS = (400001, 20009, 50045, 50046, 40005)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with Loopback(limits=rig.PATIENT) as discord:
        async with rig.hasty_bot(discord, tmp_path_factory.mktemp("bot")) as bot:
            yield discord
        rig.check_log(bot)


@pytest.fixture
def discord(running):
    yield running
    running.faults.clear()


async def test_a_server_error_that_names_a_wait_is_no_rate_limit(discord):
    party = await rig.seated(discord)
    before = party.prompt
    faults = [
        discord.faults.inject("*", f"/channels/{person.dm.id}/*", 502, times=2, seconds=600)
        for person in party.people
    ]
    rig.tap(before)
    await discord.until(lambda: party.prompt and party.prompt.decision > before.decision)
    assert faults[party.people.index(party.prompt.person)].hits == 2


@pytest.mark.slow
async def test_a_deferred_answer_waits_out_a_long_rate_limit(discord):
    party = await rig.seated(discord)
    limit = discord.faults.inject("PATCH", ORIGINAL, 429, seconds=6)
    placeholder = await party.people[0].command(party.channel, "hand").answer()
    await discord.until(lambda: placeholder.text)
    assert limit.hits == 1 and placeholder.attachments


async def test_a_deferred_answer_outlasts_a_run_of_server_errors(discord):
    party = await rig.seated(discord)
    errors = discord.faults.inject("PATCH", ORIGINAL, 503, times=8)
    placeholder = await party.people[0].command(party.channel, "hand").answer()
    await discord.until(lambda: placeholder.text)
    assert errors.hits == 8


async def test_a_player_whose_answer_is_waiting_is_still_told_of_their_turn(discord):
    party = await rig.seated(discord)
    before = party.prompt
    for person in party.people:
        if person is not before.person:
            asked = person.command(party.channel, "hand")
            limit = discord.faults.inject("PATCH", f"/webhooks/*/{asked.token}/*", 429, seconds=600)
            await discord.until(lambda limit=limit: limit.hits)
    rig.tap(before)
    await discord.until(lambda: party.prompt and party.prompt.decision > before.decision)


@pytest.mark.parametrize("code", REFUSALS_OF_UPLOADS)
async def test_a_refused_picture_gives_way_to_its_text(discord, code):
    party = await rig.seated(discord)
    refusal = discord.faults.inject("PATCH", ORIGINAL, code, uploads_only=True)
    hand = await party.people[0].command(party.channel, "hand").answer()
    await discord.until(lambda: hand.text)
    assert refusal.hits == 1


@pytest.mark.parametrize("code", REFUSALS_OF_UPLOADS)
async def test_a_refused_file_is_explained(discord, code):
    channel = discord.add_channel(discord.add_guild())
    olive = Person(discord, "Olive", channel.guild, organiser=True)
    sides = {"team1_a": "Ann", "team1_b": "Bob", "team2_a": "Cy", "team2_b": "Di"}
    recorded = olive.command(channel, "league record", **sides, team1_score=10, team2_score=7)
    await rig.reply(discord, recorded)
    discord.faults.inject("*", "*", code, times=None, uploads_only=True)
    export = await olive.command(channel, "league export").answer()
    assert "I could not attach" in await discord.until(lambda: export.text)


async def test_a_channel_that_refuses_uploads_gets_text_and_is_not_asked_at_every_move(discord):
    channel = discord.add_channel(discord.add_guild())
    path = f"/channels/{channel.id}/*"
    refusal = discord.faults.inject("*", path, 400001, times=None, uploads_only=True)
    party = await rig.seated(discord, channel)
    await party.finish()
    rig.check_told_once(party)
    assert refusal.hits == 1
