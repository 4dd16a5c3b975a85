"""When nothing is left to play for in a hand. It goes by tricks taken, so it reveals no card."""

from euchre.scoring import TRICKS, TRICKS_TO_MAKE
from euchre.seats import side_of
from euchre.tricks import winning
from euchre.views import PublicHand


def tricks_to_settle(hand: PublicHand) -> int | None:
    """After how many tricks the points were certain or one card each was left. None until then."""
    if hand.contract is None:
        return None
    made = lost = 0
    for number, trick in enumerate(hand.tricks, 1):
        taker = winning(trick, hand.contract.trump).seat
        made += side_of(taker) == side_of(hand.contract.maker)
        lost = number - made
        if number == TRICKS - 1 or lost >= TRICKS_TO_MAKE or (made >= TRICKS_TO_MAKE and lost):
            return number
    return None
