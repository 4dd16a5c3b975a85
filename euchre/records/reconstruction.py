"""The hands of a recorded deal: the cards that it shows, and a legal place for all the others."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from euchre.actions import Play
from euchre.cards import NO_TRUMP, Card, Rank, suit_of
from euchre.dealing import HAND_SIZE, Shuffle
from euchre.records.egn import Record, RecordedDeal
from euchre.records.rehearsal import Rehearsal, Step, foul
from euchre.refusal import Refusal
from euchre.seats import Seat
from euchre.tricks import led_suit
from euchre.views import Phase, PublicHand

_Fate = Literal["kept", "discarded", "discarded by the maker", "put under"]


class Reconstruction(NamedTuple):
    """One way in which the cards may have lain."""

    shuffle: Shuffle
    discard: Card | None
    given: Card | None
    makers_discard: Card | None
    put_under: frozenset[Card]
    shown: frozenset[Seat]  # the seats for which nothing had to be guessed
    impossible: Mapping[Step, Refusal]  # plays of a card that the seat cannot have held


class _Place(NamedTuple):
    """Where one card ended up. A card that nobody touched has no seat."""

    seat: Seat | None
    fate: _Fate = "kept"


class _Given(NamedTuple):
    """Partner's best, as recorded or as guessed."""

    giver: Seat
    taker: Seat
    card: Card


def reconstruct(record: Record, deal: RecordedDeal, rehearsal: Rehearsal) -> Reconstruction:
    """Lay out the cards. Refuses a deal in which they cannot have lain in any way at all."""
    gifts = _possible_gifts(deal, rehearsal)
    for gift in gifts:
        with suppress(Refusal):
            if not (found := _Layout(record, deal, rehearsal, gift).solve([()])).impossible:
                return found
    # Where nothing fits, someone shown to hold a card has broken a rule. Excuse as few as will
    # do, so that the engine then catches that player at that move.
    seats = record.rules.variant.seats
    excuses = ((), *((seat,) for seat in seats), seats)
    return _Layout(record, deal, rehearsal, gifts[0]).solve(excuses)


def _possible_gifts(deal: RecordedDeal, rehearsal: Rehearsal) -> Sequence[_Given | None]:
    """What partner's best may have been, the likeliest first."""
    table = rehearsal.table
    if not (table.contract and table.partner_gave):
        return [None]
    maker = table.contract.maker
    (partner,) = table.variant.partners_of(maker)
    if deal.gift and deal.gift.card:
        return [_Given(partner, maker, deal.gift.card)]
    played = {card: seat for trick in (*table.tricks, table.trick) for seat, card in trick}

    def unlikely(card: Card) -> tuple[bool, ...]:
        elsewhere = card == deal.upcard or card in deal.hands[maker]
        return elsewhere, card not in deal.hands[partner], played.get(card) != maker

    cards = (card for card in table.variant.cards if played.get(card, maker) == maker)
    return [_Given(partner, maker, card) for card in sorted(cards, key=unlikely)]


def _vacancies(deal: RecordedDeal, table: PublicHand, gift: _Given | None) -> list[_Place]:
    """A place for every card in the pack."""
    vacant = [_Place(seat) for seat in table.variant.seats for _ in range(HAND_SIZE)]
    if deal.exchange:
        vacant += [_Place(deal.exchange.seat, "put under")] * 3
    if table.picked_up:
        vacant.append(_Place(deal.dealer, "discarded" if table.dealer_discarded else "kept"))
    if gift:
        vacant.remove(_Place(gift.giver))
        undecided = table.phase is Phase.DISCARD
        vacant.append(_Place(gift.taker, "kept" if undecided else "discarded by the maker"))
    return vacant + [_Place(None)] * (len(table.variant.cards) - len(vacant))


