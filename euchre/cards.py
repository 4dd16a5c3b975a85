"""The 24 cards, and how trump reorders them."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple


class Suit(IntEnum):
    SPADES = 1
    HEARTS = 2
    CLUBS = 3
    DIAMONDS = 4

    @property
    def word(self) -> str:
        """`hearts`"""
        return self.name.lower()

    @property
    def singular(self) -> str:
        """`heart`"""
        return self.word[:-1]

    @property
    def letter(self) -> str:
        return "shcd"[self - 1]

    @property
    def glyph(self) -> str:
        return "♠♥♣♦"[self - 1]

    @property
    def next(self) -> "Suit":
        """The other suit of the same colour."""
        return SUITS[(self + 1) % 4]


class Rank(IntEnum):
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def letter(self) -> str:
        return "9TJQKA"[self - 9]

    @property
    def index(self) -> str:
        """What is printed in the card's corner."""
        return "10" if self is Rank.TEN else self.letter


class Card(NamedTuple):
    """Cards compare by rank and then suit, as if there were no trump."""

    rank: Rank
    suit: Suit

    @property
    def code(self) -> str:
        """`Jh`: the form that is stored and exchanged."""
        return self.rank.letter + self.suit.letter

    @property
    def name(self) -> str:
        """`jack of hearts`"""
        return f"{self.rank.word} of {self.suit.word}"

    def __str__(self) -> str:
        return self.rank.index + self.suit.glyph

    def __repr__(self) -> str:
        return self.code


SUITS = tuple(Suit)
PACK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_BY_CODE = {card.code: card for card in PACK}


def card_from_code(code: str) -> Card:
    """The inverse of `Card.code`."""
    try:
        return _BY_CODE[code]
    except KeyError:
        raise ValueError(f"{code!r} is not a card code") from None


def cards_from_codes(codes: str) -> tuple[Card, ...]:
    """Read `"Jh Td 9s"`."""
    return tuple(map(card_from_code, codes.split()))


def codes_of(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def right_bower(trump: Suit) -> Card:
    return Card(Rank.JACK, trump)


def left_bower(trump: Suit) -> Card:
    return Card(Rank.JACK, trump.next)


def suit_of(card: Card, trump: Suit | None) -> Suit:
    """The suit that a card belongs to in play: the left bower's is trump."""
    if card.rank is Rank.JACK and card.suit.next is trump:
        return trump
    return card.suit


def strength(card: Card, trump: Suit | None, led: Suit | None = None) -> tuple[int, int, int]:
    """A sort key: trumps above the led suit above the rest, which keep their plain order."""
    if suit_of(card, trump) is not trump:
        return int(card.suit is led), card.rank, card.suit
    if card.rank is Rank.JACK:
        return 3, int(card.suit is trump), 0
    return 2, card.rank, 0


def trumps_in_order(trump: Suit) -> tuple[Card, ...]:
    """All seven trumps, highest first."""
    return arrange((card for card in PACK if suit_of(card, trump) is trump), trump)


def arrange(cards: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """Sort a hand as people hold it: trump first, then suit by suit, high to low."""

    def place(card: Card) -> tuple[bool, int, tuple[int, int, int]]:
        suit = suit_of(card, trump)
        return suit is trump, -suit, strength(card, trump)

    return tuple(sorted(cards, key=place, reverse=True))
