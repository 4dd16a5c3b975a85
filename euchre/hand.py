"""One hand, from the cut to the score, with every secret in it."""

from dataclasses import dataclass, field, replace
from typing import Any

from euchre.actions import (
    Action,
    Call,
    Cut,
    DefendAlone,
    Discard,
    GoUnder,
    Move,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import Card, Suit
from euchre.dealing import Deal, Shuffle
from euchre.house_rules import HouseRules
from euchre.legality import legal_actions, misplay, objection
from euchre.scoring import TRICKS, Contract, Outcome, Result, score_misplay, score_tricks
from euchre.seats import Seat, left_of, partner_of, right_of, side_of
from euchre.tricks import Played, winning
from euchre.views import Phase, PublicHand


@dataclass(frozen=True, slots=True)
class Hand:
    public: PublicHand
    shuffle: Shuffle = field(repr=False)
    held: tuple[tuple[Card, ...], ...] = field(default=((),) * 4, repr=False)
    buried: tuple[Card, ...] = field(default=(), repr=False)
    discard: Card | None = field(default=None, repr=False)
    moves: tuple[Move, ...] = field(default=(), repr=False)

    @classmethod
    def begin(cls, rules: HouseRules, dealer: Seat, shuffle: Shuffle) -> "Hand":
        public = PublicHand(rules=rules, dealer=dealer, phase=Phase.CUT, turn=right_of(dealer))
        hand = cls(public, shuffle)
        return hand if rules.offer_cut else hand._deal()

    @property
    def dealt(self) -> Deal:
        """The cards as they were dealt, once any offer of the cut has been answered."""
        return self.shuffle.deal(self.public.dealer, cut=self.public.cut is not False)

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        return legal_actions(self.public, seat, self.held[seat])

    def put_away_by(self, seat: Seat) -> tuple[Card, ...]:
        """The face-down cards that this seat has seen."""
        under = self.buried if self.public.went_under == seat else ()
        return (*under, self.discard) if self.discard and seat == self.public.dealer else under

    def after(self, seat: Seat, action: Action) -> "Hand":
        """The hand once `seat` has acted. Raises `IllegalMove`, unless the table penalises it."""
        move, public = Move(seat, action), self.public
        if action in self.legal(seat):
            hand = self._apply(seat, action)
        elif offence := misplay(public, seat, self.held[seat], action):
            hand = self._end(score_misplay(offence, move, public.contract, public.rules))
        else:
            raise objection(public, seat, self.held[seat], action)
        return replace(hand, moves=(*self.moves, move))

    def _apply(self, seat: Seat, action: Action) -> "Hand":
        public = self.public
        match action:
            case Play(card):
                return self._play(seat, card)
            case Pass():
                return self._pass(seat)
            case Order(alone):
                assert public.upcard
                return self._make_trump(Move(seat, action), public.upcard.suit, alone)
            case Call(suit, alone):
                return self._make_trump(Move(seat, action), suit, alone)
            case Discard(card):
                return replace(self._trade(seat, give={card}), discard=card)._offer_defence()
            case Cut():
                return self._show(cut=True)._deal()
            case Redeal():
                return self._end(Result(Outcome.REDEAL, cause=Move(seat, action)))
            case GoUnder(cards):
                hand = self._trade(seat, give=cards, take=self.buried)
                return replace(hand, buried=tuple(sorted(cards)))._show(went_under=seat)
            case DefendAlone():
                assert public.contract
                return self._show(contract=replace(public.contract, lone_defender=seat))._lead()

    def _deal(self) -> "Hand":
        hands, upcard, buried = self.dealt
        return replace(self, held=hands, buried=buried)._show(
            upcard=upcard, phase=Phase.ROUND_ONE, turn=left_of(self.public.dealer)
        )

    def _pass(self, seat: Seat) -> "Hand":
        public = self.public
        if public.phase is Phase.CUT:
            return self._show(cut=False)._deal()
        if public.phase is Phase.DEFEND:
            declined = (*public.declined_defence, seat)
            hand = self._show(declined_defence=declined, turn=partner_of(seat))
            return hand._lead() if len(declined) == 2 else hand
        hand = self._show(bids=(*public.bids, Move(seat, Pass())), turn=left_of(seat))
        if seat != public.dealer:
            return hand
        if public.phase is Phase.ROUND_ONE:
            return hand._show(phase=Phase.ROUND_TWO)
        return hand._end(Result(Outcome.THROWN_IN))

    def _make_trump(self, bid: Move, trump: Suit, alone: bool) -> "Hand":
        hand = self._show(bids=(*self.public.bids, bid), contract=Contract(bid.seat, trump, alone))
        public = hand.public
        if not public.picked_up:
            return hand._offer_defence()
        assert public.upcard
        hand = hand._trade(public.dealer, take=(public.upcard,))
        return hand._show(phase=Phase.DISCARD, turn=public.dealer)

    def _offer_defence(self) -> "Hand":
        contract = self.public.contract
        assert contract
        if contract.alone and self.public.rules.defend_alone:
            return self._show(phase=Phase.DEFEND, turn=left_of(contract.maker))
        return self._lead()

    def _lead(self) -> "Hand":
        public = self.public
        assert public.contract
        by_loner = public.contract.alone and public.rules.loner_lead == "left of loner"
        behind = public.contract.maker if by_loner else public.dealer
        return self._show(phase=Phase.PLAY, turn=self._next_player(behind))

    def _play(self, seat: Seat, card: Card) -> "Hand":
        public, contract = self.public, self.public.contract
        assert contract
        hand = self._trade(seat, give={card})
        trick = (*public.trick, Played(seat, card))
        if len(trick) < contract.players:
            return hand._show(trick=trick, turn=self._next_player(seat))
        taker = winning(trick, contract.trump).seat
        hand = hand._show(tricks=(*public.tricks, trick), trick=(), turn=taker)
        if len(hand.public.tricks) < TRICKS:
            return hand
        taken = hand.public.tricks_won(side_of(contract.maker))
        return hand._end(score_tricks(contract, taken, public.rules))

    def _next_player(self, seat: Seat) -> Seat:
        seat = left_of(seat)
        return self._next_player(seat) if self.public.sits_out(seat) else seat

    def _trade(
        self,
        seat: Seat,
        *,
        give: set[Card] | frozenset[Card] = frozenset(),
        take: tuple[Card, ...] = (),
    ) -> "Hand":
        cards = (*(card for card in self.held[seat] if card not in give), *take)
        return replace(self, held=(*self.held[:seat], cards, *self.held[seat + 1 :]))

    def _end(self, result: Result) -> "Hand":
        return self._show(result=result, phase=Phase.OVER, turn=None)

    def _show(self, **seen: Any) -> "Hand":
        return replace(self, public=replace(self.public, **seen))
