"""When nothing is left to play for in a hand. It goes by tricks taken, so it reveals no card."""

from euchre.scoring import TRICKS, TRICKS_TO_MAKE
from euchre.views import PublicHand


def tricks_to_settle(hand: PublicHand) -> int | None:
    """After how many tricks the points were certain or one card each was left. None until then."""
    if len(hand.tricks) < TRICKS_TO_MAKE:
        return None
    number = min(tricks_to_certainty(hand) or TRICKS, TRICKS - 1)
    return number if number <= len(hand.tricks) else None


def tricks_to_certainty(hand: PublicHand) -> int | None:
    """After how many tricks the points could no longer change. None until then."""
    makers, made = hand.contract.makers if hand.contract else (), 0
    for number, taker in enumerate(hand.takers, 1):
        made += taker in makers
        lost = number - made
        if lost >= TRICKS_TO_MAKE or (made >= TRICKS_TO_MAKE and lost):
            return number
    return None
