"""A table's terms: the choices that, unlike house rules, never change how its log replays.

Each is declared once, as a field of `Terms`. Command options, forms, storage, rematches and
footers all follow from `TERMS`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from bot.core.runtime.timing import DAY, HOUR, MINUTE
from euchre.house_rules import DECLARED, PRESETS, STANDARD, HouseRules, Rule, RuleValue
from euchre.narration import counted
from euchre.refusal import Refusal

HANDED = {2: "two-handed", 3: "three-handed", 4: "four-handed", 6: "six-handed"}
_SHORTEST_TURN, _LONGEST_TURN = 30, DAY
_SLOW_TURN = HOUR  # the shortest turn clock of a slow game


@dataclass(frozen=True, slots=True)
class Term(Rule):
    """The declaration of one term."""

    wording: Callable[[Any], str] | None = None  # of a value, where `label: value` will not do
    usual: tuple[int, ...] = ()  # the values for a menu, if it cannot hold them all
    per_table: bool = False  # chosen afresh for each table, so that a server has no setting

    def describe(self, value: RuleValue) -> str:
        return self.wording(value) if self.wording else Rule.describe(self, value)


def duration(seconds: int) -> str:
    """A length of time in its largest whole unit: `3 minutes`."""
    for unit, length in (("hour", HOUR), ("minute", MINUTE)):
        if seconds % length == 0:
            return counted(seconds // length, unit)
    return counted(seconds, "second")


def _term(default: RuleValue, label: str, meaning: str, **more: Any) -> Any:
    return field(default=default, metadata={"label": label, "meaning": meaning, **more})


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """The terms that a table chose. Each is stored in the column of the same name."""

    turn_seconds: int = _term(
        3 * MINUTE,
        "Turn clock",
        "Seconds for each turn, from 30 to a day (0: no turn clock)",
        allowed=range(_LONGEST_TURN + 1),
        usual=(_SHORTEST_TURN, MINUTE, 3 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 0),
        wording=lambda seconds: f"Turn clock: {duration(seconds) if seconds else 'off'}",
    )
    best_of: int = _term(
        1,
        "Best of",
        "Play a series of games (1: a single game)",
        allowed=(1, 3, 5, 7),
        wording="Best of {}".format,
    )
    quick_finish: bool = _term(
        True, "Quick finish", "Play out the last trick, and a hand whose points are settled"
    )
    casual: bool = _term(
        False,
        "Casual",
        "Keep this game out of the standings, and allow hints",
        wording=lambda casual: "Casual" if casual else "Not casual",
        per_table=True,
    )

    def __post_init__(self) -> None:
        for term in TERMS.values():
            term.check(getattr(self, term.name))
        if 0 < self.turn_seconds < _SHORTEST_TURN:
            raise Refusal(
                f"The turn clock is {_SHORTEST_TURN} to {_LONGEST_TURN} seconds (a day), "
                "or 0 for off."
            )

    @property
    def slow(self) -> bool:
        """Whether the turn clock is of hours, so that nobody is expected to be watching."""
        return self.turn_seconds >= _SLOW_TURN

    def differences(self) -> list[str]:
        """The terms that depart from the standard ones."""
        return [
            term.describe(value)
            for term in TERMS.values()
            if (value := getattr(self, term.name)) != term.default
        ]


TERMS: Mapping[str, Term] = {
    declared.name: Term(declared.name, declared.default, **declared.metadata)  # type: ignore[arg-type]
    for declared in fields(Terms)
}
SERVER_TERMS = tuple(term for term in TERMS.values() if not term.per_table)
# Every table starts with four seats, so a server has no use for the presets of other sizes.
SERVER_PRESETS = tuple(name for name, rules in PRESETS.items() if rules.players == STANDARD.players)


class Setup(NamedTuple):
    """All that is chosen before the deal: the house rules and the terms."""

    rules: HouseRules = STANDARD
    terms: Terms = Terms()

    def value(self, name: str) -> RuleValue:
        """The value of the rule or term with this name."""
        value: RuleValue = getattr(self.rules if name in DECLARED else self.terms, name)
        return value

    def changed(self, changes: Mapping[str, Any]) -> "Setup":
        """This setup with some rules and terms replaced. Refuses any that do not fit."""
        terms = {name: value for name, value in changes.items() if name in TERMS}
        rules = {name: value for name, value in changes.items() if name not in TERMS}
        return Setup(self.rules.changed(rules), replace(self.terms, **terms))

    def with_preset(self, name: str) -> "Setup":
        """This setup with a preset's rules. One that is not about the size keeps the table's."""
        rules = PRESETS[name]
        if rules != STANDARD and rules.players == STANDARD.players:
            rules = replace(rules, players=self.rules.players)
        return self._replace(rules=rules)

    def differences(self) -> list[str]:
        return [*self.rules.differences(), *self.terms.differences()]
