"""The moves that make sense to a human partner. Another must be clearly better to be made."""

from dataclasses import replace

from euchre.actions import Action, Call, Cut, DefendAlone, GoAlone, GoUnder, Order, Pass
from euchre.cards import NO_TRUMP, Suit, left_bower, right_bower
from euchre.players.forecast import Outlook
from euchre.players.masks import ACES, BIT, TRUMPS, bits, highest, mask_of, sure_tricks
from euchre.players.sight import EUCHRED, MARCHED, Sight
from euchre.players.stakes import Stakes
from euchre.players.tactics import Playout, discard
from euchre.players.thrift import spare, trusted
from euchre.scoring import TRICKS_TO_MAKE, Contract
from euchre.views import Phase, SeatView


def mannerly(outlook: Outlook) -> list[Action]:
    """The legal moves that keep every rule of good manners. There is always one."""
    view, sight = outlook.view, outlook.sight
    match view.hand.phase:
        case Phase.CUT:
            return [Cut()]
        case Phase.BLIND_CALL:
            return [view.legal[view.number % len(view.legal)]]
        case Phase.PLAY if sight.settled:
            return [natural_card(sight)]
        case Phase.PLAY:
            cards = bits(trusted(sight))
        case Phase.DISCARD:
            cards = bits(spare(sight.hand))
        case Phase.GIVE:
            cards = [highest(run) for run in sight.runs().values()]
        case _:
            return [move for move in view.legal if not _frowned_on(view, move, outlook.stakes)]
    return [sight.moves[card] for card in cards]


def natural_card(sight: Sight) -> Action:
    """The card by the rules of thumb, or the nearest to it that wastes and risks nothing."""
    habit = Playout(sight).card()
    cards = trusted(sight) if sight.view.hand.phase is Phase.PLAY else spare(sight.hand)
    return sight.moves[min(bits(cards), key=lambda card: abs(card - habit))]


def goes_alone(move: Action) -> bool:
    """Whether this move leaves a partner out."""
    return move.alone if isinstance(move, Order | Call) else move in (GoAlone(), DefendAlone())


def suit_named(view: SeatView, bid: Order | Call) -> Suit:
    assert view.hand.upcard
    return bid.suit if isinstance(bid, Call) else view.hand.upcard.suit


def playing_hand(view: SeatView, bid: Order | Call) -> int:
    """The cards that the bidder would play with, once any upcard is taken."""
    trump, upcard = suit_named(view, bid), view.hand.upcard
    held = mask_of(view.cards, trump)
    if upcard and isinstance(bid, Order) and view.seat == view.hand.dealer:
        held |= BIT[trump][upcard]
        held ^= discard(held)
    return held


def certain_to_make(view: SeatView, bid: Order | Call) -> bool:
    pack = mask_of(view.variant.cards, suit_named(view, bid))
    return sure_tricks(playing_hand(view, bid), pack) >= TRICKS_TO_MAKE


def too_good_to_pass(view: SeatView, bid: Order | Call) -> bool:
    """Three certain tricks; or three trumps with both bowers, or with one and otherwise aces."""
    trump, held = suit_named(view, bid), playing_hand(view, bid)
    if trump is NO_TRUMP or (held & TRUMPS).bit_count() < 3:
        return False
    bowers = (held & mask_of([right_bower(trump), left_bower(trump)], trump)).bit_count()
    return bowers > bool(held & ~(TRUMPS | ACES)) or certain_to_make(view, bid)


def loses_to_upcard(view: SeatView) -> bool:
    """Whether ordering up hands an opponent a trump above all this seat's own."""
    upcard = view.hand.upcard
    assert upcard
    theirs = view.hand.dealer in view.variant.opponents_of(view.seat)
    return theirs and BIT[upcard.suit][upcard] > mask_of(view.cards, upcard.suit)


def alone_matters(view: SeatView, stakes: Stakes) -> bool:
    """Whether playing without a partner could do more for the game than playing with one."""
    contract = view.hand.contract or Contract(view.seat, NO_TRUMP, variant=view.variant)
    if view.seat == contract.maker:
        alone, ending = replace(contract, alone=True), MARCHED
    else:
        alone, ending = replace(contract, lone_defender=view.seat), EUCHRED
    return stakes.of_ending(alone, ending).worth > stakes.of_ending(contract, ending).worth


def _frowned_on(view: SeatView, move: Action, stakes: Stakes) -> bool:
    if isinstance(move, GoUnder):
        swaps = [each for each in view.legal if isinstance(each, GoUnder)]
        return move != min(swaps, key=lambda swap: _given_up(view, swap))
    if move == Pass():
        return any(isinstance(b, Order | Call) and too_good_to_pass(view, b) for b in view.legal)
    if move == Order(alone=True) and view.hand.must_order_alone(view.seat):
        return False
    if move == Order(alone=True) and loses_to_upcard(view):
        return True
    return goes_alone(move) and not alone_matters(view, stakes)


def _given_up(view: SeatView, swap: GoUnder) -> tuple[int, int]:
    """How many cards of the upcard's suit go under, and how high the three are."""
    assert view.hand.upcard
    trumps = sum(card.suit is view.hand.upcard.suit for card in swap.cards)
    return trumps, sum(card.rank for card in swap.cards)
