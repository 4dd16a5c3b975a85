"""What a practice game adds to a hand: its own buttons, and in a guided one a sentence of advice.

A lesson goes by the position, so it stays true whichever cards the learner has chosen.
"""

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Menu, MenuOption, Style, button_id
from bot.tables.kinds import Kind
from bot.tables.model import Status
from bot.tables.moves import may_claim
from bot.tables.practice import untouched, waits_for_tap
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.sides import partners
from bot.tables.taught_moves import ALONE, BOWERS, CALLING, lesson_for, trumps_held
from euchre.actions import Call
from euchre.cards import left_bower, right_bower, suit_of
from euchre.players.levels import Level
from euchre.scoring import TRICKS_TO_MAKE
from euchre.tricks import led_suit, winning
from euchre.views import Phase, SeatView

GUIDED = Button("Learn in three hands", button_id("guided"), emoji="🎓")
_OPENING = (
    "The player opposite is your partner. Everyone plays one card, and the best of the four takes "
    "that *trick*. Your side wants three tricks of the five."
)
_LEVELS: dict[Level, str] = {
    "simple": "For a first game",
    "club": "Like a good night at the pub",
    "expert": "As well as I can play",
}


def practice_buttons(table: PublicTable, view: SeatView) -> tuple[Button, ...]:
    if waits_for_tap(table, view.hand.turn) and table.latest:
        return (Button("Next hand", button_id("deal", table.id), Style.GOOD),)
    opening = untouched(table, view) and not (view.hand.contract or table.follows)
    return (GUIDED,) if opening else ()


def level_menu(table: PublicTable, view: SeatView) -> tuple[Menu, ...]:
    """The choice of opponents, until the player's first move."""
    if not untouched(table, view):
        return ()
    options = tuple(
        MenuOption(f"Difficulty: {level}", level, words, level == table.level)
        for level, words in _LEVELS.items()
    )
    return (Menu("How well the computers play", button_id("practice-level", table.id), options),)


def lesson(table: PublicTable, view: SeatView, faces: Faces) -> list[str]:
    if table.kind is not Kind.GUIDED or not (table.live or table.status is Status.FINISHED):
        return []
    hand = view.hand
    if hand.result:
        words = [_after_hand(view)]
    elif view.number == BOWERS and not hand.tricks:
        words = [_OPENING, _first_trick(view)]
    elif hand.turn == view.seat:
        words = [_card(view, faces) if hand.phase is Phase.PLAY else _bid(view)]
    else:
        words = []
    return [f"> 🎓 {each}" for each in words if each]


def _first_trick(view: SeatView) -> str:
    """What is added under the opening, which stays in view until the learner's first card."""
    hand = view.hand
    if hand.trump is None:
        return ""
    words = f"Your partner made {hand.trump.word} *trump*, so any of those beats the other suits."
    if hand.turn == view.seat and (led := led_suit(hand.trick, hand.trump)):
        words += f" {led.word.title()} were led, so you must *follow suit*: tap a {led.singular}."
    return words


def _bid(view: SeatView) -> str:
    assert view.hand.upcard
    turned_up, taught = view.hand.upcard.suit, lesson_for(view)
    if taught and isinstance(taught.move, Call):
        best = taught.move.suit
        return f"All passed, so you may name another suit: call **{best.word}**, your strongest."
    if view.number == ALONE:
        return (
            f"With {turned_up.word} as trump you hold both bowers, the ace and the king: tap "
            "**Go alone…**, for 4 points if you take all five tricks."
        )
    return f"Ordering it up would make {turned_up.word} trump, and you have none: **Pass**."


def _card(view: SeatView, faces: Faces) -> str:
    hand = view.hand
    trump = hand.trump
    assert trump
    right, left = right_bower(trump), left_bower(trump)
    if (led := led_suit(hand.trick, trump)) is None:
        if may_claim(view) and right not in view.cards:
            return "Nothing that is left can beat your cards. **The rest are mine** plays them out."
        if right in view.cards:
            return f"Lead {faces.card(right)}: trump's jack, the *right bower*, beats every card."
        drawing = "Your side made trump, so lead trumps to draw theirs out."
        return drawing if trumps_held(view, trump) else ""
    if left in view.cards and led is left.suit:
        return (
            f"Your {faces.card(left)} is not a {led.singular} now: the other jack of trump's "
            "colour is the *left bower*, the second highest trump."
        )
    if any(suit_of(card, trump) is led for card in view.cards):
        return ""
    if winning(hand.trick, trump).seat in partners(view):
        return "Your partner is winning this trick, so throw a low card."
    if led is not trump and trumps_held(view, trump):
        return f"You have no {led.word}, so you may play a trump, which beats any {led.singular}."
    return ""


def _after_hand(view: SeatView) -> str:
    if view.number == BOWERS:
        return "The side that makes trump scores 1 for three or four tricks, and 2 for all five."
    if view.number == CALLING:
        euchred = view.hand.makers_tricks < TRICKS_TO_MAKE
        return ("" if euchred else "You made it. ") + (
            "When makers take under three tricks they are *euchred*, and the others score 2."
        )
    return "That is euchre! **Rematch** deals a real game, where **Hint** helps you as you go."
