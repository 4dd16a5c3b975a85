"""One-line answers to what a player asks in the middle of a game."""

import re

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.screens import hand_words, status
from bot.tables.screens.pages import PublicTable
from euchre.cards import left_bower, right_bower
from euchre.seats import side_of
from euchre.views import SeatView

_BOWERS = (
    "The jack of trump, the *right bower*, is the highest card. Next is the other jack of its "
    "colour, the *left bower*, which counts as trump and not as its own suit."
)
TERMS = {
    "(right |left )?bower": _BOWERS,
    "march": "A *march* is all five tricks: 2 points, or 4 for someone who plays alone.",
    "euchred?": "Makers who win under three tricks are *euchred*: 2 points to the others.",
    "(loner|alone|going alone)": "*Alone*, you play without your partner. All five score 4.",
    "order(ing)?( it)? up": "To *order up* makes the upcard's suit trump. The dealer gets it.",
    "(up ?card|turned up card)": "The *upcard* is turned up at the deal, and offered as trump.",
    "maker": "The *makers* are the side that chose trump. They need three tricks of five.",
    "trick": "A *trick* is a card from each. The best trump wins, or the best of the suit led.",
}


def meaning(question: str) -> str:
    """Of the first term in a tidied question."""
    return next(words for term, words in TERMS.items() if re.search(term, question))


def not_understood(view: SeatView) -> str:
    example = "say `pass`" if view.hand.bidding else "name a card like `Jh`"
    return f"I did not understand that. Tap a button, {example}, or ask for `rules` or `help`."


def score(table: PublicTable, view: SeatView, faces: Faces) -> str:
    hand, us = view.hand, side_of(view.seat)
    words = f"{hand_words.score(view)} ({status.goal(table.rules)})."
    if hand.contract and not hand.result:
        words += f" Tricks: us {hand.tricks_won(us)}, them {hand.tricks_won(1 - us)}."
    return words


def trump(table: PublicTable, view: SeatView, faces: Faces) -> str:
    if (contract := view.hand.contract) is None:
        return "No trump yet: it is chosen in the bidding."
    maker = hand_words.who(contract.maker, view, status.narrator(table, faces, view.seat))
    right, left = faces.card(right_bower(contract.trump)), faces.card(left_bower(contract.trump))
    return f"{maker} made {contract.trump.word} trump. The bowers are {right} and then {left}."


def turn(table: PublicTable, view: SeatView, faces: Faces) -> str:
    if table.turn is None:
        return "It is nobody's turn just now."
    if table.turn == view.seat:
        return "It is your turn."
    return f"{status.narrator(table, faces).names[table.turn]} is to {status.task(view.hand)}."


def leave(table: PublicTable) -> Screen:
    """In place of a hand, asks whether its owner really means to leave."""
    counts = ", and the result would still be yours" if table.competitive else ""
    if table.closes_at:
        outcome = (
            f"{table.policy.way_back} would bring you back to this hand, until the day is over."
        )
    elif table.policy.way_back:
        outcome = f"A stand-in would play your cards{counts}."
    else:
        outcome = "That ends it."
    stay = Button("Keep playing", button_id("hand", table.id, table.decision), Style.GOOD)
    go = Button("Leave the game", button_id("leave", table.id), Style.RISKY)
    return Screen(text=f"**Leave game {table.id}?** {outcome}", rows=((stay, go),))
