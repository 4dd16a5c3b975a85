"""The cards that a careful partner chooses from: none is wasted, and no sure thing risked."""

from euchre.players.masks import (
    ACES,
    BEATS,
    SIDE_SUITS,
    SUIT,
    TRUMPS,
    bits,
    highest,
    lowest,
    sure_tricks,
)
from euchre.players.sight import EUCHRED, MADE, MARCHED, Sight
from euchre.scoring import TRICKS, TRICKS_TO_MAKE


def trusted(sight: Sight) -> int:
    """The thrifty cards, unless some card makes sure of the best result left: then only those."""
    cards = _thrifty(sight)
    if sight.making:
        best = MADE if sight.lost else MARCHED
    else:
        best = MADE if sight.made >= TRICKS_TO_MAKE else EUCHRED
    sure = sum(c for c in bits(sight.playable) if sure_ending(sight, c) == best)
    # Giving up a trick that could be taken looks like a risk to partner, even where it is none.
    at_once = sum(card for card in bits(sure & cards) if sight.led and sight.secures(card))
    return at_once or sure & cards or spare(sure) or cards & ~_needed_guard(sight)


def _needed_guard(sight: Sight) -> int:
    """The one trump that guards the second best, when that is to be the side's third trick."""
    trumps = sight.hand & TRUMPS
    guard, won = lowest(trumps), sight.made if sight.making else sight.lost
    if won != TRICKS_TO_MAKE - 1 or trumps.bit_count() != 2 or sight.secures(guard):
        return 0
    second_best = (sight.theirs & BEATS[trumps ^ guard]).bit_count() == 1
    smaller = (sight.unseen & BEATS[guard] & ~BEATS[trumps ^ guard]) != 0
    return guard if second_best and smaller and sight.playable & ~TRUMPS else 0


def _thrifty(sight: Sight) -> int:
    """The playable cards, less each that does no more for this trick than a lower one would."""
    if not sight.led:
        return sum(sight.runs())
    cards, threats = 0, sight.threats
    left = threats & BEATS[sight.best] if sight.ours else None
    for card in bits(sight.playable & BEATS[sight.best]):
        if threats & BEATS[card] != left:
            cards, left = cards | card, threats & BEATS[card]
    return cards | (lowest(sight.hand & sight.led) or spare(sight.hand, sight.theirs))


def spare(hand: int, theirs: int = -1) -> int:
    """The cards that may be thrown away: each side suit's lowest, then an ace, then a trump.

    An ace may go first only if the opponents have none of its suit, and every other card may yet
    beat one of theirs.
    """
    bottoms = sum(lowest(hand & suit) for suit in SIDE_SUITS)
    small = bottoms & ~ACES
    if not small:
        return bottoms or lowest(hand)
    if all(theirs & SUIT[card] & (card - 1) for card in bits(small)):
        return small | sum(ace for ace in bits(bottoms & ACES) if not theirs & SUIT[ace])
    return small


def sure_ending(sight: Sight, card: int) -> int:
    """The worst that the hand can end for this side after this card: EUCHRED, MADE or MARCHED.

    It counts only on the seat's own cards, and errs towards the worse ending.
    """
    secured, others = sight.secures(card), sight.theirs | sight.partners
    leads = secured and sight.goes_ahead(card) and not sight.support & BEATS[card]
    if not sight.led and card & TRUMPS and leads:
        others ^= lowest(others & TRUMPS)
    rest = sight.hand ^ card
    tricks = secured + max(sure_tricks(rest, sight.theirs), _run_of_tricks(rest, others, leads))
    made = sight.made + tricks if sight.making else TRICKS - sight.lost - tricks
    return MARCHED if made == TRICKS else MADE if made >= TRICKS_TO_MAKE else EUCHRED


def _run_of_tricks(hand: int, others: int, leads: bool) -> int:
    """The tricks that a hand takes by drawing all the others' trumps and then cashing winners."""
    trumps, against, tricks = hand & TRUMPS, others & TRUMPS, 0
    if not leads:
        if not trumps or hand != trumps or highest(trumps) < against:
            return 0
        # It takes the next trick whatever is led, with the lowest trump that cannot be beaten.
        trumps, tricks = trumps ^ next(card for card in bits(trumps) if card > against), 1
    while against:
        if trumps < against:
            return 0
        trumps, against, tricks = trumps ^ highest(trumps), against & (against - 1), tricks + 1
    winners = sum(card > others & SUIT[card] for card in bits(hand & ~TRUMPS))
    return tricks + trumps.bit_count() + winners
