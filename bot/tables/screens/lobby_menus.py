"""The private menus with which a lobby is arranged: seats, terms and invitations."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.core.runtime.timing import DAY, HOUR, MINUTE
from bot.core.screens.names import plain
from bot.core.screens.screen import Button, Menu, MenuOption, Screen, button_id
from bot.tables.arranging import lineup
from bot.tables.offered_rules import OFFERED_PRESETS, OFFERED_RULES
from bot.tables.screens.lobby import lineup_lines, terms_in_words
from bot.tables.screens.pages import PublicTable
from bot.tables.seating import free_seats
from bot.tables.terms import Setup, duration
from euchre.house_rules import Rule, RuleValue
from euchre.seats import SEAT_NAMES, SEATS

LEVELS = {
    "simple": "Plays by a few fixed rules. Good to learn against",
    "club": "Plays like a sound club player",
    "expert": "Looks ahead, and is hard to beat",
}
_ON_OFF: dict[RuleValue, str] = {True: "on", False: "off"}
_CLOCKS = (30, MINUTE, 3 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY)
# Of a rule with more values than a menu holds. The commands take any.
_USUAL = {"points": (5, 7, 10, 11, 15, 21), "hands": (0, 4, 8, 12, 16)}


class Term(NamedTuple):
    """Something about a table that its menu can change, with a word for each value offered."""

    label: str
    meaning: str
    values: Mapping[RuleValue, str]


def _term(rule: Rule) -> Term:
    values = _USUAL.get(rule.name) or rule.allowed
    return Term(rule.label, rule.meaning, {v: str(v) for v in values} if values else _ON_OFF)


TERMS = {
    "turn_seconds": Term(
        "Turn clock",
        "With an hour or more it is a slow game, which you play through the day",
        {**{seconds: duration(seconds) for seconds in _CLOCKS}, 0: "off"},
    ),
    "best_of": Term("Best of", "Play a series of games", {n: str(n) for n in (1, 3, 5, 7)}),
    "casual": Term("Casual", "Keep the game out of the standings, and allow hints", _ON_OFF),
    "quick_finish": Term("Quick finish", "The end of a settled hand plays itself", _ON_OFF),
    **{rule.name: _term(rule) for rule in OFFERED_RULES.values()},
}


def terms_menu(table: PublicTable) -> Screen:
    presets = tuple(
        MenuOption(name.capitalize(), name, _brief(rules.differences()), rules == table.rules)
        for name, rules in OFFERED_PRESETS.items()
    )
    terms = tuple(
        MenuOption(f"{term.label}: {term.values.get(now, now)}", name, term.meaning)
        for name, term in TERMS.items()
        for now in [_value(table, name)]
    )
    return Screen(
        text="\n".join(["**This table's rules**", *terms_in_words(table)]),
        rows=(
            (Menu("Start from a preset", button_id("preset", table.id), presets),),
            (Menu("Change one rule", button_id("term", table.id), terms),),
        ),
    )


def values_menu(table: PublicTable, name: str) -> Screen:
    term, now = TERMS[name], _value(table, name)
    options = tuple(MenuOption(word, str(v), chosen=v == now) for v, word in term.values.items())
    return Screen(
        text=f"**{term.label}**\n{term.meaning}.",
        rows=(
            (Menu(term.label, button_id("set-term", table.id, name), options),),
            (Button("Back", button_id("terms-again", table.id)),),
        ),
    )


def seats_menu(table: PublicTable, user_id: int, *, host: bool) -> Screen:
    """`host`: whether the reader opened the table, or is an organiser."""
    people, me = lineup(table), table.sitter(user_id)
    others = tuple(
        MenuOption(plain(person.name), str(person.id), SEAT_NAMES[seat])
        for seat, person in people.items()
        if person.id != user_id
    )
    seats = tuple(
        MenuOption(
            SEAT_NAMES[seat], str(seat), plain(people[seat].name) if seat in people else "Free"
        )
        for seat in SEATS
        if me and seat != me.seat
    )
    levels = tuple(
        MenuOption(f"{level.title()} computers", level, about, level == table.level)
        for level, about in LEVELS.items()
    )
    menus = (
        Menu("Choose your partner", button_id("partner", table.id), others if me else ()),
        Menu("Swap seats with…", button_id("swap", table.id), seats),
        Menu("The computers' level", button_id("level", table.id), levels),
        Menu("Free someone's seat", button_id("free", table.id), others if host else ()),
    )
    buttons = [Button("Shuffle seats", button_id("shuffle", table.id), emoji="🔀")]
    if host:
        label = (
            "Keep the computers all game" if table.open_seats else "Let people replace computers"
        )
        buttons.append(Button(label, button_id("open-seats", table.id, int(not table.open_seats))))
    may = "may" if table.open_seats else "may not"
    later = f"-# Once the game is on, others {may} take a computer's seat."
    return Screen(
        text="\n".join(["**Who sits where**", *lineup_lines(table), later]),
        rows=(*((menu,) for menu in menus if menu.options), tuple(buttons)),
    )


def invite_menu(table: PublicTable) -> Screen:
    menu = Menu("Choose who to invite", button_id("ask", table.id), most=len(free_seats(table)))
    return Screen(text="I will mention them here, and hold a seat for each.", rows=((menu,),))


def _value(table: PublicTable, name: str) -> RuleValue:
    return Setup(table.rules, table.terms).value(name)


def _brief(differences: Iterable[str]) -> str:
    return "; ".join(differences)[:100] or "First to 10, and the dealer is stuck"
