"""One plain sentence for a move: something that the seat can see, and that its rival move lacks."""

from collections.abc import Container
from typing import Final

from euchre.actions import (
    Action,
    Call,
    Cut,
    DefendAlone,
    Discard,
    Give,
    GoAlone,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import Card, Rank, Suit, left_bower, right_bower, suit_of
from euchre.narration import counted
from euchre.players.bidding import Auction, too_good_to_pass
from euchre.players.card_reasons import BATCHES, card_reason
from euchre.players.masks import plain, sure_tricks
from euchre.players.trial import Trial
from euchre.seats import partner_of, side_of
from euchre.views import Phase, SeatView

_EUCHRED: Final = range(-4, 0)
_RISKY: Final = 0.25  # the chance of a euchre from which it is a reason to pass


def reason_for(view: SeatView, action: Action, over: Action | None = None) -> str:
    """Why this legal move is better than the legal move `over`, or else what it has for it."""
    match action:
        case Play(card) | Discard(card):
            return card_reason(view, card, over.card if isinstance(over, Play | Discard) else None)
        case Order() | Call():
            trump = _suit_named(view, action)
            return f"{_you_have(view, trump)}, {_naming(view, trump, action, over)}."
        case Pass():
            return _passing(view, over)
        case Cut():
            return "The pack is shuffled, so cutting and knocking give the same chances."
        case Redeal():
            return "Your hand has no face cards, and the rules let you ask for a new one."
        case GoUnder():
            return "Nines and tens rarely take tricks, and the three buried cards may be better."
        case DefendAlone():
            assert view.hand.trump
            holding = _holding(view.cards, view.hand.trump)
            return f"You hold {holding}, and euchring the loner by yourself scores 4."
        case GoAlone():
            return "Your hand can do without a partner, and a march alone scores more."
        case Give():
            return "It is the card most likely to take a trick for your partner."


def _holding(cards: tuple[Card, ...], trump: Suit) -> str:
    """`3 trumps (with the right bower) and 1 other ace`"""
    trumps = sum(suit_of(card, trump) is trump for card in cards)
    aces = sum(card.rank is Rank.ACE and card.suit is not trump for card in cards)
    bowers = {
        (True, True): " (both bowers)" if trumps == 2 else " (with both bowers)",
        (True, False): " (the right bower)" if trumps == 1 else " (with the right bower)",
        (False, True): " (the left bower)" if trumps == 1 else " (with the left bower)",
        (False, False): "",
    }[right_bower(trump) in cards, left_bower(trump) in cards]
    text = counted(trumps, "trump") + bowers if trumps else "no trumps"
    return f"{text} and {counted(aces, 'other ace')}" if aces else text


def _suit_named(view: SeatView, bid: Order | Call) -> Suit:
    assert view.hand.upcard
    return bid.suit if isinstance(bid, Call) else view.hand.upcard.suit


def _you_have(view: SeatView, trump: Suit) -> str:
    hand = view.hand
    assert hand.upcard
    if hand.phase is Phase.ROUND_ONE and view.seat == hand.dealer:
        return f"With the upcard you have {_holding((*view.cards, hand.upcard), trump)}"
    return f"In {trump.word} you have {_holding(view.cards, trump)}"


def _how_often(chance: float) -> str:
    """`about 7 times in 10`"""
    tenths = round(10 * chance)
    if tenths in (0, 10):
        return "nearly always" if tenths else "hardly ever"
    return f"about {counted(tenths, 'time')} in 10"


def _chance(view: SeatView, bid: Action, nets: Container[int]) -> float:
    chances = Trial(view, 0).chances(bid, BATCHES)
    return sum(chance for net, chance in chances.items() if net in nets)


def _naming(view: SeatView, trump: Suit, bid: Order | Call, over: Action | None) -> str:
    hand, auction, turn = view.hand, Auction(view), len(view.hand.bids)
    cards = plain(view.cards)
    if isinstance(over, Order | Call) and _suit_named(view, over) is not trump:
        return f"and that hand scores more than yours would in {_suit_named(view, over).word}"
    if auction.must_go_alone(turn):
        return "and at this table the dealer's partner can only order up alone"
    if bid.alone and over is None:
        return "and taking all five tricks alone scores 4 instead of 2"
    if bid.alone:
        often = _how_often(_chance(view, bid, [4]))
        return f"and alone you take all five tricks {often}, which scores 4 instead of 2"
    if isinstance(over, Order | Call):
        if not auction.loner_matters(view.seat):
            return "and this close to winning a loner would add nothing"
        if auction.loses_to_upcard(cards, turn):
            return f"but a loner would lose a trick to the dealer's {auction.upcard.name}"
        often = _how_often(_chance(view, over, [4]))
        return f"but alone you would take all five {often}, too seldom to do without your partner"
    held = auction.holding(cards, trump, turn)
    if sure_tricks(held) >= 3:
        return "so the three tricks that you need are certain"
    if too_good_to_pass(held):
        return "which is too good a hand to pass"
    if over is None:
        if hand.phase is Phase.ROUND_ONE and view.seat == partner_of(hand.dealer):
            return f"and your partner gains a trump by picking up the {auction.upcard.name}"
        return "and you and your partner need only three tricks between you"
    made = 1 - _chance(view, bid, _EUCHRED)
    if over == Pass() and made < 0.55:
        return "and though you may well be euchred, passing would cost more"
    return f"and you and your partner take three tricks {_how_often(made)}"


def _passing(view: SeatView, over: Action | None) -> str:
    hand = view.hand
    if hand.phase is Phase.CUT:
        return reason_for(view, Cut())
    if hand.phase is Phase.DEFEND:
        if not Auction(view).lone_defence_matters(view.seat):
            return "A euchre by yourself would do no more for you than one with your partner."
        return "Two defenders have a better chance of stopping a loner than one."
    assert hand.upcard
    bids = [action for action in view.legal if isinstance(action, Order | Call)]
    if isinstance(over, Redeal | GoUnder):
        return "Your side can expect more from the cards that you hold than from new ones."
    if not bids:
        return "At this table you must hold a card of a suit to name it, and you have none to name."
    if not isinstance(over, Order | Call):
        best = max(Auction(view).offers(plain(view.cards), len(hand.bids)), key=lambda o: o.gain)
        return f"{_you_have(view, best.trump)}, and fewer than three tricks would be a euchre."
    have, euchred = _you_have(view, _suit_named(view, over)), _chance(view, over, _EUCHRED)
    if euchred >= _RISKY:
        alone = " alone" if over.alone else ""
        return f"{have}, and would be euchred{alone} {_how_often(euchred)}."
    if hand.phase is Phase.ROUND_ONE and side_of(view.seat) != side_of(hand.dealer):
        return f"{have}, but ordering up hands the other side the {hand.upcard.name}."
    return f"{have}, but your side can expect more by leaving the choice to the others."
