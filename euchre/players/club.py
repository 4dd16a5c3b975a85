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
from euchre.players.masks import SUIT, TRUMPS, bits, card_at, plain, ranked
from euchre.players.position import club_card
from euchre.players.thrift import Sight, sure_ending, trusted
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
    return Play(card_at(_card(Sight.of(view)), hand.trump))


def _card(sight: Sight) -> int:
    """The card by the rules of thumb, or the nearest to it that wastes and risks nothing."""
    habit = club_card(sight.position, sight.hand)
    endings = {card: sure_ending(sight, card) for card in bits(trusted(sight))}
    surest = (max if sight.making else min)(endings.values())
    cards = [card for card, ending in endings.items() if ending == surest]
    if alike := [card for card in cards if card & SUIT[habit]]:
        return min(alike, key=lambda card: abs(card - habit))
    if not sight.position.led:
        return club_card(sight.position._replace(live=sight.unseen | sum(cards)), sum(cards))
    return min(cards, key=lambda card: (card & TRUMPS, -(SUIT[card] & -card).bit_count()))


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
