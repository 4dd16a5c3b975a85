"""The moves that a guided game teaches. Any other is answered, and not made."""

from typing import NamedTuple

from euchre.actions import Action, Call, Order, Pass, Play
from euchre.cards import SUITS, Suit, right_bower, suit_of
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.views import Phase, SeatView

BOWERS, CALLING, ALONE = 1, 2, 3  # what each set hand teaches


class Corrected(Refusal):
    """A learner has chosen something other than what is being taught."""


class Lesson(NamedTuple):
    """The move to make, and what to tell a learner who makes another."""

    move: Action
    correction: str


def lesson_for(view: SeatView) -> Lesson | None:
    """None where the learner may choose freely."""
    hand = view.hand
    if hand.turn != view.seat or hand.upcard is None:
        return None
    if hand.phase is Phase.ROUND_ONE and view.number == ALONE:
        return Lesson(
            Order(alone=True),
            "You need no help to take all five with these cards, and alone that scores 4, not 2.",
        )
    if hand.phase is Phase.ROUND_ONE:
        return Lesson(
            Pass(),
            f"With no {hand.upcard.suit.word} you could hardly take three tricks, and then the "
            "other side would score 2.",
        )
    if hand.phase is Phase.ROUND_TWO:
        others = (suit for suit in SUITS if suit is not hand.upcard.suit)
        best = max(others, key=lambda suit: trumps_held(view, suit))
        return Lesson(
            Call(best),
            f"Your {counted(trumps_held(view, best), best.singular)} should take three tricks with "
            "your partner's help, but not five alone. Pass, and the other side may name trump.",
        )
    if hand.trump and not hand.trick and (right := Play(right_bower(hand.trump))) in view.legal:
        return Lesson(right, "Lead your best trump first, so that the others must spend theirs.")
    return None


def check_taught(view: SeatView, action: Action) -> None:
    """Refuse a legal move that would skip the lesson."""
    if (lesson := lesson_for(view)) and action != lesson.move and action in view.legal:
        raise Corrected(f"🎓 **Not this time.** {lesson.correction}")


def trumps_held(view: SeatView, trump: Suit) -> int:
    return sum(suit_of(card, trump) is trump for card in view.cards)
