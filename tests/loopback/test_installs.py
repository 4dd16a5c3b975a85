"""An application that is installed on a person behaves as documented."""

import asyncio

import pytest

from tests.loopback import Permission, Person
from tests.loopback.probing import refusal


@pytest.fixture
def installer(discord, client):
    discord.commands["button"] |= {"contexts": [0, 1, 2], "integration_types": [0, 1]}
    return Person(discord, "Ina", installed=True)


async def heard(client, act):
    """An interaction as the client gets it. `/button` is answered, with a button."""
    arrival = asyncio.create_task(client.wait_for("interaction"))
    await asyncio.sleep(0)
    sent = act()
    await sent.answer()
    return sent, await arrival


async def test_a_chat_is_reached_only_by_five_follow_ups_an_interaction(discord, client, installer):
    friend = Person(discord, "Fay")
    chat = discord.add_chat(installer, friend, Person(discord, "Gus"))
    assert not friend.is_offered(chat, "button")
    sent, got = await heard(client, lambda: installer.command(chat, "button"))
    assert got.context.private_channel and got.guild_id is None and got.is_user_integration()
    assert await refusal(client.get_partial_messageable(chat.id).send("hello")) == 50001
    _, got = await heard(client, lambda: friend.tap(sent.message, "tap"))
    assert got.user.id == friend.id and not got.is_guild_integration()
    for _ in range(5):
        await got.followup.send("more")
    assert await refusal(got.followup.send("too many")) == 40094


@pytest.mark.parametrize("allowed", [True, False])
async def test_another_server_may_force_replies_to_be_private(discord, client, installer, allowed):
    channel = discord.add_channel(discord.add_guild(bot=False))
    installer.guilds[channel.guild] = Permission.SEND | Permission.EXTERNAL_APPS * allowed
    sent, got = await heard(client, lambda: installer.command(channel, "button"))
    assert got.context.guild and client.get_guild(got.guild_id) is None
    assert sent.message.ephemeral is not allowed
