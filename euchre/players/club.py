"""The club player: a fitted count for the bidding, and rules of thumb for the play."""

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
from euchre.players import tactics
from euchre.players.bidding import Auction
from euchre.players.masks import card_at, plain, ranked
from euchre.players.position import club_card, history
from euchre.views import Phase, SeatView


def choose(view: SeatView) -> Action:
    """The move for a seat whose turn it is."""
    hand = view.hand
    if len(view.legal) == 1:
        return view.legal[0]
    if hand.phase is Phase.CUT:
        return Cut()
    if hand.bidding:
        return _bid(view)
    assert hand.trump
    held = ranked(plain(view.cards), hand.trump)
    if hand.phase is Phase.DISCARD:
        return Discard(card_at(tactics.discard(held), hand.trump))
    if hand.phase is Phase.DEFEND:
        return DefendAlone() if Auction(view).defends_alone(held, view.seat) else Pass()
    return Play(card_at(club_card(history(hand)[1], held), hand.trump))


def _bid(view: SeatView) -> Action:
    auction = Auction(view)
    if offer := auction.bid(plain(view.cards), len(view.hand.bids)):
        alone = offer.alone > 0
        return Order(alone) if view.hand.phase is Phase.ROUND_ONE else Call(offer.trump, alone)
    if Redeal() in view.legal:
        return Redeal()

    def trumps_lost(swap: GoUnder) -> int:
        return sum(card.suit is auction.upcard.suit for card in swap.cards)

    swaps = [action for action in view.legal if isinstance(action, GoUnder)]
    return min(swaps, key=trumps_lost) if swaps else Pass()
