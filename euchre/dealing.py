"""Shuffling, cutting and dealing in threes and twos."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from euchre.cards import PACK, Card, cards_from_codes, codes_of
from euchre.seats import SEATS, Seat

# Where each player's cards lie in the pack, from the dealer's left: 3-2-3-2, then 2-3-2-3.
_POSITIONS = ((0, 1, 2, 10, 11), (3, 4, 12, 13, 14), (5, 6, 7, 15, 16), (8, 9, 17, 18, 19))
_UPCARD = 20
_SHALLOWEST_CUT = 4


class Deal(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    upcard: Card
    buried: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Shuffle:
    """All the chance in one hand: the pack's order, and how deep a cut would go."""

    pack: tuple[Card, ...] = field(repr=False)
    cut: int = 0

    def __post_init__(self) -> None:
        if sorted(self.pack) != sorted(PACK):
            raise ValueError("a pack holds each of the 24 cards once")

    @classmethod
    def random(cls, rng: Random) -> "Shuffle":
        pack = tuple(rng.sample(PACK, len(PACK)))
        return cls(pack, rng.randint(_SHALLOWEST_CUT, len(PACK) - _SHALLOWEST_CUT))

    @classmethod
    def stacked(cls, dealer: Seat, hands: Sequence[Sequence[Card]], upcard: Card) -> "Shuffle":
        """The pack that deals these four hands and this upcard. The other cards are buried."""
        placed = {_UPCARD: upcard}
        for seat in SEATS:
            placed.update(zip(_POSITIONS[(seat - dealer - 1) % 4], hands[seat], strict=True))
        dealt = [placed[position] for position in sorted(placed)]
        return cls((*dealt, *(card for card in PACK if card not in dealt)))

    @classmethod
    def from_text(cls, text: str) -> "Shuffle":
        codes, cut = text.split(" cut ")
        return cls(cards_from_codes(codes), int(cut))

    def as_text(self) -> str:
        return f"{codes_of(self.pack)} cut {self.cut}"

    def deal(self, dealer: Seat, *, cut: bool = True) -> Deal:
        pack = self.pack[self.cut :] + self.pack[: self.cut] if cut else self.pack
        hands = tuple(
            tuple(pack[position] for position in _POSITIONS[(seat - dealer - 1) % 4])
            for seat in SEATS
        )
        return Deal(hands, pack[_UPCARD], pack[_UPCARD + 1 :])
