"""Shuffling, cutting and dealing in threes and twos."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from euchre.cards import PACK_SIZES, Card, cards_from_codes, codes_of, pack_of
from euchre.seats import Seat
from euchre.variant import FOUR_HANDED, Variant

HAND_SIZE = 5
_SHALLOWEST_CUT = 4
_PACKS = [sorted(pack_of(size, joker)) for size in PACK_SIZES for joker in (False, True)]


class Deal(NamedTuple):
    """Each seat's cards, the upcard, and the cards beneath it from the top down."""

    hands: tuple[tuple[Card, ...], ...]
    upcard: Card
    buried: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Shuffle:
    """All the chance in one hand: the pack's order, and how deep a cut would go."""

    pack: tuple[Card, ...] = field(repr=False)
    cut: int = 0

    def __post_init__(self) -> None:
        if sorted(self.pack) not in _PACKS:
            raise ValueError("a pack holds each of its 24, 28 or 32 cards once, and any joker")

    @classmethod
    def random(cls, rng: Random, variant: Variant = FOUR_HANDED) -> "Shuffle":
        """A fair shuffle of this variant's cards."""
        size = len(variant.cards)
        pack = tuple(rng.sample(variant.cards, size))
        return cls(pack, rng.randint(_SHALLOWEST_CUT, size - _SHALLOWEST_CUT))

    @classmethod
    def stacked(
        cls,
        dealer: Seat,
        hands: Sequence[Sequence[Card]],
        upcard: Card,
        variant: Variant = FOUR_HANDED,
        beneath: Sequence[Card] = (),
    ) -> "Shuffle":
        """The pack that deals these hands and this upcard, then `beneath`, then the rest."""
        placed: dict[int, Card] = {}
        for seat, positions in enumerate(_positions(variant, dealer)):
            placed.update(zip(positions, hands[seat], strict=True))
        dealt = [*(placed[position] for position in sorted(placed)), upcard, *beneath]
        return cls((*dealt, *(card for card in variant.cards if card not in dealt)))

    @classmethod
    def from_text(cls, text: str) -> "Shuffle":
        codes, cut = text.split(" cut ")
        return cls(cards_from_codes(codes), int(cut))

    def as_text(self) -> str:
        return f"{codes_of(self.pack)} cut {self.cut}"

    def deal(self, dealer: Seat, variant: Variant = FOUR_HANDED, *, cut: bool = True) -> Deal:
        """Cut the pack, unless told not to, and deal it."""
        pack = self.pack[self.cut :] + self.pack[: self.cut] if cut else self.pack
        hands = tuple(tuple(pack[at] for at in places) for places in _positions(variant, dealer))
        upcard = HAND_SIZE * variant.players
        return Deal(hands, pack[upcard], pack[upcard + 1 :])


@cache
def _positions(variant: Variant, dealer: Seat) -> tuple[tuple[int, ...], ...]:
    """Where each seat's cards lie in the pack. From eldest they go 3-2-3-2, and then 2-3-2-3."""
    positions: list[list[int]] = [[] for _ in variant.seats]
    top = 0
    for packets in ((3, 2), (2, 3)):
        for place, seat in enumerate(variant.clockwise_from(variant.left_of(dealer))):
            size = packets[place % 2]
            positions[seat] += range(top, top + size)
            top += size
    return tuple(map(tuple, positions))
