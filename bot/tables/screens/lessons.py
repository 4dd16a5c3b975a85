"""What a practice game adds to a hand: its own buttons, and in a guided one a sentence of advice.

A lesson goes by the position, so it stays true whatever the learner has chosen so far.
"""

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Style, button_id
from bot.tables.kinds import Kind
from bot.tables.model import Status
from bot.tables.practice import waits_for_tap
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.sides import partners
from euchre.cards import SUITS, Suit, left_bower, right_bower, suit_of
from euchre.tricks import led_suit, winning
from euchre.views import Phase, SeatView

GUIDED = Button("Learn in three hands", button_id("guided"), emoji="🎓")
_BOWERS, _CALLING, _ALONE = 1, 2, 3  # what each set hand teaches


def practice_buttons(table: PublicTable, view: SeatView) -> tuple[Button, ...]:
    if waits_for_tap(table, view.hand.turn) and table.latest:
        return (Button("Next hand", button_id("deal", table.id), Style.GOOD),)
    opening = table.live and not (table.hands_played or view.hand.contract or table.follows)
    return (GUIDED,) if opening and table.kind is Kind.PRACTICE else ()


def lesson(table: PublicTable, view: SeatView, faces: Faces) -> list[str]:
    if table.kind is not Kind.GUIDED or not (table.live or table.status is Status.FINISHED):
        return []
    hand = view.hand
    if hand.result:
        words = _after_hand(view)
    elif hand.turn != view.seat:
        words = _while_waiting(view, faces)
    else:
        words = _card(view, faces) if hand.phase is Phase.PLAY else _bid(view)
    return [f"> 🎓 {words}"] if words else []


def _while_waiting(view: SeatView, faces: Faces) -> str:
    hand = view.hand
    if view.number != _BOWERS or hand.tricks:
        return ""
    if hand.trump is None:
        return "You and North are partners, and a side needs three of the five tricks."
    trump = hand.trump
    return f"Your partner made {trump.word} trump, so any {trump.singular} beats the other suits."


def _bid(view: SeatView) -> str:
    hand = view.hand
    assert hand.upcard
    turned_up = hand.upcard.suit
    if view.number == _ALONE and hand.phase is Phase.ROUND_ONE:
        return (
            f"With {turned_up.word} as trump you hold both bowers, the ace and the king: tap "
            "**Go alone…**, for 4 points if you take all five tricks."
        )
    if hand.phase is Phase.ROUND_ONE:
        return f"Ordering it up would make {turned_up.word} trump, and you have none: **Pass**."
    best = max((s for s in SUITS if s is not turned_up), key=lambda suit: _trumps(view, suit))
    return f"All passed, so you may name another suit: call **{best.word}**, your strongest."


def _trumps(view: SeatView, trump: Suit) -> int:
    return sum(suit_of(card, trump) is trump for card in view.cards)


def _card(view: SeatView, faces: Faces) -> str:
    hand = view.hand
    trump = hand.trump
    assert trump
    right, left = right_bower(trump), left_bower(trump)
    if (led := led_suit(hand.trick, trump)) is None:
        if right in view.cards:
            return f"Lead {faces.card(right)}: trump's jack, the *right bower*, beats every card."
        return _lead(view, trump)
    if left in view.cards and led is left.suit:
        return (
            f"Your {faces.card(left)} is not a {led.singular} now: the other jack of trump's "
            "colour is the *left bower*, the second highest trump."
        )
    if any(suit_of(card, trump) is led for card in view.cards):
        first = view.number == _BOWERS and not hand.tricks
        return _first_card(led, trump) if first else ""
    if winning(hand.trick, trump).seat in partners(view):
        return "Your partner is winning this trick, so throw a low card."
    if led is not trump and _trumps(view, trump):
        return f"You have no {led.word}, so you may play a trump, which beats any {led.singular}."
    return ""


def _first_card(led: Suit, trump: Suit) -> str:
    """The first lesson that waits for the learner: those before it pass as the computers play."""
    return (
        f"{led.word.title()} were led, so you must *follow suit*: the highest {led.singular} "
        f"takes this *trick*, unless someone plays a {trump.singular}, which is *trump*."
    )


def _lead(view: SeatView, trump: Suit) -> str:
    contract = view.hand.contract
    assert contract
    if view.seat not in contract.makers:
        plain = _trumps(view, trump) < len(view.cards)
        return "They made trump, so lead a high card of another suit." if plain else ""
    return (
        "Your side made trump, so lead trumps to draw theirs out." if _trumps(view, trump) else ""
    )


def _after_hand(view: SeatView) -> str:
    if view.number == _BOWERS:
        return "The side that makes trump scores 1 for three or four tricks, and 2 for all five."
    if view.number == _CALLING:
        return (
            "Makers who take fewer than three tricks are *euchred*, which gives the other side 2."
        )
    return "That is euchre! **Rematch** deals a real game, where **Hint** helps you as you go."
