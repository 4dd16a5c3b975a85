"""Interactions and the gateway behave as documented."""

import asyncio

import discord as library
import pytest

from tests.loopback import BotProcess, Limits, Person
from tests.loopback.probing import received, refusal
from tests.loopback.process import IDLE_BOT


async def test_an_answer_and_its_token_are_not_counted(discord, client, ann, channel):
    sent, got = await received(client, ann, channel)
    earlier = len(discord.requests)
    receipt = await got.response.edit_message(content="one")
    await got.edit_original_response(content="two")
    extra = await got.followup.send("three")
    await extra.edit(content="four")
    assert receipt.message_id == sent.source.id
    assert [message.text for message in channel.history()] == ["two", "four"]
    await extra.delete()
    assert [request.counted for request in discord.requests[earlier:]] == [False] * 5


async def test_an_interaction_says_who_may_do_what(discord, client, channel):
    organiser = Person(discord, "Olga", channel.guild, organiser=True)
    _, got = await received(client, organiser, channel)
    assert got.permissions.manage_guild and got.app_permissions.embed_links and got.context.guild


async def test_a_deferred_reply_stays_private(client, ann, channel):
    _, got = await received(client, ann, channel)
    await got.response.defer(ephemeral=True, thinking=True)
    await got.followup.send("your cards")
    assert [message.text for message in channel.history(ann)] == ["board", "your cards"]
    assert [message.text for message in channel.history()] == ["board"]


async def test_a_late_answer_is_refused(discord, client, ann, channel):
    discord.limits = Limits(answer_seconds=0)
    sent, got = await received(client, ann, channel)
    assert await refusal(got.response.defer()) == 10062
    assert not await sent.wait()


async def test_a_token_works_from_the_one_answer_until_it_expires(discord, client, ann, channel):
    _, got = await received(client, ann, channel)
    assert await refusal(got.followup.send("early")) == 10015
    await got.response.defer()
    assert await refusal(library.InteractionResponse(got).defer()) == 40060
    discord.expire_tokens()
    assert await refusal(got.edit_original_response(content="late")) == 50027


async def test_commands_carry_their_options(discord, client, ann, channel):
    group = library.app_commands.Group(name="table", description="x", guild_only=True)

    @group.command(description="x")
    async def swap(interaction: library.Interaction, member: library.Member, card: str):
        await interaction.response.send_message(f"{member.display_name} {card}")

    @swap.autocomplete("card")
    async def complete(interaction, typed):
        return [library.app_commands.Choice(name=typed, value=f"{typed}h")]

    client.tree.add_command(group)
    await client.tree.sync()
    reply = await ann.command(channel, "table swap", member=ann, card="Jh").answer()
    assert reply.text == "Ann Jh"
    (choice,) = await ann.autocomplete(channel, "table swap", card="J").answer()
    assert choice["value"] == "Jh"
    with pytest.raises(AssertionError, match="needs card"):
        ann.command(channel, "table swap", member=ann)


async def test_dm_text_arrives(client, ann):
    ann.say(ann.dm, "pick it up")
    message = await client.wait_for("message", timeout=10)
    assert (message.content, message.author.id, message.guild) == ("pick it up", ann.id, None)


async def test_events_go_to_their_guilds_shard_and_dms_to_shard_0(discord, client, ann, channel):
    sessions = sorted(discord.gateway.connected, key=lambda session: session.shard)
    for place, expected in (channel, [0, 1]), (ann.dm, [1, 0]):
        before = [session.sequence for session in sessions]
        interaction = ann.command(place, "button")
        assert [s.sequence - n for s, n in zip(sessions, before, strict=True)] == expected
        await interaction.answer()


async def test_a_resumed_session_gets_what_it_missed(discord, client, ann, channel):
    discord.gateway.drop()
    assert (await ann.command(channel, "button").answer()).text == "Ready"
    await discord.until(lambda: discord.gateway.resumes == 2)
    assert discord.gateway.identifies == 2
    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.identifies == 4)


async def test_two_processes_on_a_shard_both_get_its_events(
    discord, client, ann, channel, tmp_path
):
    async with BotProcess(discord, tmp_path, command=IDLE_BOT) as other:
        ann.command(channel, "button")
        await discord.until(lambda: 40060 in [request.code for request in discord.requests])
        await other.kill()
        assert await other.wait() < 0
    (message,) = channel.history()
    answers = await asyncio.gather(*(ann.tap(message, "tap").answer() for _ in range(2)))
    assert [answer.text for answer in answers] == ["Tapped"] * 2
