"""The Simple player of the EECS 280 course: it looks only at its hand, the upcard and the lead."""

from euchre.actions import Action, Call, Discard, Give, Order, Pass, Play
from euchre.cards import Card, Rank, Suit, strength, suit_of
from euchre.tricks import led_suit
from euchre.views import Phase, SeatView


def choose(view: SeatView) -> Action:
    """The move for a seat whose turn it is, in any game. It never chooses to play alone."""
    hand = view.hand
    match hand.phase:
        case Phase.ROUND_ONE | Phase.ROUND_TWO:
            return _bid(view)
        case Phase.BLIND_CALL:
            return view.legal[0]  # unseen, one suit is as good as another
        case Phase.DISCARD:
            return Discard(min(view.cards, key=lambda card: strength(card, hand.trump)))
        case Phase.GIVE:
            return Give(max(view.cards, key=lambda card: strength(card, hand.trump)))
        case Phase.PLAY:
            return Play(_card(view))
        case _:
            return Pass()


def _bid(view: SeatView) -> Action:
    assert view.hand.upcard
    suit = view.hand.upcard.suit
    wanted: tuple[Action, ...] = ()
    if view.hand.phase is Phase.ROUND_ONE:
        if _good_cards(view, suit) >= 2:
            wanted = Order(), Order(alone=True)
    elif view.hand.dealer_stuck or _good_cards(view, suit.next) >= 1:
        wanted = (Call(suit.next),)
    return next((bid for bid in wanted if bid in view.legal), Pass())


def _good_cards(view: SeatView, trump: Suit) -> int:
    return sum(suit_of(card, trump) is trump and card.rank >= Rank.JACK for card in view.cards)


def _card(view: SeatView) -> Card:
    trump = view.hand.trump
    assert trump
    cards = sorted(view.cards, key=lambda card: strength(card, trump))
    led = led_suit(view.hand.trick, trump)
    if led is None:
        return ([card for card in cards if suit_of(card, trump) is not trump] or cards)[-1]
    following = [card for card in cards if suit_of(card, trump) is led]
    return following[-1] if following else cards[0]
