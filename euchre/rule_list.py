"""House rules as a list that people type and read: `joker, pack 32, no stick the dealer`."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache

from euchre.house_rules import DECLARED, PRESETS, STANDARD, HouseRules, Rule, RuleValue
from euchre.refusal import Refusal
from euchre.saved_text import printable

_OTHER_NAMES = {"joker": "benny", "pack": "cards", "stick_the_dealer": "screw the dealer"}
_EXAMPLE = "joker, pack 32, no stick the dealer"


def read_rules(text: str, base: HouseRules = STANDARD) -> HouseRules:
    """`base` with the changes that a list names. A list that names presets starts from those."""
    preset_changes: dict[str, RuleValue] | None = None
    changes: dict[str, RuleValue] = {}
    for item in filter(None, map(_plain, re.split("[,;\n]", text))):
        if (preset := _presets().get(item)) is not None:
            preset_changes = _merged(preset_changes or {}, _departures(preset))
        elif item in _phrases():
            changes = _merged(changes, dict([_phrases()[item]]))
        else:
            raise _not_a_rule(item)
    if preset_changes is not None:
        base = STANDARD.changed(preset_changes)
    return base.changed(changes)


def write_rules(rules: HouseRules) -> str:
    """The list that makes these rules out of the standard ones, less any that do not apply."""
    return ", ".join(_phrase(*each) for each in _departures(rules).items()) or "standard"


def completions(typed: str, base: HouseRules = STANDARD) -> list[str]:
    """Whole lists that finish the last item of `typed`, each with a change that can be made."""
    before, _, begun = typed.rpartition(",")
    try:
        rules = read_rules(before, base)
    except Refusal:
        return []
    start = f"{before.strip()}, " if before.strip() else ""
    words, found = _plain(begun).split(), []
    for rule in rules.applicable:
        for value in _values(rule):
            phrase = _phrase(rule.name, value)
            known = f"{phrase} {' '.join(_names(rule))}".split()
            # A score has a hundred values, so one is offered only once it has been typed.
            offered = len(_values(rule)) < 10 or str(value) in words
            matches = all(any(word.startswith(each) for word in known) for each in words)
            if offered and matches and _changes(start + phrase, base, rules):
                found.append(start + phrase)
    return found


def _changes(text: str, base: HouseRules, so_far: HouseRules) -> bool:
    try:
        return read_rules(text, base) != so_far
    except Refusal:
        return False


def _departures(rules: HouseRules) -> dict[str, RuleValue]:
    return {
        rule.name: value
        for rule in rules.applicable
        if (value := getattr(rules, rule.name)) != rule.default
        and not (rule.name == "points" and rules.hands)
    }


def _merged(changes: dict[str, RuleValue], more: dict[str, RuleValue]) -> dict[str, RuleValue]:
    for name, value in more.items():
        if changes.get(name, value) != value:
            both = f"`{_phrase(name, changes[name])}` and `{_phrase(name, value)}`"
            raise Refusal(f"The list asks for both {both}. Keep one of them.")
    return changes | more


def _phrase(name: str, value: RuleValue) -> str:
    """How one rule's value is written. `no no trump` would be hard to read."""
    words = name.replace("_", " ")
    if value is False:
        return f"without {words}" if words.startswith("no ") else f"no {words}"
    return words if value is True else f"{words} {value}"


def _plain(text: str) -> str:
    """Lower-case words between single spaces. A minus sign stays, so that it is refused."""
    text = re.sub("['’`\"]", "", text.casefold()).replace("penalize", "penalise")
    return " ".join(re.sub(r"[_:=]|(?<=\w)-|\.\s*$", " ", text).split())


def _names(rule: Rule) -> list[str]:
    return [_plain(name) for name in (rule.name, rule.label, _OTHER_NAMES.get(rule.name)) if name]


def _values(rule: Rule) -> tuple[RuleValue, ...]:
    return tuple(rule.allowed or (True, False))


@cache
def _presets() -> Mapping[str, HouseRules]:
    return {_plain(name): rules for name, rules in PRESETS.items()}


@cache
def _phrases() -> Mapping[str, tuple[str, RuleValue]]:
    """Every way of writing every value of every rule."""
    return {
        phrase: (rule.name, value)
        for rule in DECLARED.values()
        for value in _values(rule)
        for name in _names(rule)
        for phrase in _spellings(name, value)
    }


def _spellings(name: str, value: RuleValue) -> Iterator[str]:
    if value is True:
        yield from (name, f"with {name}", f"{name} on", f"{name} true")
    elif value is False:
        yield from (f"no {name}", f"without {name}", f"{name} off", f"{name} false")
    else:
        yield from (f"{name} {value}", f"{value} {name}")


def _not_a_rule(item: str) -> Refusal:
    item = printable(item, 60)
    for rule in DECLARED.values():
        if rule.allowed and any(re.fullmatch(rf"{n}( \S+)?|\S+ {n}", item) for n in _names(rule)):
            example = _phrase(rule.name, rule.default)
            return Refusal(f"{rule.label} must be {rule.choices}. Write it like `{example}`.")
    close = get_close_matches(item, [*_presets(), *_phrases()], n=1, cutoff=0.8)
    advice = f"Put commas between the rules, as in `{_EXAMPLE}`."
    if close and not close[0].startswith("no no "):
        advice = f"Did you mean `{close[0]}`?"
    return Refusal(f"There is no house rule called `{item}`. {advice}")
