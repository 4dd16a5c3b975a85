"""Long windows, and the ways in which Discord stops a bot from opening DMs."""

import discord as library
import pytest

from tests.loopback import Limits, Person, Rate
from tests.loopback.probing import refusal


def window(reply):
    """The status, the limit, what is left of it, and whether it ends a long way off."""
    names = "Limit", "Remaining", "Reset-After"
    limit, left, wait = (reply.headers[f"X-RateLimit-{each}"] for each in names)
    return reply.status, int(limit), int(left), float(wait) > 30


async def test_a_servers_channels_share_one_long_window_for_threads(discord, http, channel):
    discord.limits = Limits(threads=Rate(2, 300))
    beside, elsewhere = discord.add_channel(channel.guild), discord.add_channel(discord.add_guild())
    replies = [
        await http("POST", f"/channels/{each.id}/threads", json={"name": "Table", "type": 11})
        for each in (channel, beside, channel, elsewhere)
    ]
    assert list(map(window, replies)) == [
        (201, 2, 1, True),
        (201, 2, 0, True),
        (429, 2, 0, True),
        (201, 2, 1, True),
    ]
    assert (await replies[2].json())["retry_after"] > 30


async def test_emojis_are_uploaded_in_a_long_window(discord, http):
    discord.limits = Limits(emojis=Rate(1, 600))
    path, image = f"/applications/{discord.bot.id}/emojis", "data:image/png;base64,AAAA"
    replies = [await http("POST", path, json={"name": n, "image": image}) for n in ("Jh", "Jd")]
    assert list(map(window, replies)) == [(201, 1, 0, True), (429, 1, 0, True)]
    assert (await http("GET", path)).status == 200


async def test_dms_can_be_opened_too_fast(discord, client, channel):
    discord.limits = Limits(dms=Rate(2, 600))
    *early, late = (Person(discord, name, channel.guild) for name in "ABC")
    for person in early:
        await client.create_dm(library.Object(person.id))
    assert await refusal(client.create_dm(library.Object(late.id))) == 40003
    assert not late.dm_opened
    discord.limits = Limits(dms=Rate(2, 0))
    await client.create_dm(library.Object(late.id))
    assert late.dm_opened


async def test_a_flagged_bot_begins_no_dm(discord, client, ann, channel):
    bob, cy = (Person(discord, name, channel.guild) for name in ("Bob", "Cy"))
    begun, empty = [await client.create_dm(library.Object(each.id)) for each in (ann, bob)]
    await begun.send("hello")
    discord.flagged = True
    assert await refusal(client.create_dm(library.Object(cy.id))) == 20026
    assert await refusal(empty.send("hello")) == 20026
    await begun.send("again")


async def test_an_injected_50035_names_a_field_and_is_not_held_against_the_bot(discord, target):
    discord.faults.inject("POST", "/channels/*", 50035, field="embeds.0.title")
    with pytest.raises(library.HTTPException, match=r"50035(?s:.*)In embeds\.0\.title"):
        await target.send("x")
    assert not discord.invalid
