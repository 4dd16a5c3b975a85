"""The cards, and how trump reorders them."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple


class Suit(IntEnum):
    """The four `SUITS`, and `NONE`: the Benny's own suit, and what is trump in no-trump."""

    SPADES = 1
    HEARTS = 2
    CLUBS = 3
    DIAMONDS = 4
    NONE = 5

    @cached_property
    def word(self) -> str:
        """The suit's name: `hearts`, or `no trump`."""
        return "no trump" if self is Suit.NONE else self.name.lower()

    @property
    def singular(self) -> str:
        """The name for one of its cards: `heart`."""
        return self.word.removesuffix("s")

    @cached_property
    def letter(self) -> str:
        return "shcdn"[self - 1]

    @property
    def glyph(self) -> str:
        return ("♠", "♥", "♣", "♦", "NT")[self - 1]

    @property
    def next(self) -> "Suit":
        """The other suit of the same colour."""
        return _SAME_COLOUR[self]


class Rank(IntEnum):
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15

    @cached_property
    def word(self) -> str:
        return self.name.lower()

    @cached_property
    def letter(self) -> str:
        return "789TJQKAB"[self - 7]

    @property
    def index(self) -> str:
        """What is printed in the card's corner."""
        return "10" if self is Rank.TEN else self.letter


class Card(NamedTuple):
    """A playing card. Cards compare by rank and then suit, as if there were no trump."""

    rank: Rank
    suit: Suit

    @property
    def code(self) -> str:
        """The form that is stored and exchanged: `Jh`, or `B` for the Benny."""
        return "B" if self.rank is Rank.JOKER else self.rank.letter + self.suit.letter

    @property
    def name(self) -> str:
        """The card in words: `jack of hearts`, or `Benny`."""
        return "Benny" if self.rank is Rank.JOKER else f"{self.rank.word} of {self.suit.word}"

    def __str__(self) -> str:
        return "Benny" if self.rank is Rank.JOKER else self.rank.index + self.suit.glyph

    def __repr__(self) -> str:
        return self.code


SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
NO_TRUMP = Suit.NONE
BENNY = Card(Rank.JOKER, Suit.NONE)
PACK_SIZES = (24, 28, 32)
_SAME_COLOUR = dict(zip(Suit, (*SUITS[2:], *SUITS[:2], Suit.NONE), strict=True))


@cache
def pack_of(size: int, joker: bool = False) -> tuple[Card, ...]:
    """The highest `size` cards, suit by suit from low to high, and then any joker."""
    ranks = [rank for rank in Rank if rank is not Rank.JOKER][-size // len(SUITS) :]
    return tuple(Card(rank, suit) for suit in SUITS for rank in ranks) + (BENNY,) * joker


PACK = pack_of(24)
ALL_CARDS = pack_of(32, joker=True)
_BY_CODE = {card.code: card for card in ALL_CARDS}


def card_from_code(code: str) -> Card:
    """Read one card's code, such as `Jh`."""
    try:
        return _BY_CODE[code]
    except KeyError:
        raise ValueError(f"{code!r} is not a card code") from None


def cards_from_codes(codes: str) -> tuple[Card, ...]:
    """Read codes with spaces between them, such as `Jh Td 9s`."""
    return tuple(map(card_from_code, codes.split()))


def codes_of(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def right_bower(trump: Suit) -> Card:
    return Card(Rank.JACK, trump)


def left_bower(trump: Suit) -> Card:
    return Card(Rank.JACK, trump.next)


def suit_of(card: Card, trump: Suit | None) -> Suit:
    """The suit that a card belongs to in play: the left bower's and the Benny's is trump."""
    if trump and (card.suit.next is trump if card.rank is Rank.JACK else card.rank is Rank.JOKER):
        return trump
    return card.suit


def strength(card: Card, trump: Suit | None, led: Suit | None = None) -> tuple[int, int, int]:
    """A sort key: trumps above the led suit above the rest, which keep their plain order."""
    if suit_of(card, trump) is not trump:
        return int(card.suit is led), card.rank, card.suit
    if card.rank is Rank.JACK:
        return 3, int(card.suit is trump), 0
    return 4 if card.rank is Rank.JOKER else 2, card.rank, 0


def trumps_in_order(trump: Suit, pack: Iterable[Card] = PACK) -> tuple[Card, ...]:
    """All the trumps in a pack, highest first."""
    return arrange((card for card in pack if suit_of(card, trump) is trump), trump)


def arrange(cards: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """Sort a hand as people hold it: trump first, then suit by suit, high to low."""

    def place(card: Card) -> tuple[bool, int, tuple[int, int, int]]:
        suit = suit_of(card, trump)
        return suit is trump or card == BENNY, -suit, strength(card, trump)

    return tuple(sorted(cards, key=place, reverse=True))
