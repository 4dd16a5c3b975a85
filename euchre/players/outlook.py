"""What comes of each move in one imagined deal."""

from collections.abc import Callable, Sequence
from typing import Final

from euchre.actions import Action, Call, DefendAlone, Discard, GoUnder, Order, Play, Redeal
from euchre.cards import Suit
from euchre.players.bidding import DEALER, DEALERS_PARTNER, TURNS, Auction
from euchre.players.masks import BIT, plain, ranked
from euchre.players.position import Position, history, opening, play_out
from euchre.players.sampling import BURIED, ImaginedDeal
from euchre.scoring import TRICKS, TRICKS_TO_MAKE, Contract, score_tricks
from euchre.seats import Seat, left_of, partner_of, side_of
from euchre.views import Phase, SeatView

_TRICKS_TAKEN: Final = (0, TRICKS_TO_MAKE, TRICKS)  # by EUCHRED, MADE and MARCHED


# How a hand ends from a position and ranked hands, starting with a given card unless that is 0.
Finish = Callable[[Position, list[int], int], int]


class Outlook:
    """Finishes deals from one seat's decision. The club player makes every later bid."""

    def __init__(self, view: SeatView, auction: Auction, finish: Finish = play_out) -> None:
        self._view, self._auction, self._finish = view, auction, finish
        self._openings: dict[tuple[object, ...], tuple[Position, tuple[int, ...]]] = {}
        if view.hand.contract:
            self._now = history(view.hand)[1]
            self._nets = self._scoring(view.hand.contract)

    def nets(self, deal: ImaginedDeal, actions: Sequence[Action]) -> list[int]:
        """The net points for this seat's side after each action. A redeal scores nothing."""
        hand = self._view.hand
        if hand.trump is None:
            return [self._after_bid(deal, action) for action in actions]
        hands = [ranked(held, hand.trump) for held in deal[:BURIED]]
        if hand.phase is not Phase.PLAY:
            return [self._before_lead(hands.copy(), action) for action in actions]
        bit, now, nets = BIT[hand.trump], self._now, self._nets
        return [
            nets[self._finish(now, hands, bit[action.card])]
            for action in actions
            if isinstance(action, Play)
        ]

    def _after_bid(self, deal: ImaginedDeal, action: Action) -> int:
        turn = len(self._view.hand.bids)
        match action:
            case Order(alone):
                return self.after_naming(deal, turn, self._auction.upcard.suit, alone)
            case Call(suit, alone):
                return self.after_naming(deal, turn, suit, alone)
            case Redeal():
                return 0
            case GoUnder(cards):
                hands = list(deal)
                hands[self._view.seat] ^= plain(cards) | deal[BURIED]
                return self.from_turn(tuple(hands), turn)
        return self.from_turn(deal, turn + 1)

    def from_turn(self, deal: ImaginedDeal, first: int) -> int:
        """The net points when the bidding goes on from this turn."""
        auction = self._auction
        for turn in range(first, TURNS):
            if offer := auction.bid(deal[auction.seat(turn)], turn):
                return self.after_naming(deal, turn, offer.trump, offer.alone > 0)
        return 0

    def after_naming(self, deal: ImaginedDeal, turn: int, trump: Suit, alone: bool) -> int:
        """The net points when trump is named at this turn."""
        auction = self._auction
        hands = [ranked(held, trump) for held in deal[:BURIED]]
        taken = turn <= DEALER and not (alone and turn == DEALERS_PARTNER)
        if taken:
            hands[auction.dealer] = auction.holding(deal[auction.dealer], trump, DEALER)
        maker = auction.seat(turn)
        defender = self._lone_defender(hands, maker) if alone else None
        return self._play(hands, maker, trump, alone, defender, taken)

    def _before_lead(self, hands: list[int], action: Action) -> int:
        hand, seat = self._view.hand, self._view.seat
        assert hand.contract
        maker, trump, alone = hand.contract.maker, hand.contract.trump, hand.contract.alone
        defender = None
        if isinstance(action, Discard):
            hands[seat] ^= BIT[trump][action.card]
            defender = self._lone_defender(hands, maker) if alone else None
        elif isinstance(action, DefendAlone):
            defender = seat
        elif not hand.declined_defence:
            partner = partner_of(seat)
            defender = partner if self._auction.defends_alone(hands[partner], partner) else None
        return self._play(hands, maker, trump, alone, defender, hand.picked_up)

    def _lone_defender(self, hands: list[int], maker: Seat) -> Seat | None:
        if self._auction.rules.defend_alone:
            for seat in (left_of(maker), partner_of(left_of(maker))):
                if self._auction.defends_alone(hands[seat], seat):
                    return seat
        return None

    def _play(
        self,
        hands: list[int],
        maker: Seat,
        trump: Suit,
        alone: bool,
        defender: Seat | None,
        taken: bool,
    ) -> int:
        key = maker, trump, alone, defender, taken
        if key not in self._openings:
            auction, contract = self._auction, Contract(maker, trump, alone, defender)
            turned_down = 0 if taken else BIT[trump][auction.upcard]
            position = opening(contract, auction.dealer, auction.rules, turned_down)
            self._openings[key] = position, self._scoring(contract)
        position, nets = self._openings[key]
        return nets[self._finish(position, hands, 0)]

    def _scoring(self, contract: Contract) -> tuple[int, ...]:
        side = side_of(self._view.seat)
        results = [score_tricks(contract, taken, self._auction.rules) for taken in _TRICKS_TAKEN]
        return tuple(result.points if result.side == side else -result.points for result in results)
