"""A hand in words. The words are fixed and drawn from public facts, so they give nothing away."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from euchre.actions import Call, Move, Order, Play
from euchre.cards import BENNY, NO_TRUMP, Card, left_bower, right_bower, suit_of, trumps_in_order
from euchre.scoring import Outcome, Result
from euchre.seats import Score, Seat, Side
from euchre.tricks import Trick, led_suit, winning
from euchre.variant import Variant, variant_for
from euchre.views import Phase, PublicHand


def plain_card(card: Card) -> str:
    """A card as text: `J♠ spades`. In small type the black suits cannot be told apart by glyph."""
    return f"🃏 {card}" if card == BENNY else f"{card} {card.suit.word}"


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 point`, `2 points`."""
    return f"{number} {noun}" + ("" if number == 1 else "s")


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells hands with these names, one for each seat, drawing each card with `show`."""

    names: Sequence[str]
    show: Callable[[Card], str] = plain_card
    reader: Seat | None = None  # the seat that is spoken to, whose name is then a "you"

    @property
    def _seating(self) -> Variant:
        return variant_for(len(self.names))

    def side(self, side: Side) -> str:
        """A side's players: `Ann & Cy`."""
        seats = self._reader_first(self._seating.seats_of(side))
        return " & ".join(self.names[seat] for seat in seats)

    def _reader_first(self, seats: Sequence[Seat]) -> list[Seat]:
        return sorted(seats, key=lambda seat: seat != self.reader)

    def whose(self, side: Side) -> str:
        """A side as the reader would call it in mid-sentence: `us`, `them`, `you` or by name."""
        if self.reader is None:
            return self.side(side)
        own = side == self._seating.side_of(self.reader)
        if self._seating.has_partners:
            return "us" if own else "them"
        return "you" if own else self.side(side)

    def score(self, score: Score) -> str:
        """Each side with its points: `Ann & Cy 3, Bo & Di 9`."""
        return ", ".join(f"{self.side(side)} {points}" for side, points in enumerate(score))

    def wins(self, side: Side) -> str:
        """The start of a sentence about the winners: `Ann & Cy win`, or `Ann wins`."""
        seat, *partners = self._seating.seats_of(side)
        return f"{self.side(side)} win" if partners else self._does(seat, "win")

    def _does(self, seat: Seat, verb: str) -> str:
        """A player and a verb that agrees: `Ann passes`, or `You pass`."""
        return f"{self.names[seat]} {self._verb(seat, verb)}"

    def _verb(self, seat: Seat, verb: str) -> str:
        return verb + ("" if seat == self.reader else "es" if verb.endswith(("s", "o")) else "s")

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
        """The cut, the deal and the upcard."""
        dealer, cutter = hand.dealer, hand.variant.right_of(hand.dealer)
        if hand.upcard is None:
            offers = f"{self._verb(dealer, 'offer')} {self.names[cutter]} the cut"
            return f"{self._does(dealer, 'shuffle')} and {offers}."
        cut = "" if hand.cut is None else f"{self._does(cutter, 'cut' if hand.cut else 'knock')}. "
        turns = f"{self._verb(dealer, 'turn')} up {self.show(hand.upcard)}"
        return f"{cut}{self._does(dealer, 'deal')} and {turns}."

    def bidding(self, hand: PublicHand) -> list[str]:
        """A line for each round, and one for what follows from the winning bid."""
        first, second = ([self._bid(hand, bid) for bid in bids] for bids in hand.rounds)
        if hand.phase is Phase.BLIND_CALL:
            first.append(f"Nobody bids: {self.names[hand.dealer]} must name trump without looking.")
        if hand.went_under is not None:
            place = hand.variant.clockwise_from(hand.eldest).index(hand.went_under)
            first.insert(place, f"{self._does(hand.went_under, 'go')} under.")
        if hand.upcard and hand.turned_down:
            first.append(f"{hand.upcard.suit.word.title()} are turned down.")
        after = [*self._going_alone(hand), *self._pick_up(hand), *self._defence(hand)]
        lines = (first, second, [*after, *self._partners_best(hand)])
        return [" ".join(line) for line in lines if line]

    def calling(self, hand: PublicHand) -> str:
        """Who called what, and who played alone, without the passes and discards."""
        parts = [] if hand.went_under is None else [f"{self._does(hand.went_under, 'go')} under."]
        if contract := hand.contract:
            parts.append(self._bid(hand, hand.bids[-1]))
            if contract.alone and hand.benny_turned_up:
                parts.append(f"{self._does(contract.maker, 'go')} alone.")
            if contract.lone_defender is not None:
                parts.append(f"{self._does(contract.lone_defender, 'defend')} alone.")
        return " ".join(parts)

    def _bid(self, hand: PublicHand, bid: Move) -> str:
        assert hand.upcard
        match bid.action:
            case Order(alone) if bid.seat == hand.dealer:
                words = f"{self._does(bid.seat, 'pick')} it up, making {hand.upcard.suit.word}"
            case Order(alone):
                words = f"{self._does(bid.seat, 'order')} up {hand.upcard.suit.word}"
            case Call(suit, alone) if hand.benny_turned_up:
                words = f"{self._does(bid.seat, 'call')} {suit.word} without looking"
            case Call(suit, alone) if bid.seat == hand.dealer and hand.rules.stick_the_dealer:
                stuck = "are stuck and call" if bid.seat == self.reader else "is stuck and calls"
                words = f"{self.names[bid.seat]} {stuck} {suit.word}"
            case Call(suit, alone):
                words = f"{self._does(bid.seat, 'call')} {suit.word}"
            case _:
                return f"{self._does(bid.seat, 'pass')}."
        return words + (", alone." if alone else ".")

    def _going_alone(self, hand: PublicHand) -> Iterator[str]:
        if hand.contract and hand.contract.alone:
            if hand.benny_turned_up:
                yield f"{self._does(hand.dealer, 'go')} alone."
            if not hand.rules.partners_best:
                yield self._sit_out(hand, hand.contract.maker)

    def _pick_up(self, hand: PublicHand) -> Iterator[str]:
        if not (hand.contract and hand.picked_up):
            return
        dealer, discards = hand.dealer, hand.dealer_discarded
        if hand.contract.maker != dealer or hand.benny_turned_up:
            also = f" and {self._verb(dealer, 'discard')}" if discards else ""
            what = "up the Benny" if hand.benny_turned_up else "it up"
            yield f"{self._does(dealer, 'pick')} {what}{also}."
        elif discards:
            yield f"{self._does(dealer, 'discard')}."

    def _defence(self, hand: PublicHand) -> Iterator[str]:
        for seat in hand.declined_defence:
            yield f"{self._does(seat, 'do')} not defend alone."
        if hand.contract and (defender := hand.contract.lone_defender) is not None:
            yield f"{self._does(defender, 'defend')} alone."
            yield self._sit_out(hand, defender)

    def _partners_best(self, hand: PublicHand) -> Iterator[str]:
        if hand.contract and hand.partner_gave:
            (partner,) = hand.variant.partners_of(hand.contract.maker)
            sits = self._verb(partner, "sit")
            yield f"{self._does(partner, 'give')} a card face down and {sits} out."
            if hand.phase is not Phase.DISCARD:
                yield f"{self._does(hand.contract.maker, 'discard')}."

    def _sit_out(self, hand: PublicHand, loner: Seat) -> str:
        first, *others = self._reader_first(hand.variant.partners_of(loner))
        if others:
            return f"{self.names[first]} and {self.names[others[0]]} sit out."
        return f"{self._does(first, 'sit')} out."

    def trumps(self, hand: PublicHand) -> str:
        """How the trumps rank in this hand."""
        assert hand.trump
        if hand.trump is NO_TRUMP:
            return "No trump: there are no bowers, and the highest card of the suit led wins."
        order = trumps_in_order(hand.trump, hand.variant.cards)
        right, left, *rest = (card for card in order if card != BENNY)
        benny = f"{self.show(BENNY)}, " if BENNY in order else ""
        return (
            f"Trumps, high to low: {benny}{self.show(right)} (right bower), {self.show(left)} "
            f"(left bower), {' '.join(card.rank.index for card in rest)} of {hand.trump.word}."
        )

    def cards(self, trick: Trick) -> str:
        """Who played what to a trick."""
        return " · ".join(f"{self.names[seat]} {self.show(card)}" for seat, card in trick)

    def taker(self, hand: PublicHand, trick: Trick) -> str:
        """Who took a finished trick, and why."""
        trump = hand.trump
        assert trump
        seat, card = winning(trick, trump)
        if card == BENNY:
            why = "the Benny"
        elif card == right_bower(trump):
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
        if result.outcome is Outcome.REDEAL:
            assert result.cause
            claims = self._does(result.cause.seat, "claim")
            return f"{claims} a redeal. The same dealer deals again."
        why = self._misplay(hand, result) if result.cause else self._tricks(hand, result)
        each = " each" if len(result.sides) > 1 else ""
        scorers = " and ".join(map(self.whose, result.sides))
        return f"{why} {counted(result.points, 'point')}{each} to {scorers}."

    def _tricks(self, hand: PublicHand, result: Result) -> str:
        contract = hand.contract
        assert contract
        makers = contract.makers_side
        who = f"{self.names[contract.maker]}, alone," if contract.alone else self.side(makers)
        taken = hand.makers_tricks
        if result.outcome is Outcome.MARCH:
            return f"March! {who} took all five tricks."
        if result.outcome is Outcome.MADE:
            return f"Made it: {who} took {taken} tricks of five."
        against = "" if contract.lone_defender is None else " against a lone defender"
        made = "called no trump" if contract.trump is NO_TRUMP else "made trump"
        return f"Euchred! {who} {made} but took {taken} of the 3 tricks needed{against}."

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
