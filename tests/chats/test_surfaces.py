"""No command, button, refusal or picture shows a hand to anyone else, on any surface."""

import asyncio
import inspect
import pkgutil
import time
from enum import Enum
from importlib import import_module
from typing import get_type_hints

import pytest

from bot.core.requests import throttle
from tests.chats.steps import answer, dealt, sql
from tests.loopback import Permission, Person, messages
from tests.loopback.party import MOVE
from tests.loopback.people import GROUP, OPTION_TYPES, SUBCOMMAND

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

SURFACES = ("server", "bot's DM", "group", "friend's DM", "other server", "commands only", "muted")
GAP_SECONDS = throttle.SECONDS / throttle.COMMANDS * 1.1  # or the bot would see a flood
# These end the hand that the rest are tried on, so they come last.
LAST = ("pass", "order", "move", "leave")


def buttons(table, decision):
    """An id for each of the bot's buttons, which names this table wherever it can."""
    for module in pkgutil.walk_packages(import_module("cogs").__path__, "cogs."):
        for _, cog in inspect.getmembers(import_module(module.name), inspect.isclass):
            for _, handler in inspect.getmembers(cog, lambda f: hasattr(f, "button_verb")):
                hints, numbers = get_type_hints(handler), iter((table, decision))
                arguments = [
                    next(numbers, 0) if hints[name] is int else any_text(hints[name])
                    for name in list(inspect.signature(handler).parameters)[2:]
                ]
                yield (
                    handler.button_verb,
                    ":".join(map(str, ["e1", handler.button_verb, *arguments])),
                )


def any_text(kind):
    return next(iter(kind)).value if issubclass(kind, Enum) else "pass"


def commands(node, person, name=""):
    """Each command under this one, with values for the options that it requires."""
    name, options = f"{name} {node['name']}".strip(), node.get("options", ())
    if below := [each for each in options if each["type"] in (SUBCOMMAND, GROUP)]:
        for each in below:
            yield from commands(each, person, name)
    elif all(each["type"] in OPTION_TYPES for each in options if each.get("required")):
        yield name, {o["name"]: any_value(o, person) for o in options if o.get("required")}


def any_value(option, person):
    if option.get("choices"):
        return option["choices"][0]["value"]
    return {3: "Jh", 4: option.get("min_value", 1), 5: True, 6: person}[option["type"]]


def place(discord, surface, person):
    if surface == "bot's DM":
        return person.dm
    if surface in ("group", "friend's DM"):
        friends = [Person(discord, "Fay") for _ in range(1 + (surface == "group"))]
        return discord.add_chat(person, *friends)
    guild = discord.add_guild(bot=surface == "server")
    guild.has_commands = surface == "commands only"
    person.guilds[guild] = Permission.SEND | Permission.EXTERNAL_APPS * (surface != "muted")
    return discord.add_channel(guild)


@pytest.mark.parametrize("surface", SURFACES)
async def test_a_hand_is_shown_only_to_its_holder(discord, bot, surface):
    party = await dealt(discord)
    prompt, start = party.prompt, len(discord.requests)
    person, hand = prompt.person, prompt.message
    person.installed = True
    channel, seen = place(discord, surface, person), []
    for each in (channel, party.channel):
        each.watchers.append(lambda m: m.ephemeral or m.channel.recipient or seen.append(marks(m)))
    secrets = marks(hand) - marks(party.newest("e1:hand:")[0])
    assert hand.attachments[0].description in secrets

    first = person.command(channel, "hand")
    shown = await answer(discord, first)
    assert shown.buttons(MOVE) and shown.ephemeral is (surface != "bot's DM")

    def public():
        """A new message for each tap: in a DM the last may have become the hand, and moved."""
        return messages.post(discord, channel, discord.bot, {"content": "Tap"}, {}, first)

    acts = {
        (name, "command"): lambda name=name, values=values: person.command(channel, name, **values)
        for command in discord.commands.values()
        if person.is_offered(channel, command["name"])
        for name, values in commands(command, person)
    }
    for verb, button in buttons(prompt.table, prompt.decision):
        acts[verb, "tap"] = lambda button=button: person.tap(public(), button, unchecked=True)
    for key in sorted(acts, key=lambda key: LAST.index(key[0]) if key[0] in LAST else -1):
        sent = acts[key]()
        await discord.until(lambda sent=sent: sent.showings or sent.follow_ups or sent.form, 60)
        said = " ".join(m.text for m in (sent.message, *sent.follow_ups) if m)
        assert "Something went wrong" not in said and "Wait a moment" not in said, key
        await asyncio.sleep(sent.created + GAP_SECONDS - time.monotonic())
    await discord.quiet()

    assert len(acts) > 100 and not [each for each in seen if each & secrets]
    assert not any(mark.startswith(MOVE) for each in seen for mark in each)
    stored = sql(bot, "SELECT dm_channel_id FROM people WHERE user_id = ?", person.id)
    assert set(stored) <= {(person.dm.id,), (None,)}
    assert not [each.path for each in discord.requests[start:] if each.status == 403]


def marks(message):
    """What would give a hand away: its lines of cards, its picture and its buttons."""
    lines = [line for line in message.text.splitlines() if line.count("<:") >= 5]
    pictures = [part for each in message.attachments for part in (each.description, str(each.data))]
    return {*lines, *pictures, *message.buttons(MOVE, disabled_too=True)}
