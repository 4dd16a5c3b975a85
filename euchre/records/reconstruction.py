"""The hands of a recorded deal: the cards that it shows, and a legal place for all the others."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from euchre.actions import Discard, Play
from euchre.cards import PACK, Card, Rank, suit_of
from euchre.dealing import Shuffle
from euchre.records.egn import Record, RecordedDeal
from euchre.records.rehearsal import Rehearsal, Step, foul
from euchre.refusal import Refusal
from euchre.seats import SEATS, Seat
from euchre.tricks import led_suit

_Fate = Literal["kept", "discarded", "put under"]


class Reconstruction(NamedTuple):
    """One way in which the cards may have lain."""

    shuffle: Shuffle
    discard: Card | None
    put_under: frozenset[Card]
    shown: frozenset[Seat]  # the seats for which nothing had to be guessed
    impossible: Mapping[Step, Refusal]  # plays of a card that the seat cannot have held


class _Place(NamedTuple):
    """Where one card ended up. A card that nobody touched has no seat."""

    seat: Seat | None
    fate: _Fate = "kept"


def reconstruct(record: Record, deal: RecordedDeal, rehearsal: Rehearsal) -> Reconstruction:
    """Refuses a deal in which the cards cannot have lain in any way at all."""
    layout = _Layout(record, deal, rehearsal, {}, {}, _vacancies(deal, rehearsal))
    layout.note_hands()
    layout.note_put_away()
    impossible = layout.note_plays()
    shown = frozenset(seat for seat in SEATS if layout.is_shown(seat))
    # Where nothing fits, someone shown to hold a card has broken a rule. Excuse as few as will
    # do, so that the engine then catches that player at that move.
    for excused in ((), *((seat,) for seat in SEATS), SEATS):
        if (guesses := layout.guess(excused)) is not None:
            return layout.deal_out(layout.places | guesses, shown, impossible)
    raise next(iter(impossible.values()), None) or Refusal(
        f"{deal.label}: however the cards that are not shown were dealt, somebody broke a rule."
    )


def _vacancies(deal: RecordedDeal, rehearsal: Rehearsal) -> list[_Place]:
    vacant = [_Place(seat) for seat in SEATS for _ in range(5)]
    vacant += [_Place(deal.exchange.seat, "put under") if deal.exchange else _Place(None)] * 3
    if any(step.action is Discard for step in rehearsal.steps):
        return [*vacant, _Place(deal.dealer, "discarded")]
    return [*vacant, _Place(deal.dealer if rehearsal.table.picked_up else None)]


@dataclass(frozen=True, slots=True)
class _Layout:
    record: Record
    deal: RecordedDeal
    rehearsal: Rehearsal
    holders: dict[Card, Seat | None]
    places: dict[Card, _Place]
    vacant: list[_Place]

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

    def note_put_away(self) -> None:
        deal = self.deal
        put_away: list[tuple[Card, _Place]] = []
        if deal.exchange:
            under = _Place(deal.exchange.seat, "put under")
            put_away += [(card, under) for card in deal.exchange.put_under]
            if early := {deal.upcard, *deal.exchange.taken} & {*deal.exchange.put_under}:
                raise Refusal(f"{deal.label}: {min(early).code} is put under before it is held.")
        if deal.discard and self.rehearsal.table.picked_up:
            put_away.append((deal.discard, _Place(deal.dealer, "discarded")))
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
        exchange = self.deal.exchange
        unsure = exchange and exchange.seat == seat and len(exchange.taken) < 3
        if unsure and len(self.deal.hands[seat]) < 5:
            return False
        fates = {place.fate for place in self.vacant if place.seat == seat}
        return self._is_full(seat) and len(fates) <= 1

    def guess(self, excused: Collection[Seat]) -> dict[Card, _Place] | None:
        """A vacant place for each card that is left, if there is any way to do it."""
        cards = [card for card in PACK if card not in self.places]
        options = [
            [card for card in cards if self._fits(card, place, place.seat in excused)]
            for place in self.vacant
        ]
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
        deal, exchange = self.deal, self.deal.exchange
        under = frozenset(card for card in PACK if places[card].fate == "put under")
        hands = []
        for seat in SEATS:
            cards = [card for card in PACK if places[card].seat == seat and card != deal.upcard]
            if exchange and exchange.seat == seat:  # of its eight cards, three came later
                dealt = {*deal.hands[seat], *under}
                cards.sort(key=lambda card: (card not in dealt) + (card in exchange.taken))
            hands.append(cards[:5])
        discard = next((card for card in PACK if places[card].fate == "discarded"), None)
        shuffle = Shuffle.stacked(deal.dealer, hands, deal.upcard)
        return Reconstruction(shuffle, discard, under, shown, impossible)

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
            assert self.deal.exchange
            late = card == self.deal.upcard or card in self.deal.exchange.taken
            return not late and (card.rank <= Rank.TEN or (excused and card in self.holders))
        if place.fate == "discarded" or (excused and card in self.holders):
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
        contract, stuck = table.contract, rules.stick_the_dealer and len(table.bids) == 8
        if contract is None or stuck or not rules.must_hold_trump or contract.maker in excused:
            return []
        trumps = {card for card in PACK if card.suit is contract.trump} - {self.deal.upcard}
        held = (_Place(contract.maker), _Place(contract.maker, "discarded"))
        seen = any(self.places.get(card) in held for card in trumps)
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
