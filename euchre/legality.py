"""What a seat may do, and why not otherwise.

`legal_actions` is the only judge. Buttons, autocomplete, computer players and the referee all
ask it; `objection` merely puts its verdict into words.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from euchre.actions import (
    Action,
    Call,
    Cut,
    DefendAlone,
    Discard,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import SUITS, Card, Rank, Suit, left_bower, suit_of
from euchre.house_rules import HouseRules
from euchre.refusal import Refusal
from euchre.scoring import Outcome
from euchre.seats import Seat, partner_of
from euchre.tricks import led_suit, playable
from euchre.views import Phase, PublicHand


class IllegalMove(Refusal):
    """The rules do not allow this action now."""


class OutOfTurn(IllegalMove):
    """The decision belongs to someone else."""


def legal_actions(hand: PublicHand, seat: Seat, cards: Sequence[Card]) -> tuple[Action, ...]:
    if seat != hand.turn:
        return ()
    match hand.phase:
        case Phase.PLAY:
            assert hand.contract
            return tuple(map(Play, playable(cards, hand.trick, hand.contract.trump)))
        case Phase.ROUND_ONE | Phase.ROUND_TWO:
            return (*_bids(hand, seat, cards), *_claims(hand, seat, cards))
        case Phase.DISCARD:
            return tuple(map(Discard, cards))
        case Phase.CUT:
            return Pass(), Cut()
        case Phase.DEFEND:
            return Pass(), DefendAlone()
        case Phase.OVER:
            return ()


def _bids(hand: PublicHand, seat: Seat, cards: Sequence[Card]) -> Iterator[Action]:
    assert hand.upcard
    if not hand.dealer_stuck:
        yield Pass()
    if hand.phase is Phase.ROUND_TWO:
        for suit in SUITS:
            if suit is not hand.upcard.suit and _may_name(hand, cards, suit):
                yield from (Call(suit), Call(suit, alone=True))
    elif _may_name(hand, cards, hand.upcard.suit):
        if not (hand.rules.canadian_loner and seat == partner_of(hand.dealer)):
            yield Order()
        yield Order(alone=True)


def _may_name(hand: PublicHand, cards: Sequence[Card], suit: Suit) -> bool:
    exempt = hand.dealer_stuck or not hand.rules.must_hold_trump
    return exempt or any(card.suit is suit for card in cards)


def _claims(hand: PublicHand, seat: Seat, cards: Sequence[Card]) -> Iterator[Action]:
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


def misplay(hand: PublicHand, seat: Seat, cards: Sequence[Card], action: Action) -> Outcome | None:
    """The offence, if this table lets the illegal `action` stand and penalises it."""
    if hand.rules.misplays != "penalise" or hand.sits_out(seat):
        return None
    if isinstance(action, Play) and hand.phase is Phase.PLAY and action.card in cards:
        return Outcome.RENEGE if seat == hand.turn else Outcome.OUT_OF_TURN
    if hand.rules.penalise_bids and hand.bidding and seat != hand.turn:
        assert hand.upcard
        # Only a bid that belongs to this round counts: any other is a slip of the thumb.
        if isinstance(action, Call):
            real = hand.phase is Phase.ROUND_TWO and action.suit is not hand.upcard.suit
        else:
            real = action == Pass() or (isinstance(action, Order) and hand.phase is Phase.ROUND_ONE)
        return Outcome.OUT_OF_TURN if real else None
    return None


_INSTEAD = {
    Phase.CUT: "The cards are not dealt yet: cut, or pass to knock.",
    Phase.ROUND_ONE: "This is the first round of bidding: order up the upcard's suit, or pass.",
    Phase.ROUND_TWO: "The upcard was turned down: call another suit, or pass.",
    Phase.DISCARD: "You picked up the upcard: discard one of your six cards first.",
    Phase.DEFEND: "Say first whether you defend alone, or pass to keep your partner.",
    Phase.PLAY: "The bidding is over: play a card.",
}


def objection(hand: PublicHand, seat: Seat, cards: Sequence[Card], action: Action) -> IllegalMove:
    """Why an action that is not legal is refused, from what this seat knows alone."""
    if hand.phase is Phase.OVER:
        return IllegalMove("This hand is over. Wait for the next deal.")
    if hand.sits_out(seat):
        return IllegalMove("Your partner is playing alone, so you sit this hand out.")
    if seat != hand.turn:
        return OutOfTurn("It is not your turn.")
    return IllegalMove(_reason(hand, cards, action) or _INSTEAD[hand.phase])


def _reason(hand: PublicHand, cards: Sequence[Card], action: Action) -> str | None:
    match action, hand.phase:
        case (Play(card), Phase.PLAY) | (Discard(card), Phase.DISCARD) if card not in cards:
            return f"You do not hold the {card.name}. Choose a card from your hand."
        case Play(card), Phase.PLAY:
            return _renege(hand, cards, card)
        case Order(), Phase.ROUND_ONE:
            assert hand.upcard
            if not _may_name(hand, cards, hand.upcard.suit):
                return _no_trump_held(hand.upcard.suit)
            return "Canadian loner: the dealer's partner may order up only by going alone."
        case Call(suit), Phase.ROUND_TWO:
            assert hand.upcard
            if suit is hand.upcard.suit:
                return (
                    f"{suit.word.title()} were turned down and cannot be trump: name another suit."
                )
            return _no_trump_held(suit)
        case Redeal(), _:
            return _no_redeal(hand.rules)
        case GoUnder(), _ if hand.rules.go_under:
            return (
                "Going under takes three nines and tens that you hold, on your first turn to bid, "
                "and only one player a hand may do it."
            )
        case GoUnder(), _:
            return "This table does not play go under."
        case DefendAlone(), _ if not hand.rules.defend_alone:
            return "This table does not play defend alone."
        case _ if hand.dealer_stuck:
            return "The dealer is stuck and may not pass: call a suit."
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
    return f"{opening} and you must follow suit. {remedy}"


def _no_trump_held(suit: Suit) -> str:
    return f"At this table you must hold a {suit.singular}, other than the left bower, to name it."


def _no_redeal(rules: HouseRules) -> str:
    hands = ["five nines and tens"] * rules.farmers_hand
    hands += ["one ace with four nines and tens"] * rules.ace_no_face
    if not hands:
        return "This table has no redeals."
    return f"A redeal needs {' or '.join(hands)}, as dealt, on your first turn to bid."
