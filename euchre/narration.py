"""A hand in words. The words are fixed and drawn from public facts, so they give nothing away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from euchre.actions import Call, Move, Order, Play
from euchre.cards import Card, left_bower, right_bower, suit_of, trumps_in_order
from euchre.scoring import Outcome, Result
from euchre.seats import Seat, Side, partner_of, right_of, seats_of, side_of
from euchre.tricks import Trick, led_suit, winning
from euchre.views import Phase, PublicHand


def plain_card(card: Card) -> str:
    """`J♠ spades`: in small type the black suits cannot be told apart by glyph."""
    return f"{card} {card.suit.word}"


def counted(number: int, noun: str) -> str:
    """`1 point`, `2 points`"""
    return f"{number} {noun}" + ("" if number == 1 else "s")


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells hands with these four names, drawing each card with `show`."""

    names: Sequence[str]
    show: Callable[[Card], str] = plain_card
    reader: Seat | None = None  # the seat that is spoken to, whose name is then a "you"

    def side(self, side: Side) -> str:
        seats = sorted(seats_of(side), key=lambda seat: seat != self.reader)
        return " & ".join(self.names[seat] for seat in seats)

    def _does(self, seat: Seat, verb: str) -> str:
        """`Ann passes`, or `You pass`."""
        ending = "" if seat == self.reader else "es" if verb.endswith(("s", "o")) else "s"
        return f"{self.names[seat]} {verb}{ending}"

    def story(self, hand: PublicHand) -> list[str]:
        """Every line of a hand so far."""
        lines = [self.deal(hand), *self.bidding(hand)]
        if hand.contract:
            lines.append(self.trumps(hand))
        for number, trick in enumerate(hand.tricks, 1):
            lines += [f"Trick {number}: {self.cards(trick)}", self.taker(hand, trick)]
        if hand.trick:
            lines.append(f"Trick {len(hand.tricks) + 1}: {self.cards(hand.trick)}")
        return [*lines, self.result(hand)] if hand.result else lines

    def deal(self, hand: PublicHand) -> str:
        dealer, cutter = hand.dealer, right_of(hand.dealer)
        s = "" if dealer == self.reader else "s"
        if hand.upcard is None:
            return f"{self._does(dealer, 'shuffle')} and offer{s} {self.names[cutter]} the cut."
        cut = "" if hand.cut is None else f"{self._does(cutter, 'cut' if hand.cut else 'knock')}. "
        return f"{cut}{self._does(dealer, 'deal')} and turn{s} up {self.show(hand.upcard)}."

    def bidding(self, hand: PublicHand) -> list[str]:
        """A line for each round, and one for what follows from the winning bid."""
        first = [self._bid(hand, bid) for bid in hand.bids[:4]]
        if hand.went_under is not None:
            place = (hand.went_under - hand.dealer - 1) % 4
            first.insert(place, f"{self._does(hand.went_under, 'go')} under.")
        if hand.upcard and len(hand.bids) >= 4 and not isinstance(hand.bids[3].action, Order):
            first.append(f"{hand.upcard.suit.word.title()} are turned down.")
        second = [self._bid(hand, bid) for bid in hand.bids[4:]]
        return [" ".join(line) for line in (first, second, self._preparation(hand)) if line]

    def _bid(self, hand: PublicHand, bid: Move) -> str:
        assert hand.upcard
        match bid.action:
            case Order(alone) if bid.seat == hand.dealer:
                words = f"{self._does(bid.seat, 'pick')} it up, making {hand.upcard.suit.word}"
            case Order(alone):
                words = f"{self._does(bid.seat, 'order')} up {hand.upcard.suit.word}"
            case Call(suit, alone) if bid.seat == hand.dealer and hand.rules.stick_the_dealer:
                stuck = "are stuck and call" if bid.seat == self.reader else "is stuck and calls"
                words = f"{self.names[bid.seat]} {stuck} {suit.word}"
            case Call(suit, alone):
                words = f"{self._does(bid.seat, 'call')} {suit.word}"
            case _:
                return f"{self._does(bid.seat, 'pass')}."
        return words + (", alone." if alone else ".")

    def _preparation(self, hand: PublicHand) -> list[str]:
        contract = hand.contract
        if contract is None:
            return []
        said = [self._sits_out(contract.maker)] if contract.alone else []
        s, discarded = "" if hand.dealer == self.reader else "s", hand.phase is not Phase.DISCARD
        if hand.picked_up and contract.maker != hand.dealer:
            discards = f" and discard{s}" if discarded else ""
            said.append(f"{self._does(hand.dealer, 'pick')} it up{discards}.")
        elif hand.picked_up and discarded:
            said.append(f"{self._does(hand.dealer, 'discard')}.")
        said += [f"{self._does(seat, 'do')} not defend alone." for seat in hand.declined_defence]
        if (defender := contract.lone_defender) is not None:
            said += [f"{self._does(defender, 'defend')} alone.", self._sits_out(defender)]
        return said

    def _sits_out(self, loner: Seat) -> str:
        return f"{self._does(partner_of(loner), 'sit')} out."

    def trumps(self, hand: PublicHand) -> str:
        assert hand.trump
        right, left, *rest = trumps_in_order(hand.trump)
        return (
            f"Trumps, high to low: {self.show(right)} (right bower), {self.show(left)} "
            f"(left bower), {' '.join(card.rank.index for card in rest)} of {hand.trump.word}."
        )

    def cards(self, trick: Trick) -> str:
        return " · ".join(f"{self.names[seat]} {self.show(card)}" for seat, card in trick)

    def taker(self, hand: PublicHand, trick: Trick) -> str:
        """Who took a finished trick, and why."""
        trump = hand.trump
        assert trump
        seat, card = winning(trick, trump)
        if card == right_bower(trump):
            why = "the right bower"
        elif card == left_bower(trump):
            why = "the left bower"
        elif card.suit is not trump:
            why = f"the highest {card.suit.singular}"
        elif sum(suit_of(played.card, trump) is trump for played in trick) == 1:
            why = "the only trump"
        else:
            why = "the highest trump"
        return f"{self._does(seat, 'take')} it with {why}."

    def result(self, hand: PublicHand) -> str:
        """How a finished hand ended, and why it scores what it does."""
        result = hand.result
        assert result
        if result.outcome is Outcome.THROWN_IN:
            return "Everyone passed twice. The hand is thrown in and the deal moves left."
        if result.side is None:
            assert result.cause
            claims = self._does(result.cause.seat, "claim")
            return f"{claims} a redeal. The same dealer deals again."
        why = self._misplay(hand, result) if result.cause else self._tricks(hand, result)
        scorers = self.side(result.side)
        if self.reader is not None:
            scorers = "us" if result.side == side_of(self.reader) else "them"
        return f"{why} {counted(result.points, 'point')} to {scorers}."

    def _tricks(self, hand: PublicHand, result: Result) -> str:
        contract = hand.contract
        assert contract
        makers = side_of(contract.maker)
        who = f"{self.names[contract.maker]}, alone," if contract.alone else self.side(makers)
        taken = hand.tricks_won(makers)
        if result.outcome is Outcome.MARCH:
            return f"March! {who} took all five tricks."
        if result.outcome is Outcome.MADE:
            return f"Made it: {who} took {taken} tricks of five."
        against = "" if contract.lone_defender is None else " against a lone defender"
        return f"Euchred! {who} made trump but took {taken} of the 3 tricks needed{against}."

    def _misplay(self, hand: PublicHand, result: Result) -> str:
        assert result.cause
        name, action = self.names[result.cause.seat], result.cause.action
        stakes = " with a lone hand at stake" if result.points > 2 else ""
        if not isinstance(action, Play):
            return f"Misplay! {name} bid out of turn."
        played = f"{name} played {self.show(action.card)}"
        if result.outcome is Outcome.OUT_OF_TURN:
            return f"Misplay! {played} out of turn{stakes}."
        assert hand.trump
        led = led_suit(hand.trick, hand.trump)
        assert led
        return f"Renege! {played} while able to follow {led.word}{stakes}."
