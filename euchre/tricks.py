"""A trick: who wins it, and what may be played to it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from euchre.cards import Card, Suit, strength, suit_of
from euchre.seats import Seat


class Played(NamedTuple):
    seat: Seat
    card: Card


Trick: TypeAlias = tuple[Played, ...]


def led_suit(trick: Trick, trump: Suit) -> Suit | None:
    return suit_of(trick[0].card, trump) if trick else None


@lru_cache(maxsize=1024)  # each message and picture of a move asks again about every trick
def winning(trick: Trick, trump: Suit) -> Played:
    """The best card so far in a trick that has been led to."""
    led = led_suit(trick, trump)
    return max(trick, key=lambda played: strength(played.card, trump, led))


def playable(cards: Sequence[Card], trick: Trick, trump: Suit) -> tuple[Card, ...]:
    """The cards that follow suit, or all of them when none can."""
    led = led_suit(trick, trump)
    return tuple(card for card in cards if suit_of(card, trump) is led) or tuple(cards)
