"""The command options that choose rules and terms, generated from their declarations."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, Protocol

import discord
from discord import app_commands

from bot.tables.terms import SERVER_PRESETS, SERVER_TERMS, Setup
from euchre.house_rules import DECLARED, PRESETS, Rule
from euchre.refusal import Refusal
from euchre.rule_list import completions, read_rules

# The house rules that are changed most, and so have an option each. `rules` takes any.
OWN_OPTIONS = ("players", "points", "hands")
_LONGEST_LIST = 1000
_MOST_SUGGESTIONS, _LONGEST_SUGGESTION = 25, 100  # Discord's limits


class HasUsualSetup(Protocol):
    async def usual_setup(self, interaction: discord.Interaction) -> Setup:
        """What the command's options are changes to."""


def with_terms(*, of_server: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Turn a command's `**terms` into the options that `apply_terms` reads.

    Its cog is a `HasUsualSetup`. A server's settings have no number of players.
    """
    own = [DECLARED[name] for name in OWN_OPTIONS if not (of_server and name == "players")]
    presets = SERVER_PRESETS if of_server else tuple(PRESETS)
    options: dict[str, tuple[Any, str]] = {
        "preset": (Literal[presets], "Start from a named set of house rules"),
        "rules": (
            app_commands.Range[str, 1, _LONGEST_LIST],
            "House rules, as a list: joker, pack 32, no stick the dealer",
        ),
        **{each.name: (_kind(each), each.meaning) for each in (*own, *SERVER_TERMS)},
    }

    def decorate(command: Callable[..., Any]) -> Any:
        signature = inspect.signature(command)
        *named, _ = signature.parameters.values()
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, (kind, _) in options.items()
        ]
        command.__signature__ = signature.replace(parameters=[*named, *added])  # type: ignore[attr-defined]
        describe = app_commands.describe(**{name: words for name, (_, words) in options.items()})
        return describe(app_commands.autocomplete(rules=_suggest_rules)(command))

    return decorate


def apply_terms(setup: Setup, options: Mapping[str, Any]) -> Setup:
    """Change a setup by the options that were given. Refuses rules that contradict each other."""
    given = {name: value for name, value in options.items() if value is not None}
    listed = ", ".join(given.pop(name) for name in ("preset", "rules") if name in given)
    return setup._replace(rules=read_rules(listed, setup.rules)).changed(given)


def chooses_rules(options: Mapping[str, Any]) -> bool:
    """Whether any of the options that were given is about house rules."""
    return any(options.get(name) is not None for name in ("preset", "rules", *OWN_OPTIONS))


def _kind(rule: Rule) -> Any:
    if isinstance(rule.allowed, range):
        return app_commands.Range[int, rule.allowed[0], rule.allowed[-1]]
    return Literal[rule.allowed] if rule.allowed else bool


async def _suggest_rules(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Ways to finish the list, each of which changes the rules that the other options give."""
    cog: HasUsualSetup = interaction.command.binding  # type: ignore[union-attr, assignment]
    found: list[str] = []
    with suppress(Refusal):
        others = {name: getattr(interaction.namespace, name) for name in ("preset", "players")}
        base = apply_terms(await cog.usual_setup(interaction), others).rules
        found = completions(typed[:_LONGEST_LIST], base)
    lists = [
        each
        for each in found
        if len(each) <= _LONGEST_SUGGESTION and "players" not in each.rpartition(",")[2]
    ]
    return [app_commands.Choice(name=each, value=each) for each in lists[:_MOST_SUGGESTIONS]]
