"""Who made each move of a recorded deal.

A record lists cards, not who played them, and seldom the hands. So the deal is first walked
through the engine with each seat handed just the card that it is about to play.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from euchre.actions import Action, DefendAlone, Discard, GoUnder, Pass, Play
from euchre.cards import PACK, Card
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
    action: Action | type[Discard] | type[GoUnder]


class Rehearsal(NamedTuple):
    """A deal's steps, and how the table looks after them."""

    steps: tuple[Step, ...]
    table: PublicHand


def rehearse(record: Record, deal: RecordedDeal) -> Rehearsal:
    """Refuses whatever is illegal no matter who holds which cards."""
    walk = _Walk(record.names, deal, _blank_hand(record.rules, deal))
    walk.bid()
    walk.prepare()
    walk.play()
    return Rehearsal(tuple(walk.steps), walk.hand.public)


def foul(names: tuple[str, ...], step: Step, why: object) -> Refusal:
    """The refusal of a step, naming its place, its player and its card."""
    return Refusal(f'{step.place}: {names[step.seat]} may not "{step.action}". {why}')


def _blank_hand(rules: HouseRules, deal: RecordedDeal) -> Hand:
    others = [card for card in PACK if card != deal.upcard]
    hands = [others[start : start + 5] for start in range(0, 20, 5)]
    blind = replace(rules, must_hold_trump=False)
    return Hand.begin(blind, deal.dealer, Shuffle.stacked(deal.dealer, hands, deal.upcard))


@dataclass(slots=True)
class _Walk:
    names: tuple[str, ...]
    deal: RecordedDeal
    hand: Hand
    steps: tuple[Step, ...] = ()

    def bid(self) -> None:
        deal = self.deal
        for number, bid in enumerate(deal.bids, 1):
            if not self.hand.public.bidding:
                raise Refusal(f"{deal.label}, call {number}: the bidding is already over.")
            self._make(f"call {number}", bid)
        if deal.exchange:
            seat = deal.exchange.seat
            turn = (seat - deal.dealer - 1) % 4
            if turn >= len(deal.bids) + self.hand.public.bidding:
                raise Refusal(f"{deal.label}: {self.names[seat]} goes under with no turn to bid.")
            under = Step(f"{deal.label}, going under", seat, GoUnder)
            self.steps = (*self.steps[:turn], under, *self.steps[turn:])

    def prepare(self) -> None:
        """The discard and the defenders' answers, which a record need not mention."""
        deal, contract = self.deal, self.hand.public.contract
        asked = contract and contract.alone and self.hand.public.rules.defend_alone
        goes_on = deal.tricks or deal.ending or (asked and deal.defence_recorded)
        if self.hand.public.phase is Phase.DISCARD and (deal.discard or goes_on):
            self.steps += (Step(f"{deal.label}, the discard", deal.dealer, Discard),)
            self.hand = self.hand.after(deal.dealer, Discard(deal.upcard))
        elif deal.discard and (contract is None or len(deal.bids) > 4):
            raise Refusal(f"{deal.label}: there is a discard, but the upcard was not ordered up.")
        while self.hand.public.phase is Phase.DEFEND and goes_on:
            alone = self.hand.public.turn == deal.lone_defender
            self._make("the defence", DefendAlone() if alone else Pass())
        contract = self.hand.public.contract
        if deal.lone_defender not in (None, contract and contract.lone_defender):
            raise Refusal(
                f"{deal.label}: seat {deal.lone_defender} cannot defend alone. That takes "
                "defend_alone in the ruleset, and a maker on the other side who goes alone."
            )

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
        self.hand = replace(self.hand, held=((card,),) * 4)

    def _make(self, place: str, action: Action) -> None:
        hand, seat = self.hand, self.hand.public.turn
        assert seat is not None
        step = Step(f"{self.deal.label}, {place}", seat, action)
        if action not in hand.legal(seat):
            raise foul(self.names, step, objection(hand.public, seat, hand.held[seat], action))
        self.hand, self.steps = hand.after(seat, action), (*self.steps, step)
