"""Sets of cards as whole numbers, one bit a card, because the players count them very often.

Each suit has a byte, from the seven up. Once trump is named its ten cards move above the four
bytes, so that within a suit the larger number is always the higher card.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final

from euchre.cards import ALL_CARDS, BENNY, NO_TRUMP, Card, Rank, Suit, trumps_in_order

# Two suits of one colour differ only in the last bit. No-trump has the trumps' number.
SUIT_NUMBER: Final = {Suit.SPADES: 0, Suit.CLUBS: 1, Suit.HEARTS: 2, Suit.DIAMONDS: 3, NO_TRUMP: 4}
LOWEST_TRUMP: Final = 32
TRUMPS: Final = 0x3FF << LOWEST_TRUMP
SIDE_SUITS: Final = tuple(0xFF << 8 * number for number in range(4))
EVERY_SUIT: Final = (*SIDE_SUITS, TRUMPS)
ACES: Final = 0x80808080


def bits(mask: int) -> list[int]:
    """Each card of a set, lowest first."""
    found = []
    while mask:
        found.append(card := mask & -mask)
        mask ^= card
    return found


def lowest(mask: int) -> int:
    return mask & -mask


def highest(mask: int) -> int:
    return 1 << mask.bit_length() >> 1


def _bits_under(trump: Suit) -> dict[Card, int]:
    places = {card: 8 * SUIT_NUMBER[card.suit] + card.rank - Rank.SEVEN for card in ALL_CARDS}
    places[BENNY] = LOWEST_TRUMP
    if trump is not NO_TRUMP:
        trumps = reversed(trumps_in_order(trump, ALL_CARDS))
        places |= {card: place for place, card in enumerate(trumps, LOWEST_TRUMP)}
    return {card: 1 << place for card, place in places.items()}


BIT: Final = {trump: _bits_under(trump) for trump in Suit}
CARD: Final = {trump: {bit: card for card, bit in BIT[trump].items()} for trump in Suit}

# For each card: its whole suit, the higher cards of that, and all that beat it in a trick.
SUIT: Final = {card: suit for suit in EVERY_SUIT for card in bits(suit)}
ABOVE: Final = {card: suit & -(card << 1) for card, suit in SUIT.items()}
BEATS: Final = {card: (suit | TRUMPS) & -(card << 1) for card, suit in SUIT.items()}


def mask_of(cards: Iterable[Card], trump: Suit) -> int:
    return sum(map(BIT[trump].__getitem__, cards))


def touching(cards: int, others: int) -> list[int]:
    """Split cards into runs of equals: one suit, with none of `others` between them."""
    runs: list[int] = []
    last = 0
    for card in bits(cards):
        if last & SUIT[card] and not others & (card - last):
            runs[-1] |= card
        else:
            runs.append(card)
        last = card
    return runs


def sure_tricks(hand: int, against: int) -> int:
    """How many tricks a hand's trumps take for its side, however those `against` it lie."""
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
