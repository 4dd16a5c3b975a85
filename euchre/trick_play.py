"""The play of five tricks under a contract, however that contract was reached."""

from dataclasses import replace

from euchre.cards import Card
from euchre.scoring import TRICKS, score_tricks
from euchre.seats import Seat
from euchre.tricks import Played, winning
from euchre.views import Phase, PublicHand


def opened(hand: PublicHand) -> PublicHand:
    """The hand with the first trick about to be led."""
    contract = hand.contract
    assert contract
    by_loner = contract.alone and hand.rules.loner_lead == "left of loner"
    leader = contract.next_player(contract.maker if by_loner else hand.dealer)
    return replace(hand, phase=Phase.PLAY, turn=leader)


def after_card(hand: PublicHand, seat: Seat, card: Card) -> PublicHand:
    """The hand after a legal card, which may finish a trick, and the last trick the hand."""
    contract = hand.contract
    assert contract
    trick = (*hand.trick, Played(seat, card))
    if len(trick) < contract.players:
        return replace(hand, trick=trick, turn=contract.next_player(seat))
    taker = winning(trick, contract.trump).seat
    hand = replace(hand, tricks=(*hand.tricks, trick), trick=(), turn=taker)
    if len(hand.tricks) < TRICKS:
        return hand
    return hand.ended(score_tricks(contract, hand.makers_tricks, hand.rules))
