"""When a player on lead can show that the rest of the tricks are theirs."""

from euchre.cards import Card, Suit, strength, suit_of
from euchre.tricks import led_suit
from euchre.views import Phase, SeatView


def has_the_rest(view: SeatView) -> bool:
    """Whether leading from the top takes every trick left, however the unseen cards lie.

    A partner counts as a rival, since one who must overtake would be left with the lead.
    """
    hand, trump = view.hand, view.hand.trump
    if trump is None or hand.phase is not Phase.PLAY or hand.trick or hand.turn != view.seat:
        return False
    held, unseen = from_the_top(view), _unseen(view)
    for suit in Suit:
        own = [card for card in held if suit_of(card, trump) is suit]
        rivals = unseen if _may_be_followed(view, suit) else []
        out = [strength(card, trump) for card in rivals if suit_of(card, trump) is suit]
        # At worst one player has them all, and keeps the best for last.
        if any(strength(card, trump) < max(out) for card in own[: len(out)]):
            return False
        if suit is trump and len(own) < min(len(out), len(view.cards)):
            return False
    return True


def from_the_top(view: SeatView) -> list[Card]:
    """The order in which a claim is played: trumps first, and each suit from its highest."""
    return sorted(view.cards, key=lambda card: strength(card, view.hand.trump), reverse=True)


def _may_be_followed(view: SeatView, suit: Suit) -> bool:
    """Whether any other player has yet to show out of a suit."""
    hand, trump = view.hand, view.hand.trump
    assert trump
    others = {seat for seat in view.variant.seats if not hand.sits_out(seat)} - {view.seat}
    for trick in hand.tricks:
        if led_suit(trick, trump) is suit:
            others -= {seat for seat, card in trick if suit_of(card, trump) is not suit}
    return bool(others)


def _unseen(view: SeatView) -> list[Card]:
    """The cards that another player may hold."""
    hand = view.hand
    seen = {*view.cards, *view.put_away, *(card for trick in hand.tricks for _, card in trick)}
    if hand.upcard and not hand.picked_up:
        seen.add(hand.upcard)
    return [card for card in view.variant.cards if card not in seen]
