"""One-line answers to what a player asks in the middle of a game."""

import re

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.screens import hand_summary, sides, status
from bot.tables.screens.pages import PublicTable
from euchre.actions import GoAlone
from euchre.broken_rules import rule_broken
from euchre.cards import BENNY, NO_TRUMP, left_bower, right_bower
from euchre.spelling import CARD_MOVES
from euchre.tricks import led_suit
from euchre.views import Phase, SeatView

_BOWERS = (
    "The jack of trump, the *right bower*, is the highest card. Next is the other jack of its "
    "colour, the *left bower*, which counts as trump and not as its own suit."
)
TERMS = {
    "(right |left )?bower": _BOWERS,
    "(benny|joker)": "The *Benny* is the joker. It is the highest trump, whatever suit is made.",
    "no trump": "In *no trump* there are no bowers, and the highest card of the suit led wins.",
    "partners best": "*Partner's best* is a card that a lone maker is given, face down.",
    "march": "A *march* is all five tricks: usually 2 points, and more if you play alone.",
    "euchred?": "Makers who win under three tricks are *euchred*: 2 points to the others.",
    "(loner|alone|going alone)": "*Alone*, your partner sits out, and all five tricks score more.",
    "order(ing)?( it)? up": "To *order up* makes the upcard's suit trump. The dealer gets it.",
    "(up ?card|turned up card)": "The *upcard* is turned up at the deal, and offered as trump.",
    "maker": "The *makers* are the side that chose trump. They need three tricks of five.",
    "trick": "A *trick* is a card from each. The best trump wins, or the best of the suit led.",
}
STATS = Screen(
    text="Your record in the league is a tap away. `/stats` shows it too.",
    rows=((Button("My stats", button_id("my-stats"), Style.PRIMARY),),),
)


def meaning(question: str) -> str:
    """Explain the first term of the game that a tidied question mentions."""
    return next(words for term, words in TERMS.items() if re.search(term, question))


def not_understood(view: SeatView) -> str:
    hand = view.hand
    if hand.phase is Phase.BLIND_CALL or hand.dealer_stuck:
        example = "name a suit"
    elif hand.phase in CARD_MOVES:
        example = "name a card like `Jh`"
    else:
        example = "say `pass`"
    return f"I did not understand that. Tap a button, {example}, or ask for `rules` or `help`."


def not_alone(view: SeatView) -> str:
    """Why someone who said "alone" cannot go alone now."""
    calling_blind = view.hand.phase is Phase.BLIND_CALL and view.legal
    if view.variant.has_partners and not calling_blind:
        return "Going alone is a bid, and it is not yours to make now."
    return rule_broken(view.hand, view.cards, GoAlone())


def score(table: PublicTable, view: SeatView, faces: Faces) -> str:
    narrator = status.narrator(table, faces, view.seat)
    words = f"{sides.score(view, narrator)} ({status.goal(table.rules)})."
    if view.hand.contract and not view.hand.result:
        ours, theirs = sides.tricks(view)
        words += f" Tricks: us {ours}, them {theirs}."
    return words


def trump(table: PublicTable, view: SeatView, faces: Faces) -> str:
    if (contract := view.hand.contract) is None:
        return "Nobody has made trump yet."
    maker = sides.who(contract.maker, view, status.narrator(table, faces, view.seat))
    if contract.trump is NO_TRUMP:
        return f"{maker} called no trump. There are no bowers."
    right, left = faces.card(right_bower(contract.trump)), faces.card(left_bower(contract.trump))
    words = f"{maker} made {contract.trump.word} trump. The bowers are {right} and then {left}."
    return f"{words} Only {faces.card(BENNY)} is higher." if view.variant.joker else words


def turn(table: PublicTable, view: SeatView, faces: Faces) -> str:
    if table.turn is None:
        return "It is nobody's turn just now."
    if table.turn == view.seat:
        return "It is your turn."
    return f"{status.narrator(table, faces).names[table.turn]} is to {status.task(view.hand)}."


def dealer(table: PublicTable, view: SeatView, faces: Faces) -> str:
    name = sides.who(view.hand.dealer, view, status.narrator(table, faces, view.seat))
    if view.hand.upcard is None:
        return f"{name} will deal, after the cut."
    return f"{name} dealt, and turned up {faces.named_card(view.hand.upcard)}."


def last_trick(table: PublicTable, view: SeatView, faces: Faces) -> str:
    if not view.hand.tricks:
        return "No trick has been taken in this hand."
    trick, narrator = view.hand.tricks[-1], status.narrator(table, faces, view.seat)
    cards = hand_summary.trick_line(table, view, trick, faces)
    return f"{cards}. {status.taker(view.hand, trick, narrator)}"


def lead(table: PublicTable, view: SeatView, faces: Faces) -> str:
    hand = view.hand
    if not (hand.trump and (suit := led_suit(hand.trick, hand.trump))):
        return "Nothing has been led to this trick."
    seat, card = hand.trick[0]
    name = sides.who(seat, view, status.narrator(table, faces, view.seat))
    counts_as = "" if card.suit is suit else f", which counts as a {suit.singular}"
    return f"{name} led {faces.named_card(card)}{counts_as}."


def leave(table: PublicTable) -> Screen:
    """Ask whether a player really means to leave."""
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
