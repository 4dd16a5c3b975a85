"""Who made each move of a recorded deal.

A record lists cards, not who played them, and seldom the hands. So the deal is first walked
through the engine with each seat handed just the card that it is about to play.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from euchre.actions import Action, DefendAlone, Discard, Give, GoAlone, GoUnder, Pass, Play
from euchre.cards import Card
from euchre.dealing import Shuffle
from euchre.hand import Hand
from euchre.house_rules import HouseRules
from euchre.legality import objection
from euchre.records.egn import Record, RecordedDeal
from euchre.refusal import Refusal
from euchre.seats import Seat
from euchre.views import Phase, PublicHand


class Step(NamedTuple):
    """A move, and where a message finds it. Its cards may be unknown until the hands are built."""

    place: str
    seat: Seat
    action: Action | type[Discard | Give | GoUnder]


class Rehearsal(NamedTuple):
    """A deal's steps, and how the table looks after them."""

    steps: tuple[Step, ...]
    table: PublicHand


def rehearse(record: Record, deal: RecordedDeal) -> Rehearsal:
    """Refuses whatever is illegal no matter who holds which cards."""
    walk = _Walk(record.names, deal, _blank_hand(record.rules, deal))
    walk.bid()
    walk.pick_up()
    walk.defend()
    walk.give()
    walk.play()
    return Rehearsal(tuple(walk.steps), walk.hand.public)


def foul(names: tuple[str, ...], step: Step, why: object) -> Refusal:
    """The refusal of a step, naming its place, its player and its card."""
    return Refusal(f'{step.place}: {names[step.seat]} may not "{step.action}". {why}')


def _blank_hand(rules: HouseRules, deal: RecordedDeal) -> Hand:
    variant = rules.variant
    others = [card for card in variant.cards if card != deal.upcard]
    hands = [others[5 * seat : 5 * seat + 5] for seat in variant.seats]
    shuffle = Shuffle.stacked(deal.dealer, hands, deal.upcard, variant)
    return Hand.begin(replace(rules, must_hold_trump=False), deal.dealer, shuffle)


@dataclass(slots=True)
class _Walk:
    names: tuple[str, ...]
    deal: RecordedDeal
    hand: Hand
    steps: tuple[Step, ...] = ()

    def bid(self) -> None:
        deal = self.deal
        for number, bid in enumerate(deal.bids, 1):
            if self.hand.public.contract or self.hand.public.result:
                raise Refusal(f"{deal.label}, call {number}: the bidding is already over.")
            self._make(f"call {number}", bid)
        if deal.exchange:
            seat, public = deal.exchange.seat, self.hand.public
            turn = public.variant.clockwise_from(public.eldest).index(seat)
            if public.benny_turned_up or turn >= len(deal.bids) + public.bidding:
                raise Refusal(f"{deal.label}: {self.names[seat]} goes under with no turn to bid.")
            under = Step(f"{deal.label}, going under", seat, GoUnder)
            self.steps = (*self.steps[:turn], under, *self.steps[turn:])

    # A record need not mention the steps between the bidding and the play. Each is taken to have
    # happened once anything after it is recorded.

    def pick_up(self) -> None:
        deal, public = self.deal, self.hand.public
        discarded = deal.discard or self._past_the_defence
        said = deal.alone_after_blind_call
        if (public.phase is Phase.ALONE and (said is not None or discarded)) or (
            said and public.contract
        ):
            self._make("going alone", GoAlone() if said else Pass())
        if self.hand.public.phase is Phase.DISCARD and discarded:
            self._make_unseen("the discard", Discard)
        elif deal.discard and (public.contract is None or public.turned_down):
            raise Refusal(f"{deal.label}: there is a discard, but the upcard was not ordered up.")

    def defend(self) -> None:
        deal = self.deal
        while self.hand.public.phase is Phase.DEFEND and self._past_the_defence:
            alone = self.hand.public.turn == deal.lone_defender
            self._make("the defence", DefendAlone() if alone else Pass())
        contract = self.hand.public.contract
        if deal.lone_defender not in (None, contract and contract.lone_defender):
            raise Refusal(
                f"{deal.label}: seat {deal.lone_defender} cannot defend alone. That takes four "
                "players, a maker on the other side who did not turn up the Benny, and either "
                "defend_any, or defend_alone in the ruleset and a maker who goes alone."
            )

    def give(self) -> None:
        deal, gift, public = self.deal, self.deal.gift, self.hand.public
        owed = public.phase is Phase.GIVE and public.contract
        if gift and not (owed and (gift.giver, gift.taker) == (public.turn, owed.maker)):
            raise Refusal(
                f"{deal.label}: {self.names[gift.giver]} cannot give {self.names[gift.taker]} a "
                "card. That takes partners_best in the ruleset, and a partner who goes alone."
            )
        if owed and (gift or deal.tricks or deal.ending):
            self._make_unseen("partner's best", Give)
            if deal.tricks or deal.ending or (gift and gift.discard):
                self._make_unseen("the maker's discard", Discard)

    @property
    def _past_the_defence(self) -> bool:
        deal = self.deal
        answered = deal.defence_recorded and self.hand.public.lone_defence_allowed
        return bool(answered or deal.gift or deal.tricks or deal.ending)

    def play(self) -> None:
        for number, trick in enumerate(self.deal.tricks, 1):
            place, contract = f"{self.deal.label}, trick {number}", self.hand.public.contract
            if contract is None or self.hand.public.turn is None:
                why = "the hand is over" if contract else "nobody has made trump"
                raise Refusal(f"{place}: no cards can be played, since {why}.")
            short = len(trick) < contract.players and number < len(self.deal.tricks)
            if short or len(trick) > contract.players:
                raise Refusal(f"{place}: {contract.players} cards are due, not {len(trick)}.")
            for card in trick:
                self._hand_out(card)
                self._make(f"trick {number}", Play(card))

    def _hand_out(self, card: Card) -> None:
        self.hand = replace(self.hand, held=((card,),) * len(self.names))

    def _make_unseen(self, place: str, kind: type[Discard | Give]) -> None:
        """Put down any card: which one it was is settled when the hands are built."""
        seat = self.hand.public.turn
        assert seat is not None
        self.steps += (Step(f"{self.deal.label}, {place}", seat, kind),)
        self.hand = self.hand.after(seat, kind(self.hand.held[seat][0]))

    def _make(self, place: str, action: Action) -> None:
        hand, seat = self.hand, self.hand.public.turn
        assert seat is not None
        step = Step(f"{self.deal.label}, {place}", seat, action)
        if action not in hand.legal(seat):
            raise foul(self.names, step, objection(hand.public, seat, hand.held[seat], action))
        self.hand, self.steps = hand.after(seat, action), (*self.steps, step)
