"""Members, the application's owner, and who may do what to a thread."""

import pytest

from tests.loopback import Permission, Person
from tests.loopback.probing import refusal


async def test_a_member_can_be_timed_out_or_gone(discord, client, ann, channel):
    guild = client.get_guild(channel.guild.id)
    assert not (await guild.fetch_member(ann.id)).is_timed_out()
    discord.time_out(ann, channel.guild)
    assert (await guild.fetch_member(ann.id)).is_timed_out()
    with pytest.raises(AssertionError, match="timed out"):
        ann.command(channel, "button")
    discord.kick(ann, channel.guild)
    assert await refusal(guild.fetch_member(ann.id)) == 10007
    discord.remove_bot(channel.guild)
    assert await refusal(guild.fetch_member(ann.id)) == 10004


async def test_the_owner_is_a_person_or_the_head_of_a_team(discord, client, ann, channel):
    assert await refusal(client.application.owner.send("hello")) == 50278
    discord.owner = ann
    await (await client.application_info()).owner.send("hello")
    discord.team = [Person(discord, "Bob", channel.guild)]
    application = await client.application_info()
    assert await refusal(application.owner.send("again")) == 10013
    await (await client.create_dm(application.team.owner)).send("again")
    assert [message.text for message in ann.dm.history()] == ["hello", "again"]


async def test_every_kind_of_channel_can_be_fetched(discord, client, ann, channel):
    for each in channel, discord.add_thread(channel), ann.dm:
        assert (await client.fetch_channel(each.id)).type.value == each.type
    assert [guild.id async for guild in client.fetch_guilds()] == [channel.guild.id]


async def test_a_threads_creator_may_archive_it_but_not_delete_it(discord, client, channel):
    starter = await client.get_channel(channel.id).send("board")
    own = await starter.create_thread(name="Table 1")
    assert own.id == starter.id
    assert await refusal(starter.create_thread(name="Again")) == 160004
    other = await client.fetch_channel(discord.add_thread(channel).id)
    for request in own.delete(), own.edit(locked=True), other.edit(archived=True):
        assert await refusal(request) == 50013
    assert (await own.edit(archived=True)).archived
    discord.allow(channel, Permission.MANAGE_THREADS)
    await other.edit(archived=True, locked=True)
    await own.delete()
    assert own.id not in discord.channels
