"""How the club player bids, on plain masks. The expert expects the same of everyone else."""

from typing import Final, NamedTuple

from euchre.cards import PACK, SUITS, Suit
from euchre.players import tactics
from euchre.players.appraisal import appraise, table_features, weigh
from euchre.players.chances import BY_CALLING, WITH_PARTNER, WITHOUT_PARTNER
from euchre.players.masks import ACES, BIT, LEFT, RIGHT, TRUMPS, plain, ranked, sure_tricks
from euchre.players.stakes import Stakes, stakes_for
from euchre.seats import SIDES, Seat, side_of
from euchre.views import PublicView

TURNS: Final = 8
DEALERS_PARTNER: Final = 1
DEALER: Final = 3
_NEVER: Final = -99.0
# Points that a loner must gain: a near thing is no reason to leave a partner out of the hand.
COMPANY: Final = 0.08

_SUIT_MASK: Final = {suit: plain(card for card in PACK if card.suit is suit) for suit in SUITS}


class Offer(NamedTuple):
    """The best trump that a hand can name."""

    trump: Suit
    gain: float  # over passing, of the better of going alone and not
    alone: float  # of going alone over not


class Auction:
    """One hand's bidding, with its upcard, house rules and score."""

    def __init__(self, view: PublicView) -> None:
        assert view.hand.upcard
        self.rules, self.dealer, self.upcard = view.hand.rules, view.hand.dealer, view.hand.upcard
        self.stakes = [stakes_for(view, side) for side in SIDES]
        self._taken = BIT[self.upcard.suit][self.upcard]
        self._leanings: dict[int, list[tuple[Suit, float, float]]] = {}

    def seat(self, turn: int) -> Seat:
        """Who bids at this turn."""
        return (self.dealer + 1 + turn) % 4

    def stuck(self, turn: int) -> bool:
        """Whether this bidder may not pass."""
        return turn == TURNS - 1 and self.rules.stick_the_dealer

    def must_go_alone(self, turn: int) -> bool:
        """Whether this bidder may order up only by going alone."""
        return turn == DEALERS_PARTNER and self.rules.canadian_loner

    def loses_to_upcard(self, hand: int, turn: int) -> bool:
        """Whether ordering up hands the other side a trump above all of this hand's."""
        return turn in (0, 2) and ranked(hand, self.upcard.suit) < self._taken

    def _may_name(self, hand: int, trump: Suit, turn: int) -> bool:
        return not self.rules.must_hold_trump or self.stuck(turn) or hand & _SUIT_MASK[trump] != 0

    def holding(self, hand: int, trump: Suit, turn: int) -> int:
        """The ranked hand that this bidder would play with."""
        held = ranked(hand, trump)
        if turn == DEALER:
            held |= self._taken
            held ^= tactics.discard(held)
        return held

    def offers(self, hand: int, turn: int) -> list[Offer]:
        """Each suit that this hand may name."""
        offers = []
        for trump, to_call, to_go_alone in self._leanings.get(turn) or self._lean(turn):
            if self._may_name(hand, trump, turn):
                held = self.holding(hand, trump, turn)
                gain, alone = appraise(held, turn)
                gain += to_call
                alone += to_go_alone
                if self.must_go_alone(turn):
                    gain, alone = gain + alone, -_NEVER
                elif self.loses_to_upcard(hand, turn):
                    alone = _NEVER
                elif alone > 0:
                    gain += alone
                if gain <= 0 and too_good_to_pass(held):
                    gain = 0.1
                offers.append(Offer(trump, gain, alone))
        return offers

    def bid(self, hand: int, turn: int) -> Offer | None:
        """The club player's bid, or None for a pass."""
        best, most = None, 2 * _NEVER if self.stuck(turn) else 0.0
        for offer in self.offers(hand, turn):
            if offer.gain > most:
                best, most = offer, offer.gain
        return best

    def has_sure_call(self, hand: int, turn: int) -> bool:
        """Whether this hand may name a suit that is too good to pass."""
        suits = [offer.trump for offer in self.offers(hand, turn)]
        return any(too_good_to_pass(self.holding(hand, trump, turn)) for trump in suits)

    def defends_alone(self, hand: int, seat: Seat) -> bool:
        """Whether the club player would, with this ranked hand: only for a certain euchre."""
        return self.lone_defence_matters(seat) and sure_tricks(hand) >= 3

    def lone_defence_matters(self, seat: Seat) -> bool:
        """Whether a euchre by this seat alone would do more for its game than a shared one."""
        return self.stakes[side_of(seat)].gains(4, over=self.rules.euchred_loner)

    def loner_matters(self, seat: Seat) -> bool:
        """Whether a lone march would do more for this seat's game than a shared one."""
        return self.stakes[side_of(seat)].gains(4, over=2)

    def _lean(self, turn: int) -> list[tuple[Suit, float, float]]:
        """What the upcard, the rules and the score add to each suit that may be named."""
        seat = self.seat(turn)
        stakes = self.stakes[side_of(seat)]
        bolder = sum((stakes.worth[net] - net) * shift for net, shift in BY_CALLING.items())
        lonelier = _loner_shift(stakes, self.rules.euchred_loner) - COMPANY
        if not (self.loner_matters(seat) or self.must_go_alone(turn)):
            lonelier = _NEVER
        leanings = self._leanings[turn] = []
        for trump in SUITS:
            if (trump is self.upcard.suit) == (turn <= DEALER):
                gain, alone = weigh(table_features(self.upcard, trump, self.rules), turn)
                leanings.append((trump, gain + bolder, alone + lonelier))
        return leanings


def too_good_to_pass(held: int) -> bool:
    """Three certain tricks; or three trumps with both bowers, or with one and otherwise aces."""
    if held < LEFT or (held & TRUMPS).bit_count() < 3:
        return sure_tricks(held) >= 3
    return held > RIGHT | LEFT or not held & ~(TRUMPS | ACES) or sure_tricks(held) >= 3


def _loner_shift(stakes: Stakes, euchre: int) -> float:
    worth = stakes.worth
    together = (worth[-2] + 2, worth[1] - 1, worth[2] - 2)
    alone = (worth[-euchre] + 2, worth[1] - 1, worth[4] - 4)
    return sum(WITHOUT_PARTNER[i] * alone[i] - WITH_PARTNER[i] * together[i] for i in range(3))
