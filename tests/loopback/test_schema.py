"""The checks against Discord's OpenAPI document can fail, and name the field when they do."""

import copy
import json

import aiohttp
import discord as library
import pytest
from jsonschema import Draft202012Validator

from tests.loopback import Loopback, schema
from tests.loopback.operations import InvalidReply
from tests.support.shared import needs_shared

pytestmark = needs_shared


def with_button(**fields):
    button = {"type": 2, "style": 1, "custom_id": "a", "label": "A"} | fields
    return {"components": [{"type": 1, "components": [button]}]}


async def post(discord, channel, body):
    headers = {"Authorization": f"Bot {discord.token}"}
    url = f"{discord.api_url}/channels/{channel.id}/messages"
    async with aiohttp.request("POST", url, json=body, headers=headers) as reply:
        return reply.status


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"content": 7}, "content"),
        ({"embeds": [{"color": -1}]}, "embeds.0.color"),
        ({"embeds": [{"fields": [{"name": "x"}]}]}, "embeds.0.fields.0.value"),
        (with_button(style=99), "components.0.components.0.style"),
        (with_button(emoji={"name": "x", "id": "Jh"}), "components.0.components.0.emoji.id"),
    ],
)
async def test_a_bad_body_is_refused_in_either_form(discord, http, channel, body, field):
    form = aiohttp.FormData({"payload_json": json.dumps(body)})
    form.add_field("files[0]", b"picture", filename="hand.png")
    for options in {"json": body}, {"data": form}:
        reply = await http("POST", f"/channels/{channel.id}/messages", **options)
        error = library.HTTPException(reply, await reply.json())
        assert (error.status, error.code) == (400, 50035)
        assert f"In {field}: " in error.text
        assert discord.invalid.pop()[:2] == ("POST /channels/{channel}/messages", field)
    assert not channel.history()


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/channels/None", "channel_id"),
        ("/users/@me/guilds?limit=201", "limit"),
        ("/users/@me/guilds?with_counts=perhaps", "with_counts"),
    ],
)
async def test_a_bad_path_or_query_is_refused(discord, http, path, field):
    assert (await http("GET", path)).status == 400
    assert discord.invalid.pop().field == field


async def test_an_invalid_request_fails_the_test_unless_checks_are_off():
    async def send(**options):
        async with Loopback(**options) as discord:
            channel = discord.add_channel(discord.add_guild())
            return await post(discord, channel, with_button(style=99))

    with pytest.raises(AssertionError, match=r"1 invalid requests.*style"):
        await send()
    assert await send(checked=False) == 200


async def test_an_invalid_reply_fails_the_test():
    with pytest.raises(InvalidReply, match=r"author.*global_name"):
        async with Loopback() as discord:
            discord.bot.name = 7
            await post(discord, discord.add_channel(discord.add_guild()), {"content": "x"})


def spoiled(value):
    """Copies of a value, each with one part missing or replaced."""
    yield from (None, 3, "x", [], {})
    keys = range(len(value)) if isinstance(value, list) else value if type(value) is dict else ()
    for key in keys:
        for part in spoiled(value[key]):
            changed = copy.copy(value)
            changed[key] = part
            yield changed
        changed = copy.copy(value)
        del changed[key]
        yield changed


def test_the_short_cuts_change_no_verdict():
    request = {"$ref": "#/components/schemas/UpdateMessageInteractionCallbackRequest"}
    plain = Draft202012Validator(request | {"components": schema.document()["components"]})
    quick = schema.Checker(integer_ids=False).compile(request)
    good = {"type": 7, "data": with_button(emoji={"name": "Jh", "id": "1"})}
    verdicts = [(plain.is_valid(each), quick(each) is None) for each in (good, *spoiled(good))]
    assert set(verdicts) == {(True, True), (False, False)}
