"""The server refuses what Discord refuses, in a form that discord.py understands."""

import asyncio
import io
from dataclasses import replace

import aiohttp
import discord as library
import pytest

from tests.loopback import Limits, Loopback, Permission
from tests.loopback.limits import Rate
from tests.loopback.probing import refusal


async def test_a_message_is_posted_edited_and_deleted(target, channel):
    sent = await target.send("one", file=library.File(io.BytesIO(b"picture"), "hand.png"))
    await sent.edit(content="two")
    (message,) = channel.history()
    assert (message.text, message.attachments[0].data) == ("two", b"picture")
    assert abs((library.utils.utcnow() - sent.created_at).total_seconds()) < 60
    await sent.edit(attachments=[])
    assert not message.attachments
    await sent.delete()
    assert await refusal(sent.edit(content="three")) == 10008


async def test_a_nonce_repeats_the_first_message_until_it_expires(discord, target):
    first = await target.send("one", nonce="n")
    assert (await target.send("two", nonce="n")).id == first.id
    discord.limits = Limits(nonce_seconds=0)
    assert (await target.send("three", nonce="n")).id != first.id


async def test_an_oversized_message_is_refused(discord, target, channel):
    discord.limits = replace(discord.limits, channel=Rate(50, 1))
    wide, twins = library.ui.View(), library.ui.View()
    wide.add_item(library.ui.Button(label="x" * 81))
    for _ in range(2):
        twins.add_item(library.ui.Button(label="x", custom_id="same"))
    for parts in (
        {"content": "x" * 2001},
        {"embed": library.Embed(title="x" * 257)},
        {"embeds": [library.Embed(description="x" * 3001)] * 2},
        {"content": "x", "nonce": "n" * 26},
        {"view": wide},
        {"view": twins},
    ):
        assert await refusal(target.send(**parts)) == 50035
    assert len(discord.invalid) == 6
    discord.invalid.clear()
    assert await refusal(target.send(" ")) == 50006
    assert not channel.history()
    await target.send("x" * 2000, embeds=[library.Embed(description="x" * 3000)] * 2)


async def test_a_dm_needs_a_shared_server_and_open_dms(client, ann, channel):
    dm = await client.create_dm(library.Object(ann.id))
    await dm.send("hello")
    ann.dms_open = False
    assert await refusal(dm.send("again")) == 50007
    ann.leave(channel.guild)
    assert await refusal(dm.send("again")) == 50278
    assert [message.text for message in ann.dm.history()] == ["hello"]


async def test_a_channel_can_be_lost_in_several_ways(discord, target, channel):
    discord.limits = replace(discord.limits, channel=Rate(50, 1))
    discord.deny(channel, Permission.EMBED)
    assert await refusal(target.send(embed=library.Embed(title="board"))) == 50013
    discord.deny(channel, Permission.VIEW)
    assert await refusal(target.send("x")) == 50001
    discord.allow(channel)
    await target.send(embed=library.Embed(title="board"))
    discord.remove_bot(channel.guild)
    assert await refusal(target.send("x")) == 50001
    discord.delete_channel(channel)
    assert await refusal(target.send("x")) == 10003


async def test_an_archived_thread_refuses_edits_until_a_post_reopens_it(discord, client, channel):
    kind = library.ChannelType.public_thread
    thread = await client.get_channel(channel.id).create_thread(name="Table 1", type=kind)
    board = await thread.send("board")
    await thread.edit(archived=True)
    assert await refusal(board.edit(content="x")) == 50083
    await thread.send("back")
    await board.edit(content="x")
    discord.archive(discord.channels[thread.id], locked=True)
    assert await refusal(thread.send("x")) == 160005


async def test_emojis_are_kept(client):
    made = await client.create_application_emoji(name="Jh", image=b"\x89PNG\r\n\x1a\n")
    assert await client.fetch_application_emojis() == [made]


async def test_limits_are_announced_and_enforced(discord, channel):
    discord.limits = Limits(overall=Rate(3, 60), channel=Rate(2, 60))
    url = f"{discord.api_url}/channels/{channel.id}/messages"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as http:
        replies = [await http.post(url, json={"content": "x"}) for _ in range(4)]
    assert [reply.status for reply in replies] == [200, 200, 429, 429]
    assert [reply.headers["X-RateLimit-Remaining"] for reply in replies[:3]] == ["1", "0", "0"]
    assert [request.over_global_limit for request in discord.requests] == [False] * 3 + [True]


async def test_an_old_message_cannot_be_edited(discord, target, client, channel):
    sent = await target.send("board")
    discord.make_old(channel.messages[sent.id])
    client.http.max_ratelimit_timeout = 0.1
    with pytest.raises(library.RateLimited):
        await sent.edit(content="x")
    assert discord.requests[-1].code == 30046


async def test_faults_strike_as_often_as_asked(discord, target, channel):
    posts = "POST", "/channels/*/messages"
    discord.faults.inject(*posts, 429, seconds=0.01)
    discord.faults.inject(*posts, 503)
    assert await refusal(target.send("x")) == 503
    discord.faults.inject(*posts, "hang", seconds=0.01)
    await target.send("x")
    assert [request.status for request in discord.requests[-3:]] == [429, 503, 200]


@pytest.mark.parametrize("after", [False, True])
async def test_a_dropped_request_may_have_taken_effect(discord, target, channel, after):
    discord.faults.inject("POST", "/channels/*", "drop", after=after)
    with pytest.raises(aiohttp.ClientError):
        await target.send("x")
    assert len(channel.history()) == after


async def test_a_request_hangs_until_the_server_closes():
    async with aiohttp.ClientSession() as http:
        async with Loopback() as discord:
            fault = discord.faults.inject("POST", "*", "hang")
            request = asyncio.ensure_future(http.post(f"{discord.api_url}/users/@me/channels"))
            await discord.until(lambda: fault.hits)
            assert not request.done()
        with pytest.raises(aiohttp.ClientError):
            await request


async def test_a_wrong_token_cannot_log_in(discord):
    async with library.Client(intents=library.Intents.none()) as client:
        with pytest.raises(library.LoginFailure):
            await client.login("wrong")


async def test_a_route_that_is_not_modelled_fails_the_test():
    with pytest.raises(NotImplementedError, match="GET /voice/regions"):
        async with Loopback() as discord, aiohttp.ClientSession() as http:
            await http.get(f"{discord.api_url}/voice/regions")
