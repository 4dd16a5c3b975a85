"""How well a hidden hand explains what its holder has done.

Everyone is expected to bid and play roughly like the club player. Only roughly: no legal move is
thought impossible, so a player of another style misleads the expert little.
"""

from math import exp
from typing import Final

from euchre.actions import Call, Order
from euchre.players import tactics
from euchre.players.bidding import DEALER, Auction
from euchre.players.masks import BEATS, SUIT, plain, ranked
from euchre.players.position import Position, club_card, history
from euchre.seats import SEATS, Seat
from euchre.views import SeatView

_DOUBT: Final = 0.18  # points by which a bidder's judgement differs from the club player's
_ODD_PASS: Final = 0.04  # how likely each departure is, where the club player's move counts 1
_ODD_CALL: Final = 0.01
_ODD_LONER: Final = 0.005
_ODD_DISCARD: Final = 0.1
_ODD_LEAD: Final = 0.25
_ODD_FOLLOW: Final = 0.2
_ODD_WASTE: Final = 0.04  # a card that loses the trick, where a lower one of its suit was held


class Evidence:
    """The bids and cards that one seat has seen the others make."""

    def __init__(self, view: SeatView, auction: Auction) -> None:
        hand = view.hand
        self._hand, self._auction = hand, auction
        self._upcard = plain([auction.upcard])
        plays = history(hand)[0] if hand.contract else []
        self._plays = [[play for play in plays if play[0].turn == seat] for seat in SEATS]
        cards = [played for trick in (*hand.tricks, hand.trick) for played in trick]
        self._played = [plain(card for by, card in cards if by == seat) for seat in SEATS]
        self._bids = [
            [(turn, bid.action) for turn, bid in enumerate(hand.bids) if bid.seat == seat]
            for seat in SEATS
        ]
        self._taker = hand.dealer if hand.picked_up else None
        self._known: dict[tuple[Seat, int, int], float] = {}

    def likelihood(self, seat: Seat, held: int, discard: int) -> float:
        """For the plain cards that a seat holds now and any it discarded. 0 if impossible."""
        key = seat, held, discard
        weight = self._known.get(key)
        if weight is None:
            kept = held | self._played[seat]
            weight = self._of_bids(seat, (kept | discard) & ~self._upcard)
            weight = self._known[key] = weight * self._of_cards(seat, kept, discard)
        return weight

    def _of_bids(self, seat: Seat, dealt: int) -> float:
        auction, weight = self._auction, 1.0
        for turn, bid in self._bids[seat]:
            offers = auction.offers(dealt, turn)
            if not isinstance(bid, Order | Call):
                if offers:
                    weight *= bidding_chance(-max([offer.gain for offer in offers]), _ODD_PASS)
                continue
            trump = auction.upcard.suit if turn <= DEALER else self._hand.trump
            named, rival = None, -9.0 if auction.stuck(turn) else 0.0
            for offer in offers:
                if offer.trump is trump:
                    named = offer
                elif offer.gain > rival:
                    rival = offer.gain
            if named is None:
                return 0.0
            weight *= bidding_chance(named.gain - rival, _ODD_CALL)
            if not bid.alone:
                weight *= bidding_chance(-named.alone, 3 * _ODD_PASS)
            elif auction.loner_matters(seat):
                weight *= bidding_chance(named.alone, _ODD_LONER)
            else:
                weight *= bidding_chance(named.gain - 1, _ODD_LONER)
        return weight

    def _of_cards(self, seat: Seat, kept: int, discard: int) -> float:
        trump, weight = self._hand.trump, 1.0
        if trump is None:
            return weight
        hand = ranked(kept, trump)
        if discard:
            discard = ranked(discard, trump)
            if tactics.discard(hand | discard) != discard:
                weight = _ODD_DISCARD
        for position, card in self._plays[seat]:
            choices = position.playable(hand)
            if choices != card:
                weight *= _card_chance(position, hand, choices, card)
            hand ^= card
        return weight


def _card_chance(position: Position, hand: int, choices: int, card: int) -> float:
    """How likely this hand is to play this card, or one equal to it."""
    odd, usual = _ODD_FOLLOW if position.led else _ODD_LEAD, club_card(position, hand)
    between = abs(card - usual) & (position.live ^ hand | position.best)
    if position.led and not card & BEATS[position.best] and hand & SUIT[card] & (card - 1):
        chance = _ODD_WASTE
    else:
        chance = 1 if card & SUIT[usual] and not between else odd
    return chance / (1 + odd * (choices.bit_count() - 1))


def bidding_chance(gain: float, floor: float = 0.0) -> float:
    """How likely a bidder is to take a course that gains this many points."""
    return floor + (1 - floor) / (1 + exp(min(-gain / _DOUBT, 50.0)))
