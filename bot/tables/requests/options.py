"""Command options for a table's terms, generated from the house rules' declarations."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

from discord import app_commands

from bot.tables.pace import LONGEST_TURN, check_turn_clock
from bot.tables.terms import SERIES_LENGTHS
from euchre.house_rules import DECLARED, PRESETS, Rule
from storage.core.preferences import ServerSettings


def _kind(rule: Rule) -> Any:
    if isinstance(rule.allowed, range):
        return app_commands.Range[int, rule.allowed[0], rule.allowed[-1]]
    return Literal[rule.allowed] if rule.allowed else bool


def with_terms(command: Callable[..., Any]) -> Any:
    """Turns a command's `**terms` into an option each for a preset, every term and rule."""
    options: dict[str, tuple[Any, str]] = {
        "preset": (Literal[tuple(PRESETS)], "Start from a named set of house rules"),
        "turn_seconds": (
            app_commands.Range[int, 0, LONGEST_TURN],
            "Seconds for each turn, from 30 to a day (0: no turn clock)",
        ),
        "quick_finish": (bool, "Play out the last trick, and a hand whose points are settled"),
        "best_of": (Literal[SERIES_LENGTHS], "Play a series of games (1: a single game)"),
        **{rule.name: (_kind(rule), rule.meaning) for rule in DECLARED.values()},
    }
    signature = inspect.signature(command)
    *named, _ = signature.parameters.values()
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, (kind, _) in options.items()
    ]
    command.__signature__ = signature.replace(parameters=[*named, *added])  # type: ignore[attr-defined]
    return app_commands.describe(**{name: words for name, (_, words) in options.items()})(command)


def apply_terms(settings: ServerSettings, terms: Mapping[str, Any]) -> ServerSettings:
    """`settings` with the options that were given. Refuses rules that contradict each other."""
    given = {name: value for name, value in terms.items() if value is not None}
    rules = PRESETS.get(given.pop("preset", None), settings.rules)
    turn_seconds = check_turn_clock(given.pop("turn_seconds", settings.turn_seconds))
    quick_finish = given.pop("quick_finish", settings.quick_finish)
    best_of = given.pop("best_of", settings.best_of)
    return replace(
        settings,
        rules=rules.changed(given),
        turn_seconds=turn_seconds,
        quick_finish=quick_finish,
        best_of=best_of,
    )
