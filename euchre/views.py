"""What may be known of a game. Views are built up field by field, never by deleting secrets."""

from dataclasses import dataclass, field, replace
from enum import Enum

from euchre.actions import Action, Move
from euchre.cards import BENNY, Card, Suit
from euchre.house_rules import HouseRules
from euchre.scoring import Contract, Result
from euchre.seats import Score, Seat, Side
from euchre.tricks import Trick, winning
from euchre.variant import Variant


class Phase(Enum):
    """The decision that a hand is waiting for, in the order in which they come."""

    CUT = "cut"
    ROUND_ONE = "round one"
    ROUND_TWO = "round two"
    BLIND_CALL = "blind call"  # in place of both rounds, when the Benny is turned up
    ALONE = "alone"  # whether the dealer who called blind goes alone
    DISCARD = "discard"  # the dealer's; and after GIVE, the lone maker's
    DEFEND = "defend"
    GIVE = "give"  # partner's best
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicHand:
    """What everyone in the room has seen of one hand."""

    rules: HouseRules  # those in force at this size of table
    dealer: Seat
    phase: Phase
    turn: Seat | None
    cut: bool | None = None  # whether an offered cut was taken
    upcard: Card | None = None  # None until the cards are dealt
    went_under: Seat | None = None
    bids: tuple[Move, ...] = ()
    contract: Contract | None = None
    declined_defence: tuple[Seat, ...] = ()
    partner_gave: bool = False  # whether partner's best has changed hands
    tricks: tuple[Trick, ...] = ()  # finished ones
    trick: Trick = ()
    result: Result | None = None

    @property
    def variant(self) -> Variant:
        return self.rules.variant

    @property
    def eldest(self) -> Seat:
        """The player on the dealer's left."""
        return self.variant.left_of(self.dealer)

    @property
    def trump(self) -> Suit | None:
        """The trump suit or `NO_TRUMP`, and None until one is named."""
        return self.contract.trump if self.contract else None

    @property
    def bidding(self) -> bool:
        """Whether this is either round of bidding. A blind call is not."""
        return self.phase in (Phase.ROUND_ONE, Phase.ROUND_TWO)

    @property
    def dealer_stuck(self) -> bool:
        """Whether the dealer is now obliged to name trump."""
        last_to_bid = self.phase is Phase.ROUND_TWO and self.turn == self.dealer
        return last_to_bid and self.rules.stick_the_dealer

    @property
    def benny_turned_up(self) -> bool:
        return self.upcard == BENNY

    @property
    def rounds(self) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
        """The bids of the first round and those of the second. A blind call is in the first."""
        return self.bids[: self.rules.players], self.bids[self.rules.players :]

    @property
    def turned_down(self) -> bool:
        """Whether everybody passed the upcard."""
        return len(self.bids) - (self.contract is not None) >= self.rules.players

    @property
    def picked_up(self) -> bool:
        """Whether the dealer took the upcard. A loner's partner does so only to give their best."""
        contract = self.contract
        if contract is None or self.turned_down:
            return False
        left_out = contract.alone and self.variant.are_partners(contract.maker, self.dealer)
        return not left_out or self.rules.partners_best

    @property
    def dealer_discarded(self) -> bool:
        """Whether the dealer has put a card down for the upcard."""
        if not (self.contract and self.picked_up):
            return False
        if self.contract.alone and self.variant.are_partners(self.contract.maker, self.dealer):
            return False
        return self.partner_gave or self.phase not in (Phase.ALONE, Phase.DISCARD)

    @property
    def lone_defence_allowed(self) -> bool:
        """Whether a defender may play alone against this hand's contract."""
        if self.contract is None or self.benny_turned_up:
            return False
        return self.rules.defend_any or (self.rules.defend_alone and self.contract.alone)

    def must_order_alone(self, seat: Seat) -> bool:
        """Whether Canadian loner binds this seat in the first round."""
        return self.rules.canadian_loner and self.variant.are_partners(seat, self.dealer)

    def sits_out(self, seat: Seat) -> bool:
        """Whether this seat plays no card in this hand. It may still owe partner's best."""
        return self.contract is not None and self.contract.sits_out(seat)

    def owes_best(self, seat: Seat) -> bool:
        """Whether this seat has yet to give its lone partner a card."""
        contract = self.contract
        if contract is None or self.partner_gave or not self.rules.partners_best:
            return False
        return contract.alone and self.variant.are_partners(seat, contract.maker)

    @property
    def takers(self) -> tuple[Seat, ...]:
        """Who took each finished trick."""
        trump = self.trump
        return tuple(winning(trick, trump).seat for trick in self.tricks) if trump else ()

    def tricks_won(self, side: Side) -> int:
        """How many tricks a side has taken. With three players, each is a side."""
        seats = self.variant.seats_of(side)
        return sum(taker in seats for taker in self.takers)

    @property
    def makers_tricks(self) -> int:
        return self.tricks_won(self.contract.makers_side) if self.contract else 0

    def ended(self, result: Result) -> "PublicHand":
        """This hand, over with that result."""
        return replace(self, result=result, phase=Phase.OVER, turn=None)


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicView:
    """A hand in its game, as a spectator sees it."""

    hand: PublicHand
    number: int  # from 1; a redeal keeps the number
    score: Score  # including this hand, once it is over
    game_over: bool

    @property
    def variant(self) -> Variant:
        return self.hand.variant


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatView(PublicView):
    """What one player knows."""

    seat: Seat
    cards: tuple[Card, ...] = field(repr=False)  # arranged for holding; none before a blind call
    put_away: tuple[Card, ...] = field(repr=False)  # cards this seat put under, then its discards
    legal: tuple[Action, ...] = field(repr=False)  # empty unless it is this seat's turn
    given: Card | None = field(default=None, repr=False)  # partner's best, to its giver and taker
