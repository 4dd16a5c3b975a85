"""What may be known of a game. Views are built up field by field, never by deleting secrets."""

from dataclasses import dataclass, field
from enum import Enum

from euchre.actions import Action, Move
from euchre.cards import Card, Suit
from euchre.house_rules import HouseRules
from euchre.scoring import Contract, Result
from euchre.seats import Score, Seat, Side, partner_of, side_of
from euchre.tricks import Trick, winning


class Phase(Enum):
    CUT = "cut"
    ROUND_ONE = "round one"
    ROUND_TWO = "round two"
    DISCARD = "discard"
    DEFEND = "defend"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicHand:
    """What everyone in the room has seen of one hand."""

    rules: HouseRules
    dealer: Seat
    phase: Phase
    turn: Seat | None
    cut: bool | None = None  # whether an offered cut was taken
    upcard: Card | None = None  # None until the cards are dealt
    went_under: Seat | None = None
    bids: tuple[Move, ...] = ()
    contract: Contract | None = None
    declined_defence: tuple[Seat, ...] = ()
    tricks: tuple[Trick, ...] = ()  # finished ones
    trick: Trick = ()
    result: Result | None = None

    @property
    def trump(self) -> Suit | None:
        return self.contract.trump if self.contract else None

    @property
    def bidding(self) -> bool:
        return self.phase in (Phase.ROUND_ONE, Phase.ROUND_TWO)

    @property
    def dealer_stuck(self) -> bool:
        """Whether the dealer is now obliged to name trump."""
        last_to_bid = self.phase is Phase.ROUND_TWO and self.turn == self.dealer
        return last_to_bid and self.rules.stick_the_dealer

    @property
    def picked_up(self) -> bool:
        """Whether the dealer took the upcard. One who sits out for a partner does not."""
        if self.contract is None or len(self.bids) > 4:
            return False
        return not (self.contract.alone and self.contract.maker == partner_of(self.dealer))

    def sits_out(self, seat: Seat) -> bool:
        return self.contract is not None and self.contract.sits_out(seat)

    def tricks_won(self, side: Side) -> int:
        if self.trump is None:
            return 0
        return sum(side_of(winning(trick, self.trump).seat) == side for trick in self.tricks)


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicView:
    """A hand in its game, as a spectator sees it."""

    hand: PublicHand
    number: int  # from 1; a redeal keeps the number
    score: Score  # including this hand, once it is over
    game_over: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatView(PublicView):
    """What one player knows."""

    seat: Seat
    cards: tuple[Card, ...] = field(repr=False)  # arranged for holding
    put_away: tuple[Card, ...] = field(repr=False)  # cards this seat put under, then its discard
    legal: tuple[Action, ...] = field(repr=False)  # empty unless it is this seat's turn
