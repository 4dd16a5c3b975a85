"""When nothing is left to play for in a hand. It goes by tricks taken, so it reveals no card."""

from euchre.scoring import TRICKS, TRICKS_TO_MAKE
from euchre.views import PublicHand


def tricks_to_settle(hand: PublicHand) -> int | None:
    """After how many tricks the points were certain or one card each was left. None until then."""
    if hand.contract is None or len(hand.tricks) < TRICKS_TO_MAKE:
        return None
    makers, made = hand.contract.makers, 0
    for number, taker in enumerate(hand.takers, 1):
        made += taker in makers
        lost = number - made
        if number == TRICKS - 1 or lost >= TRICKS_TO_MAKE or (made >= TRICKS_TO_MAKE and lost):
            return number
    return None
