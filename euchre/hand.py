"""One hand, from the cut to the score, with every secret in it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from euchre import auction, trick_play
from euchre.actions import (
    Action,
    Bid,
    Call,
    Cut,
    DefendAlone,
    Discard,
    Give,
    GoAlone,
    GoUnder,
    Move,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import Card
from euchre.dealing import Deal, Shuffle
from euchre.house_rules import HouseRules
from euchre.legality import legal_actions, misplay, objection
from euchre.scoring import Outcome, Result, score_misplay
from euchre.seats import Seat
from euchre.views import Phase, PublicHand


@dataclass(frozen=True, slots=True)
class Hand:
    """What everyone has seen of a hand, and where each hidden card lies."""

    public: PublicHand
    shuffle: Shuffle = field(repr=False)
    held: tuple[tuple[Card, ...], ...] = field(repr=False)
    buried: tuple[Card, ...] = field(default=(), repr=False)
    # The dealer's cards until a blind call is made. Kept out of `held`, so nothing can show them.
    face_down: tuple[Card, ...] = field(default=(), repr=False)
    discard: Card | None = field(default=None, repr=False)  # the dealer's, for the upcard
    given: Card | None = field(default=None, repr=False)  # partner's best
    makers_discard: Card | None = field(default=None, repr=False)  # for partner's best
    moves: tuple[Move, ...] = field(default=(), repr=False)

    @classmethod
    def begin(cls, rules: HouseRules, dealer: Seat, shuffle: Shuffle) -> "Hand":
        """A new hand: dealt, or waiting for the cut where that is offered."""
        variant = rules.variant
        if len(shuffle.pack) != len(variant.cards) or dealer not in variant.seats:
            raise ValueError(f"the shuffle or the dealer does not belong to {variant}")
        public = PublicHand(
            rules=rules.in_force, dealer=dealer, phase=Phase.CUT, turn=variant.right_of(dealer)
        )
        hand = cls(public, shuffle, held=((),) * variant.players)
        return hand if rules.offer_cut else hand._deal()

    @property
    def dealt(self) -> Deal:
        """The cards as they were dealt, once any offer of the cut has been answered."""
        public = self.public
        return self.shuffle.deal(public.dealer, public.variant, cut=public.cut is not False)

    @property
    def put_under(self) -> tuple[Card, ...]:
        """The three cards that a player swapped away by going under, if anybody did."""
        return self.buried[:3] if self.public.went_under is not None else ()

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        """Everything that this seat may do now."""
        return legal_actions(self.public, seat, self.held[seat])

    def put_away_by(self, seat: Seat) -> tuple[Card, ...]:
        """The cards that this seat has put under or discarded, in that order."""
        public = self.public
        cards = self.put_under if public.went_under == seat else ()
        if self.discard and seat == public.dealer:
            cards += (self.discard,)
        if self.makers_discard and public.contract and seat == public.contract.maker:
            cards += (self.makers_discard,)
        return cards

    def given_as_seen_by(self, seat: Seat) -> Card | None:
        """Partner's best, if this seat gave or took it."""
        contract = self.public.contract
        return self.given if self.given and contract and seat in contract.makers else None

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
                public = trick_play.after_card(public, seat, card)
                return self._trade(seat, give={card}, public=public)
            case Pass():
                return self._pass(seat)
            case Order() | Call():
                return self._bid(seat, action)
            case Discard(card) if public.partner_gave:
                return self._trade(seat, give={card}, makers_discard=card)._lead()
            case Discard(card):
                return self._trade(seat, give={card}, discard=card)._offer_defence()
            case Cut():
                return self._show(cut=True)._deal()
            case Redeal():
                return self._end(Result(Outcome.REDEAL, cause=Move(seat, action)))
            case GoUnder(cards):
                buried = (*sorted(cards), *self.buried[3:])
                hand = self._trade(seat, give=cards, take=self.buried[:3], buried=buried)
                return hand._show(went_under=seat)
            case GoAlone():
                assert public.contract
                contract = replace(public.contract, alone=True)
                return self._show(contract=contract, phase=Phase.DISCARD)
            case DefendAlone():
                assert public.contract
                contract = replace(public.contract, lone_defender=seat)
                return self._show(contract=contract)._ask_for_best()
            case Give(card):
                assert public.contract
                maker = public.contract.maker
                hand = self._trade(seat, give={card})._trade(maker, take=(card,), given=card)
                return hand._show(partner_gave=True, phase=Phase.DISCARD, turn=maker)

    def _deal(self) -> "Hand":
        hands, upcard, buried = self.dealt
        public = auction.opened(self.public, upcard)
        hand = replace(self, public=public, held=hands, buried=buried)
        if public.phase is Phase.BLIND_CALL:
            return hand._trade(
                public.dealer, give=hands[public.dealer], face_down=hands[public.dealer]
            )
        return hand

    def _pass(self, seat: Seat) -> "Hand":
        match self.public.phase:
            case Phase.CUT:
                return self._show(cut=False)._deal()
            case Phase.ALONE:
                return self._show(phase=Phase.DISCARD)
            case Phase.DEFEND:
                declined = (*self.public.declined_defence, seat)
                return self._show(declined_defence=declined)._offer_defence()
            case _:
                return self._bid(seat, Pass())

    def _bid(self, seat: Seat, bid: Bid) -> "Hand":
        hand = replace(self, public=auction.after_bid(self.public, seat, bid))
        return hand._pick_up() if hand.public.contract else hand

    # Between the auction and the first lead come these steps, in order. Each that does not apply
    # hands on to the next.

    def _pick_up(self) -> "Hand":
        public = self.public
        if not public.picked_up:
            return self._offer_defence()
        assert public.upcard
        hand = self._trade(public.dealer, take=(*self.face_down, public.upcard), face_down=())
        if public.sits_out(public.dealer):
            return hand._offer_defence()
        undecided = public.benny_turned_up and public.variant.has_partners
        return hand._show(phase=Phase.ALONE if undecided else Phase.DISCARD, turn=public.dealer)

    def _offer_defence(self) -> "Hand":
        public = self.public
        assert public.contract
        if public.lone_defence_allowed:
            for seat in public.contract.defenders:
                if seat not in public.declined_defence:
                    return self._show(phase=Phase.DEFEND, turn=seat)
        return self._ask_for_best()

    def _ask_for_best(self) -> "Hand":
        public = self.public
        assert public.contract
        if public.contract.alone and public.rules.partners_best:
            (partner,) = public.variant.partners_of(public.contract.maker)
            return self._show(phase=Phase.GIVE, turn=partner)
        return self._lead()

    def _lead(self) -> "Hand":
        return replace(self, public=trick_play.opened(self.public))

    def _trade(
        self, seat: Seat, *, give: Collection[Card] = (), take: tuple[Card, ...] = (), **also: Any
    ) -> "Hand":
        """The hand with this seat's cards changed, and `also` any other fields."""
        cards = (*(card for card in self.held[seat] if card not in give), *take)
        return replace(self, held=(*self.held[:seat], cards, *self.held[seat + 1 :]), **also)

    def _end(self, result: Result) -> "Hand":
        return replace(self, public=self.public.ended(result))

    def _show(self, **seen: Any) -> "Hand":
        return replace(self, public=replace(self.public, **seen))
