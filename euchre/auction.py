"""Making trump: which bids a player has, and what each leads to. No card changes hands here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from euchre.actions import Action, Bid, Call, GoUnder, Move, Order, Pass, Redeal
from euchre.cards import BENNY, NO_TRUMP, SUITS, Card, Rank, Suit
from euchre.scoring import Contract, Outcome, Result
from euchre.seats import Seat
from euchre.views import Phase, PublicHand


def opened(hand: PublicHand, upcard: Card) -> PublicHand:
    """The hand once this card is turned up: eldest speaks, or over the Benny the dealer calls."""
    if upcard == BENNY:
        return replace(hand, upcard=upcard, phase=Phase.BLIND_CALL, turn=hand.dealer)
    return replace(hand, upcard=upcard, phase=Phase.ROUND_ONE, turn=hand.eldest)


def after_bid(hand: PublicHand, seat: Seat, bid: Bid) -> PublicHand:
    """The hand after a legal bid. The auction is over once it has a contract or a result."""
    assert hand.upcard
    bids = (*hand.bids, Move(seat, bid))
    if not isinstance(bid, Pass):
        trump = bid.suit if isinstance(bid, Call) else hand.upcard.suit
        contract = Contract(seat, trump, bid.alone, variant=hand.variant)
        return replace(hand, bids=bids, contract=contract)
    if seat != hand.dealer:
        return replace(hand, bids=bids, turn=hand.variant.left_of(seat))
    if hand.phase is Phase.ROUND_ONE:
        return replace(hand, bids=bids, turn=hand.eldest, phase=Phase.ROUND_TWO)
    return replace(hand, bids=bids).ended(Result(Outcome.THROWN_IN))


def bids(hand: PublicHand, seat: Seat, cards: Sequence[Card]) -> Iterator[Bid]:
    """The bids open to the seat whose turn it is, in either round."""
    assert hand.upcard
    ways = (False, True) if hand.variant.has_partners else (False,)
    if not hand.dealer_stuck:
        yield Pass()
    if hand.phase is Phase.ROUND_TWO:
        for suit in (*SUITS, NO_TRUMP) if hand.rules.no_trump else SUITS:
            if suit is not hand.upcard.suit and may_name(hand, cards, suit):
                yield from (Call(suit, alone) for alone in ways)
    elif may_name(hand, cards, hand.upcard.suit):
        yield from map(Order, (True,) if hand.must_order_alone(seat) else ways)


def may_name(hand: PublicHand, cards: Sequence[Card], suit: Suit) -> bool:
    """Whether these cards satisfy `must_hold_trump`, where it applies."""
    exempt = not hand.rules.must_hold_trump or hand.dealer_stuck or suit is NO_TRUMP
    return exempt or any(card.suit is suit for card in cards)


def claims(hand: PublicHand, seat: Seat, cards: Sequence[Card]) -> Iterator[Action]:
    """What a poor hand may do before its first bid: claim a redeal, or go under."""
    if hand.phase is not Phase.ROUND_ONE or hand.went_under == seat:
        return
    low = [card for card in cards if card.rank <= Rank.TEN]
    aces = sum(card.rank is Rank.ACE for card in cards)
    if (hand.rules.farmers_hand and len(low) == 5) or (
        hand.rules.ace_no_face and (len(low), aces) == (4, 1)
    ):
        yield Redeal()
    if hand.rules.go_under and hand.went_under is None:
        yield from (GoUnder(frozenset(three)) for three in combinations(sorted(low), 3))


def belongs_to_round(hand: PublicHand, action: Action) -> bool:
    """Whether this is a bid that somebody could make in the present round."""
    assert hand.upcard
    if isinstance(action, Order | Call) and action.alone and not hand.variant.has_partners:
        return False
    if isinstance(action, Call):
        exists = action.suit is not NO_TRUMP or hand.rules.no_trump
        return exists and hand.phase is Phase.ROUND_TWO and action.suit is not hand.upcard.suit
    return action == Pass() or (isinstance(action, Order) and hand.phase is Phase.ROUND_ONE)
