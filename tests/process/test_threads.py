"""Tables in threads that the bot did not make."""

import pytest
import pytest_asyncio

from tests.loopback import Loopback, Permission, Person
from tests.process import rig

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with Loopback(limits=rig.PATIENT) as discord:
        async with rig.hasty_bot(discord, tmp_path_factory.mktemp("bot")) as bot:
            yield discord
        rig.check_log(bot)


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.mark.parametrize("command", ["join", "table new"])
async def test_nobody_is_seated_in_a_private_thread_until_the_bot_is_in_it(
    discord, channel, command
):
    thread, ann = discord.add_thread(channel, private=True), Person(discord, "Ann", channel.guild)
    refusal = await rig.reply(discord, ann.command(thread, command))
    assert f"Mention <@{discord.bot.id}>" in refusal
    assert "no table" in await rig.reply(discord, ann.command(thread, "table status"))
    discord.add_to_thread(thread)
    ann.command(thread, command)
    await discord.until(lambda: any("Ann" in message.text for message in thread.history()))


async def test_a_private_thread_that_has_refused_the_bot_is_not_asked_at_every_join(
    discord, channel
):
    thread, ann = discord.add_thread(channel, private=True), Person(discord, "Ann", channel.guild)
    before = len(discord.requests)
    for _ in range(3):
        assert "private" in await rig.reply(discord, ann.command(thread, "join"))
    assert [request.status for request in discord.requests[before:]].count(403) == 1


async def test_a_bot_that_manages_threads_lets_itself_into_a_private_one(discord, channel):
    discord.allow(channel, Permission.MANAGE_THREADS)
    party = await rig.seated(discord, discord.add_thread(channel, private=True))
    assert party.channel.has_bot


async def test_nobody_is_seated_in_a_locked_thread(discord, channel):
    thread = discord.add_thread(channel)
    discord.archive(thread, archived=False, locked=True)
    moderator = Person(discord, "Mo", channel.guild, organiser=True)
    assert "locked" in await rig.reply(discord, moderator.command(thread, "join"))


@pytest.mark.parametrize(("denied", "pictured"), [("SEND", True), ("ATTACH", False)])
async def test_a_thread_has_pictures_by_its_own_permissions(discord, channel, denied, pictured):
    discord.deny(channel, Permission[denied])
    before = len(discord.requests)
    party = await rig.seated(discord, discord.add_thread(channel))
    board = await rig.caught_up(discord, party)
    assert bool(board.attachments) == pictured
    # The greeting to a new server may cross with the change to its channel.
    in_thread = [each for each in discord.requests[before:] if str(party.channel.id) in each.path]
    assert in_thread and 403 not in [request.status for request in in_thread]
