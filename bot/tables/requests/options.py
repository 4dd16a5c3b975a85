"""Command options for a table's terms, generated from the house rules' declarations."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, Literal

from discord import app_commands

from bot.tables.offered_rules import OFFERED_PRESETS, OFFERED_RULES
from bot.tables.terms import SERVER_TERMS, Setup
from euchre.house_rules import Rule


def _kind(rule: Rule) -> Any:
    if isinstance(rule.allowed, range):
        return app_commands.Range[int, rule.allowed[0], rule.allowed[-1]]
    return Literal[rule.allowed] if rule.allowed else bool


def with_terms(command: Callable[..., Any]) -> Any:
    """Turns a command's `**terms` into an option each for a preset, every term and rule."""
    options: dict[str, tuple[Any, str]] = {
        "preset": (Literal[tuple(OFFERED_PRESETS)], "Start from a named set of house rules"),
        **{
            each.name: (_kind(each), each.meaning)
            for each in (*SERVER_TERMS, *OFFERED_RULES.values())
        },
    }
    signature = inspect.signature(command)
    *named, _ = signature.parameters.values()
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, (kind, _) in options.items()
    ]
    command.__signature__ = signature.replace(parameters=[*named, *added])  # type: ignore[attr-defined]
    return app_commands.describe(**{name: words for name, (_, words) in options.items()})(command)


def apply_terms(setup: Setup, options: Mapping[str, Any]) -> Setup:
    """`setup` with the options that were given. Refuses rules that contradict each other."""
    given = {name: value for name, value in options.items() if value is not None}
    return setup._replace(
        rules=OFFERED_PRESETS.get(given.pop("preset", None), setup.rules)
    ).changed(given)
