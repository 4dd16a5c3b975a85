"""The form that sets all of a table's rules and terms at once, and the menu of presets."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot.core.screens.form import ChoiceInput, Form
from bot.core.screens.screen import Menu, MenuOption
from bot.tables.terms import SERVER_TERMS, TERMS, Setup, Term
from euchre.house_rules import DECLARED, PRESETS, Rule, RuleValue
from euchre.refusal import Refusal

_LENGTHS = {"points": (5, 7, 10, 11, 15, 21), "hands": (4, 8, 12, 16)}  # commands take any
_LONGEST_DESCRIPTION = 100


class _Choice(NamedTuple):
    """One value of one rule or term."""

    rule: Rule
    value: RuleValue

    @property
    def key(self) -> str:
        return f"{self.rule.name}={self.value}"


def presets_menu(names: Iterable[str], custom_id: str) -> Menu:
    options = tuple(
        MenuOption(
            name.capitalize(),
            name,
            "; ".join(PRESETS[name].differences())[:_LONGEST_DESCRIPTION]
            or "Four players, first to 10, and the dealer is stuck",
        )
        for name in names
    )
    return Menu("Choose a preset", custom_id, options)


def rules_form(
    setup: Setup, custom_id: str, *, of_server: bool = False, slow_games: bool = True
) -> Form:
    """The form, filled in with this setup. It has only the rules that apply at that size."""
    rules = setup.rules
    length = "hands" if rules.hands else "points"
    lengths = [_Choice(DECLARED[name], n) for name, usual in _LENGTHS.items() for n in usual]
    ticks = list(_ticks(rules.players, of_server=of_server))
    inputs = [
        _one_of("length", "Length", lengths, _Choice(DECLARED[length], setup.value(length))),
        ChoiceInput(
            "rules",
            "House rules",
            tuple((tick.key, _label(tick), tick.rule.meaning) for tick in ticks),
            hint="Tick all that you play",
            required=False,
            most=len(ticks),
            chosen=tuple(tick.key for tick in ticks if setup.value(tick.rule.name) == tick.value),
        ),
        *(
            _own_input(term, setup, slow_games=slow_games)
            for term in TERMS.values()
            if term.allowed
        ),
    ]
    if of_server:
        return Form("This server's rules", custom_id, tuple(inputs))
    return Form("This table's rules", custom_id, (_own_input(DECLARED["players"], setup), *inputs))


def read_form(
    chosen: Callable[[str], list[str]], players: int, *, of_server: bool = False
) -> dict[str, RuleValue]:
    """The changes that a filled form asks for. `players` is the size that it was made for."""
    ticks, ticked = list(_ticks(players, of_server=of_server)), chosen("rules")
    changes = {t.rule.name: False if t.value is True else t.rule.default for t in ticks}
    seen: dict[str, _Choice] = {}
    for tick in (tick for tick in ticks if tick.key in ticked):
        if (other := seen.setdefault(tick.rule.name, tick)) != tick:
            raise Refusal(f"Tick **{_label(other)}** or **{_label(tick)}**, but not both.")
        changes[tick.rule.name] = tick.value
    for key in ("length", *(() if of_server else ("players",)), *TERMS):
        for name, _, number in (each.partition("=") for each in chosen(key)):
            if name in (_LENGTHS if key == "length" else (key,)) and number.isdecimal():
                changes[name] = int(number)
    return changes


def _ticks(players: int, *, of_server: bool) -> Iterator[_Choice]:
    """What can be ticked: each rule that is on or off, and each unusual value of the others."""
    for rule in DECLARED.values():
        if players in rule.sizes and rule.name not in ("players", *_LENGTHS):
            values = [each for each in rule.allowed or () if each != rule.default] or [True]
            yield from (_Choice(rule, value) for value in values)
    terms = SERVER_TERMS if of_server else TERMS.values()
    yield from (_Choice(term, True) for term in terms if not term.allowed)


def _own_input(rule: Rule, setup: Setup, *, slow_games: bool = True) -> ChoiceInput:
    values = (rule.usual if isinstance(rule, Term) else ()) or rule.allowed or ()
    choices = [_Choice(rule, value) for value in values]
    if isinstance(rule, Term) and not slow_games:
        choices = [c for c in choices if not setup.changed({rule.name: c.value}).terms.slow]
    return _one_of(rule.name, rule.label, choices, _Choice(rule, setup.value(rule.name)))


def _one_of(key: str, label: str, choices: list[_Choice], now: _Choice) -> ChoiceInput:
    """A choice among the usual values and the present one, which a command may have set."""
    offered = choices if now in choices else [now, *choices]
    options = tuple((choice.key, _label(choice)) for choice in offered)
    return ChoiceInput(key, label, options, chosen=(now.key,))


def _label(choice: _Choice) -> str:
    return choice.rule.label if choice.value is True else choice.rule.describe(choice.value)
