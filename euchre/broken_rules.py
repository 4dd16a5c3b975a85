"""The sentence that teaches a player which rule their move broke, and what to do instead."""

from collections.abc import Sequence

from euchre.actions import (
    Action,
    Call,
    DefendAlone,
    Discard,
    Give,
    GoAlone,
    GoUnder,
    Order,
    Play,
    Redeal,
)
from euchre.auction import may_name
from euchre.cards import BENNY, NO_TRUMP, Card, Suit, left_bower, suit_of
from euchre.house_rules import HouseRules
from euchre.tricks import led_suit
from euchre.views import Phase, PublicHand

_INSTEAD = {
    Phase.CUT: "The cards are not dealt yet: cut, or pass to knock.",
    Phase.ROUND_ONE: "This is the first round of bidding: order up the upcard's suit, or pass.",
    Phase.ROUND_TWO: "The upcard was turned down: call another suit, or pass.",
    Phase.BLIND_CALL: "You turned up the Benny: call any suit, before you see your cards.",
    Phase.ALONE: "Say first whether you go alone, or pass to play with your side.",
    Phase.DISCARD: "You picked up the upcard: discard one of your six cards first.",
    Phase.DEFEND: "Say first whether you defend alone, or pass to keep your partner.",
    Phase.GIVE: "Your partner is going alone: give them your best card, face down.",
    Phase.PLAY: "The bidding is over: play a card.",
}


def rule_broken(hand: PublicHand, cards: Sequence[Card], action: Action) -> str:
    """Why the player whose turn it is, holding these cards, may not do this."""
    if reason := _not_played_here(hand, action) or _not_now(hand, cards, action):
        return reason
    if hand.dealer_stuck:
        choice = "a suit or no trump" if hand.rules.no_trump else "a suit"
        return f"The dealer is stuck and may not pass: call {choice}."
    if hand.phase is Phase.DISCARD and hand.partner_gave:
        return "You took your partner's best: discard one of your six cards first."
    return _INSTEAD[hand.phase]


def _not_played_here(hand: PublicHand, action: Action) -> str | None:
    """The objection to a move that these rules never allow."""
    rules = hand.rules
    match action:
        case Order(True) | Call(_, True) | GoAlone() | DefendAlone() if (
            not hand.variant.has_partners
        ):
            return f"With {rules.players} players nobody has a partner, so there is no going alone."
        case Call(suit) if suit is NO_TRUMP and not rules.no_trump:
            return "This table does not play no trump."
        case Redeal() if not (rules.farmers_hand or rules.ace_no_face):
            return "This table has no redeals."
        case GoUnder() if not rules.go_under:
            return "This table does not play go under."
        case DefendAlone() if not (rules.defend_alone or rules.defend_any):
            return "This table does not play defend alone."
        case Give() if not rules.partners_best:
            return "This table does not play partner's best."
        case Play(card) | Discard(card) | Give(card) if card not in hand.variant.cards:
            return f"This table's pack has no {card.name}. Choose a card from your hand."
    return None


def _not_now(hand: PublicHand, cards: Sequence[Card], action: Action) -> str | None:
    """The objection to a move that this moment or these cards do not allow."""
    match action, hand.phase:
        case (
            (Play(card), Phase.PLAY) | (Discard(card), Phase.DISCARD) | (Give(card), Phase.GIVE)
        ) if card not in cards:
            return f"You do not hold the {card.name}. Choose a card from your hand."
        case Play(card), Phase.PLAY:
            return _renege(hand, cards, card)
        case Order(), Phase.ROUND_ONE:
            assert hand.upcard
            if not may_name(hand, cards, hand.upcard.suit):
                return _no_trump_held(hand.rules, hand.upcard.suit)
            return "Canadian loner: the dealer's partner may order up only by going alone."
        case Call(suit), Phase.ROUND_ONE if suit is NO_TRUMP:
            return f"No trump can be called only in the second round. {_INSTEAD[hand.phase]}"
        case Call(suit), Phase.ROUND_TWO:
            assert hand.upcard
            if suit is hand.upcard.suit:
                return (
                    f"{suit.word.title()} were turned down and cannot be trump: name another suit."
                )
            return _no_trump_held(hand.rules, suit)
        case Call(_, True) | GoAlone(), Phase.BLIND_CALL:
            return "Call the suit first. You say whether you go alone once you see your cards."
        case Redeal() | GoUnder() | DefendAlone(), _ if hand.benny_turned_up:
            return (
                "When the Benny is turned up, nobody claims a redeal, goes under or defends "
                f"alone. {_INSTEAD[hand.phase]}"
            )
        case Redeal(), _:
            return _no_redeal(hand.rules)
        case GoUnder(), _:
            return (
                f"Going under takes three {hand.variant.low_cards} that you hold, on your first "
                "turn to bid, and only one player a hand may do it."
            )
    return None


def _renege(hand: PublicHand, cards: Sequence[Card], card: Card) -> str:
    assert hand.contract
    trump = hand.contract.trump
    led = led_suit(hand.trick, trump)
    assert led
    following = [held for held in cards if suit_of(held, trump) is led]
    opening = f"{led.word.title()} were led"
    remedy = "Play the " + " or the ".join(held.name for held in following) + "."
    bower = left_bower(trump)
    if bower in following:
        return f"{opening} and your {bower} is a {led.singular}: it is the left bower. {remedy}"
    if card == bower and card.suit is led:
        return f"{opening} and your {bower} is a {trump.singular}: it is the left bower. {remedy}"
    if BENNY in (card, *following):
        return f"{opening} and the Benny is a {trump.singular}: it is the highest trump. {remedy}"
    if hand.trick[0].card == BENNY:
        return f"The Benny is a trump, so {led.word} were led and you must follow suit. {remedy}"
    return f"{opening} and you must follow suit. {remedy}"


def _no_trump_held(rules: HouseRules, suit: Suit) -> str:
    borrowed = "the left bower or the Benny" if rules.joker else "the left bower"
    return f"At this table you must hold a {suit.singular}, other than {borrowed}, to name it."


def _no_redeal(rules: HouseRules) -> str:
    low = rules.variant.low_cards
    hands = [f"five {low}"] * rules.farmers_hand + [f"one ace with four {low}"] * rules.ace_no_face
    return f"A redeal needs {' or '.join(hands)}, as dealt, on your first turn to bid."