@dataclass(frozen=True, slots=True)
class _Layout:
    """The cards of one deal, as they are put in their places. Partner's best is its taker's."""

    record: Record
    deal: RecordedDeal
    rehearsal: Rehearsal
    gift: _Given | None
    holders: dict[Card, Seat | None] = field(default_factory=dict)
    places: dict[Card, _Place] = field(default_factory=dict)
    vacant: list[_Place] = field(default_factory=list)

    @property
    def pack(self) -> tuple[Card, ...]:
        return self.record.rules.variant.cards

    def solve(self, excuses: Iterable[Collection[Seat]]) -> Reconstruction:
        """Place every card, with the first of these groups excused from the rules that will do."""
        self.vacant.extend(_vacancies(self.deal, self.rehearsal.table, self.gift))
        self.note_hands()
        self.note_gift()
        self.note_put_away()
        impossible = self.note_plays()
        shown = frozenset(filter(self.is_shown, self.record.rules.variant.seats))
        for excused in excuses:
            if (guesses := self.guess(excused)) is not None:
                return self.deal_out(self.places | guesses, shown, impossible)
        raise next(iter(impossible.values()), None) or Refusal(
            f"{self.deal.label}: however the cards that are not shown were dealt, "
            "somebody broke a rule."
        )

    def note_hands(self) -> None:
        deal = self.deal
        if self.rehearsal.table.picked_up:
            self.holders[deal.upcard] = deal.dealer
        else:
            self.holders[deal.upcard] = None
            self._put(deal.upcard, _Place(None))
        received = list(enumerate(deal.hands))
        if deal.exchange:
            received.append((deal.exchange.seat, deal.exchange.taken))
        for seat, cards in received:
            for card in cards:
                if card in self.holders:
                    raise Refusal(f"{deal.label}: {card.code} is dealt twice.")
                self.holders[card] = seat

    def note_gift(self) -> None:
        if self.gift is None:
            return
        giver, taker, card = self.gift
        holder = self.holders.get(card, giver)
        self.holders[card] = taker
        kept = sum(seat == giver for seat in self.holders.values())
        if holder != giver or kept > sum(place.seat == giver for place in self.vacant):
            raise Refusal(
                f"{self.deal.label}: {card.code} cannot be given. "
                f"It is not among the cards of {self.record.names[giver]}."
            )

    def note_put_away(self) -> None:
        deal = self.deal
        put_away: list[tuple[Card, _Place]] = []
        if deal.exchange:
            under = _Place(deal.exchange.seat, "put under")
            put_away += [(card, under) for card in deal.exchange.put_under]
            if early := self._came_late & {*deal.exchange.put_under}:
                raise Refusal(f"{deal.label}: {min(early).code} is put under before it is held.")
            if self._unshown_at_first < 0:
                raise Refusal(f"{deal.label}: a card is put under that its player was not dealt.")
        if deal.discard and self.rehearsal.table.dealer_discarded:
            if self.gift and deal.discard == self.gift.card:
                raise Refusal(f"{deal.label}: {deal.discard.code} is discarded before it is held.")
            put_away.append((deal.discard, _Place(deal.dealer, "discarded")))
        if deal.gift and deal.gift.discard:
            put_away.append((deal.gift.discard, _Place(deal.gift.taker, "discarded by the maker")))
        for card, place in put_away:
            if why := self._impossible(card, place):
                raise Refusal(f"{deal.label}: {card.code} cannot be {place.fate}. {why}")
            self._put(card, place)

    def note_plays(self) -> dict[Step, Refusal]:
        impossible = {}
        for step in self.rehearsal.steps:
            if not isinstance(step.action, Play):
                continue
            if why := self._impossible(step.action.card, _Place(step.seat)):
                impossible[step] = foul(self.record.names, step, why)
            else:
                self._put(step.action.card, _Place(step.seat))
        return impossible

    def is_shown(self, seat: Seat) -> bool:
        exchange, recorded = self.deal.exchange, self.deal.gift
        if self.gift and seat in self.gift[:2] and not (recorded and recorded.card):
            return False
        unsure = exchange and exchange.seat == seat and len(exchange.taken) < 3
        if unsure and len(self.deal.hands[seat]) < 5:
            return False
        fates = {place.fate for place in self.vacant if place.seat == seat}
        return self._is_full(seat) and len(fates) <= 1

    def guess(self, excused: Collection[Seat]) -> dict[Card, _Place] | None:
        """A vacant place for each card that is left, if there is any way to do it."""
        cards = [card for card in self.pack if card not in self.places]
        options = [
            [card for card in cards if self._fits(card, place, place.seat in excused)]
            for place in self.vacant
        ]
        if exchange := self.deal.exchange:
            # What goes under was dealt, so only so much of it can be missing from the dealt hand.
            under = [i for i, place in enumerate(self.vacant) if place.fate == "put under"]
            for i in under[self._unshown_at_first :]:
                options[i] = [card for card in options[i] if card in self.deal.hands[exchange.seat]]
        for seat, trumps in self._owed_trumps(excused):
            own = [index for index, place in enumerate(self.vacant) if place.seat == seat]
            usable = (
                i for i in own if self.vacant[i].fate != "put under" and trumps & {*options[i]}
            )
            if (index := next(usable, None)) is None:
                return None
            options[index] = [card for card in options[index] if card in trumps]
        matched = _match(options)
        return None if matched is None else {card: self.vacant[i] for card, i in matched.items()}

    def deal_out(
        self, places: dict[Card, _Place], shown: frozenset[Seat], impossible: dict[Step, Refusal]
    ) -> Reconstruction:
        deal, exchange, gift = self.deal, self.deal.exchange, self.gift
        variant = self.record.rules.variant
        fates = {place.fate: card for card, place in places.items()}
        under = frozenset(card for card in self.pack if places[card].fate == "put under")
        first_held = {card: places[card].seat for card in self.pack}
        if gift:
            first_held[gift.card] = gift.giver
        del first_held[deal.upcard]
        hands = [[card for card in first_held if first_held[card] == s] for s in variant.seats]
        beneath: list[Card] = []
        if exchange:  # of its eight cards, three came later
            dealt, cards = {*deal.hands[exchange.seat], *under}, hands[exchange.seat]
            cards.sort(key=lambda card: (card not in dealt) + (card in exchange.taken))
            hands[exchange.seat], beneath = cards[:HAND_SIZE], cards[HAND_SIZE:]
        return Reconstruction(
            shuffle=Shuffle.stacked(deal.dealer, hands, deal.upcard, variant, beneath),
            discard=fates.get("discarded"),
            given=gift.card if gift else None,
            makers_discard=fates.get("discarded by the maker"),
            put_under=under,
            shown=shown,
            impossible=impossible,
        )

    @property
    def _came_late(self) -> set[Card]:
        """The cards that cannot have been put under, since they were got afterwards."""
        taken = self.deal.exchange.taken if self.deal.exchange else ()
        return {self.deal.upcard, *taken, *([self.gift.card] if self.gift else [])}

    @property
    def _unshown_at_first(self) -> int:
        """How many of the five cards dealt to the player who went under are not shown."""
        exchange = self.deal.exchange
        assert exchange
        return HAND_SIZE - len({*self.deal.hands[exchange.seat], *exchange.put_under})

    def _put(self, card: Card, place: _Place) -> None:
        self.holders[card], self.places[card] = place.seat, place
        self.vacant.remove(place)

    def _is_full(self, seat: Seat | None) -> bool:
        """Whether every card that passed through this seat's hand is known."""
        unplaced = sum(self.holders[card] == seat for card in self.holders.keys() - self.places)
        return unplaced == sum(place.seat == seat for place in self.vacant)

    def _impossible(self, card: Card, place: _Place) -> str | None:
        holder = self.holders.get(card, place.seat)
        if holder is None:
            return "It is the upcard, and was not picked up."
        if card in self.places:
            return f"It has already been {self.places[card].fate.replace('kept', 'played')}."
        if holder != place.seat:
            return f"{self.record.names[holder]} holds it."
        if card not in self.holders and self._is_full(holder):
            return f"It is not among the cards of {self.record.names[holder]}."
        return None

    def _fits(self, card: Card, place: _Place, excused: bool) -> bool:
        if self.holders.get(card, place.seat) != place.seat:
            return False
        if place.fate == "put under":
            low = card.rank <= Rank.TEN or (excused and card in self.holders)
            return low and card not in self._came_late
        if place.fate == "discarded":
            return not (self.gift and card == self.gift.card)
        if place.fate == "discarded by the maker" or (excused and card in self.holders):
            return True
        table = self.rehearsal.table
        trump = table.trump
        return trump is None or not any(
            seat == place.seat
            and suit_of(card, trump) is led_suit(trick, trump) is not suit_of(played, trump)
            for trick in (*table.tricks, table.trick)
            for seat, played in trick
        )

    def _owed_trumps(self, excused: Collection[Seat]) -> list[tuple[Seat, set[Card]]]:
        """The maker and the cards that it must hold one of, unless it is seen to or need not."""
        table, rules = self.rehearsal.table, self.record.rules
        contract = table.contract
        stuck = rules.stick_the_dealer and len(table.bids) == 2 * rules.players
        exempt = stuck or table.benny_turned_up or table.trump is NO_TRUMP
        if contract is None or exempt or not rules.must_hold_trump or contract.maker in excused:
            return []
        later = {self.deal.upcard, self.gift and self.gift.card}
        trumps = {card for card in self.pack if card.suit is contract.trump and card not in later}
        held = (place for card, place in self.places.items() if card in trumps)
        seen = any(place.seat == contract.maker and place.fate != "put under" for place in held)
        return [] if seen else [(contract.maker, trumps)]


def _match(options: Sequence[Sequence[Card]]) -> dict[Card, int] | None:
    """Give each place a different card from its options, moving earlier choices when needed."""
    matched: dict[Card, int] = {}

    def fill(index: int, tried: set[Card]) -> bool:
        for card in sorted(options[index], key=matched.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in matched or fill(matched[card], tried):
                    matched[card] = index
                    return True
        return False

    return matched if all(fill(index, set()) for index in range(len(options))) else None
