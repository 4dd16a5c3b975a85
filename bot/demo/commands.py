"""Slash commands as a terminal takes them: `/call hearts alone`, `/table new points:5`."""

import re
from typing import Any

import discord
from discord import app_commands

from euchre.actions import Action, Call, Discard, Order, Pass, Play
from euchre.refusal import Refusal

_Kind = discord.AppCommandOptionType
Invocation = tuple[str, dict[str, Any]]


def command_for(action: Action) -> Invocation:
    """The command that makes a move."""
    match action:
        case Play(card):
            return "play", {"card": card.code}
        case Discard(card):
            return "discard", {"card": card.code}
        case Pass():
            return "pass", {}
        case Order(alone):
            return "order", {"alone": True} if alone else {}
        case Call(suit, alone):
            return "call", {"suit": suit.word} | ({"alone": True} if alone else {})
        case _:
            return "play", {"card": str(action)}


def read_command(line: str, tree: app_commands.CommandTree[Any]) -> Invocation:
    """Options are `name:value`. A flag may be just its name, and the first option just a value."""
    typed = " ".join(line.removeprefix("/").split())
    for command in tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and f"{typed} ".lower().startswith(f"{name} "):
            return name, _options(typed[len(name) :], {p.name: p for p in command.parameters})
    raise Refusal("There is no such command. /help lists them.")


def _options(text: str, parameters: dict[str, app_commands.Parameter]) -> dict[str, Any]:
    first, *named = re.split(r" (\w+): ?", text)
    given = dict(zip(named[::2], named[1::2], strict=True))
    words = first.split()
    for name, parameter in parameters.items():
        if parameter.type is _Kind.boolean and name in words:
            words.remove(name)
            given[name] = "true"
    if words:
        given[next(iter(parameters), words[0])] = " ".join(words)
    if unknown := given.keys() - parameters.keys():
        raise Refusal(f"That command has no option {min(unknown)}.")
    if missing := [name for name, p in parameters.items() if p.required and name not in given]:
        raise Refusal(f"That command needs a {missing[0]}.")
    return {name: _value(value, parameters[name]) for name, value in given.items()}


def _value(text: str, parameter: app_commands.Parameter) -> object:
    if parameter.type is _Kind.string:
        return next((c.value for c in parameter.choices if c.name.lower() == text.lower()), text)
    if parameter.type is _Kind.boolean and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if parameter.type is _Kind.integer and text.isdecimal():
        return int(text)
    if parameter.type in (_Kind.boolean, _Kind.integer):
        wanted = "true or false" if parameter.type is _Kind.boolean else "a number"
        raise Refusal(f"{parameter.name} must be {wanted}.")
    raise Refusal(f"A terminal cannot give {parameter.name}. That option needs Discord.")
