"""The game in two minutes, as it is played under one table's rules."""

from collections.abc import Iterator

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.tables.screens import status
from euchre.cards import Suit, trumps_in_order
from euchre.house_rules import HouseRules

_WHO_PLAYS = {
    2: "Two players play against each other",
    3: "Three players, each with their own score, play",
    4: "Two partnerships, sitting opposite, play",
    6: "Two sides of three, sitting alternately, play",
}
_LOWEST = {24: 9, 28: 8, 32: 7}


def rules_page(rules: HouseRules, whose: str, faces: Faces) -> Screen:
    """The game in brief, with the house rules that are in force."""
    rules = rules.in_force
    house = [
        f"**{rule.describe(value)}.**" + f" {rule.meaning}." * (value is not False)
        for rule in rules.applicable
        if (value := getattr(rules, rule.name)) != rule.default and rule.name != "players"
    ]
    sections = {
        "Trump and the bowers": _trump(rules, faces),
        "Bidding": " ".join(_bidding(rules)),
        "Play": (
            "The player left of the dealer leads. Follow suit if you can; otherwise play anything. "
            "The highest trump takes the trick, or else the highest card of the suit led. "
            "Whoever takes it leads next."
        ),
        "Scoring": _scoring(rules),
        "Etiquette": (
            "No table talk. Until a hand is over, say nothing of your cards, by word, emoji or "
            "long pause, here or anywhere. That goes for anyone who sits out, and for watchers."
        ),
        f"House rules {whose}": "\n".join(house) or "Standard.",
    }
    helped = "with your partner, " if rules.players == 4 else ""
    highest = (
        "The Benny is highest, then the jack of trump"
        if rules.joker
        else "The jack of trump is highest"
    )
    return Screen(
        text=(
            f"**Euchre:** {helped}name a trump suit and win three tricks of five. Follow "
            f"suit if you can. {highest}, then the other jack of its colour."
        ),
        title="Euchre in two minutes",
        body="\n\n".join(
            [_aim(rules), *(f"**{name}**\n{text}" for name, text in sections.items())]
        ),
    )


def _aim(rules: HouseRules) -> str:
    variant = rules.variant
    who = "side" if variant.has_partners else "player"
    if rules.hands:
        ending = f"The game lasts {status.goal(rules)}, and can be tied."
    else:
        ending = f"The first {who} to {rules.points} wins{', once two ahead' * rules.win_by_two}."
    return (
        f"{_WHO_PLAYS[variant.players]} with {len(variant.cards)} cards: "
        f"{_LOWEST[variant.pack]} to ace{', and the joker' * variant.joker}. Each player gets "
        f"five. One {who} names a trump suit and must then win three tricks of five. {ending}"
    )


def _trump(rules: HouseRules, faces: Faces) -> str:
    top = (
        "The joker, called the *Benny*, is the highest. Then comes the jack,"
        if rules.joker
        else "Its jack is highest,"
    )
    order = faces.cards(trumps_in_order(Suit.HEARTS, rules.variant.cards))
    return (
        f"Trump beats every other suit. {top} the *right bower*. Next is the other jack of the "
        "same colour, the *left bower*, which counts as trump and not as its own suit. "
        f"With hearts as trump: {order}"
    )


def _bidding(rules: HouseRules) -> Iterator[str]:
    all_pass = "the dealer must name one" if rules.stick_the_dealer else "the hand is thrown in"
    yield (
        "One card is turned up. In turn, pass or *order it up*: its suit is trump, and the "
        "dealer takes it and discards. If all pass it is turned down, and each may *call* "
        f"another suit; if nobody else does, {all_pass}."
    )
    if rules.no_trump:
        yield "You may call *no trump* instead, and then there are no bowers."
    if rules.joker:
        yield "A dealer who turns up the Benny names trump before seeing their cards, and takes it."
    if rules.variant.has_partners:
        partners = "partners" if rules.players == 6 else "partner"
        yield f"Whoever makes trump may go *alone*, without their {partners}."
    elif rules.players == 3:
        yield "Whoever makes trump plays alone, and the other two defend together."


def _scoring(rules: HouseRules) -> str:
    march = {2: "**2**", 3: "**3**", 4: "**2**, or **4** alone", 6: "**2**, or **5** alone"}
    others = {2: "the other player", 3: "each defender"}.get(rules.players, "the other side")
    return (
        f"Makers take 3 or 4 tricks: **1**. All 5, a *march*: {march[rules.players]}. "
        f"Fewer than 3 and they are *euchred*: **2** to {others}."
    )
