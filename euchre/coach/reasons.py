"""One plain sentence for a move: something that the seat can see, and that its rival move lacks."""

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
from euchre.cards import BENNY, NO_TRUMP, Card, Rank, Suit, left_bower, right_bower, suit_of
from euchre.coach.card_reasons import card_reason
from euchre.narration import counted
from euchre.players import manners
from euchre.players.forecast import Outlook
from euchre.players.manners import suit_named
from euchre.players.stakes import Stakes
from euchre.scoring import Contract, Outcome
from euchre.views import Phase, SeatView

_RISKY: Final = 0.25  # the chance of a euchre from which it is a reason to pass


def reason_for(view: SeatView, action: Action, over: Action | None = None) -> str:
    """Why this legal move is better than the legal move `over`, or else what it has for it."""
    match action:
        case Play(card) | Discard(card) | Give(card):
            rival = over.card if isinstance(over, Play | Discard | Give) else None
            return card_reason(view, card, rival)
        case Call() if view.hand.phase is Phase.BLIND_CALL:
            return "You have not seen your cards, so one suit is as good as another."
        case Order() | Call():
            trump = suit_named(view, action)
            return f"{_you_have(view, trump)}, {_naming(view, trump, action, over)}."
        case Pass():
            return _passing(view, over)
        case Cut():
            return "The pack is shuffled, so cutting and knocking give the same chances."
        case Redeal():
            return "Your hand has no face cards, and the rules let you ask for a new one."
        case GoUnder():
            return "Low cards rarely take tricks, and the three buried cards may be better."
        case DefendAlone():
            assert view.hand.trump
            holding = _holding(view.cards, view.hand.trump)
            return f"You hold {holding}, and a euchre by yourself scores 4."
        case GoAlone():
            assert view.hand.trump
            return f"You hold {_holding(view.cards, view.hand.trump)}, {_alone(view, action)}."


def _holding(cards: tuple[Card, ...], trump: Suit) -> str:
    """`3 trumps (with the right bower) and 1 other ace`"""
    trumps = sum(suit_of(card, trump) is trump for card in cards)
    aces = sum(card.rank is Rank.ACE and card.suit is not trump for card in cards)
    if trump is NO_TRUMP:
        return counted(aces, "ace") if aces else "no aces"
    bowers = {
        (True, True): " (both bowers)" if trumps == 2 else " (with both bowers)",
        (True, False): " (the right bower)" if trumps == 1 else " (with the right bower)",
        (False, True): " (the left bower)" if trumps == 1 else " (with the left bower)",
        (False, False): "",
    }[right_bower(trump) in cards, left_bower(trump) in cards]
    if BENNY in cards:
        bowers = " (the Benny)" if trumps == 1 else " (with the Benny)"
    text = counted(trumps, "trump") + bowers if trumps else "no trumps"
    return f"{text} and {counted(aces, 'other ace' if trumps else 'ace')}" if aces else text


def _you_have(view: SeatView, trump: Suit) -> str:
    hand = view.hand
    assert hand.upcard
    if hand.phase is Phase.ROUND_ONE and view.seat == hand.dealer:
        return f"With the upcard you have {_holding((*view.cards, hand.upcard), trump)}"
    return f"In {trump.word} you have {_holding(view.cards, trump)}"


def how_often(chance: float) -> str:
    """`about 7 times in 10`"""
    tenths = round(10 * chance)
    if tenths in (0, 10):
        return "nearly always" if tenths else "hardly ever"
    return f"about {counted(tenths, 'time')} in 10"


def _chance(view: SeatView, move: Action, outcome: Outcome) -> float:
    return Outlook(view)[move].chance(outcome, making=True)


def _alone(view: SeatView, move: Action) -> str:
    often = how_often(_chance(view, move, Outcome.MARCH))
    points = Contract(view.seat, NO_TRUMP, alone=True, variant=view.variant).march_points
    return f"and alone you take all five tricks {often}, which scores {points} instead of 2"


def _not_alone(view: SeatView, loner: Action) -> str:
    if not manners.alone_matters(view, Stakes(view)):
        return "and this close to winning a loner would add nothing"
    upcard, unaided = view.hand.upcard, not view.hand.rules.partners_best
    if upcard and unaided and isinstance(loner, Order) and manners.loses_to_upcard(view):
        return f"but a loner would lose a trick to the dealer's {upcard.name}"
    often = how_often(_chance(view, loner, Outcome.MARCH))
    return f"but alone you would take all five {often}, too seldom to do without your partner"


def _naming(view: SeatView, trump: Suit, bid: Order | Call, over: Action | None) -> str:
    hand, variant = view.hand, view.variant
    assert hand.upcard
    if isinstance(over, Order | Call) and suit_named(view, over) is not trump:
        other = suit_named(view, over)
        return f"which is worth more than {_holding(view.cards, other)} in {other.word}"
    if isinstance(bid, Order) and hand.must_order_alone(view.seat):
        return "and at this table the dealer's partner can only order up alone"
    if bid.alone:
        return _alone(view, bid)
    if isinstance(over, Order | Call):
        return _not_alone(view, over)
    if manners.certain_to_make(view, bid):
        return "so the three tricks that you need are certain"
    if manners.too_good_to_pass(view, bid):
        return "which is too good a hand to pass"
    if over is None and isinstance(bid, Order) and variant.are_partners(view.seat, hand.dealer):
        return f"and your partner gains a trump by picking up the {hand.upcard.name}"
    made = 1 - _chance(view, bid, Outcome.EUCHRE)
    if over == Pass() and made < 0.55:
        return "and though you may well be euchred, passing would cost more"
    who = "your side takes" if variant.has_partners else "you take"
    return f"and {who} three tricks {how_often(made)}"


def _passing(view: SeatView, over: Action | None) -> str:
    hand = view.hand
    if hand.phase is Phase.CUT:
        return reason_for(view, Cut())
    if hand.phase is Phase.DEFEND:
        if not manners.alone_matters(view, Stakes(view)):
            return "A euchre by yourself would do no more for you than one with your partner."
        return "Two defenders have a better chance of taking tricks than one."
    if hand.trump:
        return f"You hold {_holding(view.cards, hand.trump)}, {_not_alone(view, GoAlone())}."
    assert hand.upcard
    bids = [action for action in view.legal if isinstance(action, Order | Call)]
    if isinstance(over, Redeal | GoUnder):
        return "You can expect more from the cards that you hold than from new ones."
    if not bids:
        return "At this table you must hold a card of a suit to name it, and you have none to name."
    if not isinstance(over, Order | Call):
        trump = suit_named(view, max(bids, key=Outlook(view).worth))
        return f"{_you_have(view, trump)}, and fewer than three tricks would be a euchre."
    have, euchred = _you_have(view, suit_named(view, over)), _chance(view, over, Outcome.EUCHRE)
    if euchred >= _RISKY:
        alone = " alone" if over.alone else ""
        return f"{have}, and would be euchred{alone} {how_often(euchred)}."
    if hand.phase is Phase.ROUND_ONE and hand.dealer in view.variant.opponents_of(view.seat):
        return f"{have}, but ordering up hands the dealer the {hand.upcard.name}."
    return f"{have}, but you can expect more by passing."
