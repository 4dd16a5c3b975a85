"""Cards as bits, for players that look at thousands of deals a move.

A *plain* mask has a bit for each card of `PACK`. A *ranked* mask is laid out for one trump suit,
low to high: the two suits of the other colour, the next suit, then the seven trumps. So one set of
tactics serves every trump, and within a suit the larger number is the higher card.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final

from euchre.cards import PACK, SUITS, Card, Suit, suit_of, trumps_in_order

ALL: Final = (1 << 24) - 1
TRUMPS: Final = 0x7F << 17
NEXT: Final = 0x1F << 12
SIDE_SUITS: Final = (0x3F, 0x3F << 6, NEXT)
RIGHT: Final = 1 << 23
LEFT: Final = 1 << 22
ACES: Final = 1 << 5 | 1 << 11 | 1 << 16
KINGS: Final = ACES >> 1


def _lists(places: range) -> list[list[int]]:
    table: list[list[int]] = [[]]
    for card in [1 << place for place in places]:
        table += [[*cards, card] for cards in table]
    return table


_LOW_BITS: Final = _lists(range(12))
_HIGH_BITS: Final = _lists(range(12, 24))


def bits(mask: int) -> list[int]:
    """The single cards in a mask, lowest first."""
    return _LOW_BITS[mask & 0xFFF] + _HIGH_BITS[mask >> 12]


def highest(mask: int) -> int:
    """The top card of a mask that is not empty."""
    return 1 << (mask.bit_length() - 1)


def _layout(trump: Suit) -> dict[Card, int]:
    side = [card for card in PACK if suit_of(card, trump) is not trump]
    side.sort(key=lambda card: card.suit is trump.next)
    return {card: 1 << i for i, card in enumerate([*side, *reversed(trumps_in_order(trump))])}


def _unions(cards: Iterable[int]) -> list[int]:
    table = [0]
    for card in cards:
        table += [mask | card for mask in table]
    return table


_PLAIN: Final = {card: 1 << i for i, card in enumerate(PACK)}
BIT: Final = {trump: _layout(trump) for trump in SUITS}
_CARD: Final = {trump: {bit: card for card, bit in BIT[trump].items()} for trump in SUITS}
_HALVES: Final = {
    trump: tuple(_unions(BIT[trump][card] for card in half) for half in (PACK[:12], PACK[12:]))
    for trump in SUITS
}

# For each ranked card: its whole suit, and every card that beats it once it is winning a trick.
SUIT: Final = {card: suit for suit in (*SIDE_SUITS, TRUMPS) for card in bits(suit)}
BEATS: Final = {card: (suit | TRUMPS) & -(card << 1) for card, suit in SUIT.items()}


def plain(cards: Iterable[Card]) -> int:
    """The plain mask of these cards."""
    return sum(_PLAIN[card] for card in cards)


def ranked(mask: int, trump: Suit) -> int:
    """A plain mask laid out for this trump."""
    low, high = _HALVES[trump]
    return low[mask & 0xFFF] | high[mask >> 12]


def card_at(bit: int, trump: Suit) -> Card:
    """The card that one ranked bit stands for."""
    return _CARD[trump][bit]


def touching(cards: int, others: int) -> list[int]:
    """Split ranked cards into runs of equals: one suit, with none of `others` between them."""
    runs: list[int] = []
    last = 0
    for card in bits(cards):
        if last & SUIT[card] and not others & (card - last):
            runs[-1] |= card
        else:
            runs.append(card)
        last = card
    return runs


def sure_tricks(hand: int, against: int = TRUMPS) -> int:
    """How many tricks a ranked hand's trumps take for its side, however those `against` it lie."""
    return _sure_tricks(hand & TRUMPS, (hand | against) & TRUMPS)


@cache
def _sure_tricks(hand: int, trumps: int) -> int:
    sure = above = 0
    for card in reversed(bits(trumps)):
        if not hand & card:
            above += 1
        elif above:
            above -= 1
        else:
            sure += 1
    return sure
