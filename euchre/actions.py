"""Everything a player can do. `str(action)` is its stored form, and `read_action` the inverse."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from euchre.cards import Card, Suit, card_from_code, codes_of
from euchre.seats import Seat


@dataclass(frozen=True, slots=True)
class Pass:
    """Decline: to bid, to cut (a knock) or to defend alone."""

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Order:
    """Make the upcard's suit trump."""

    alone: bool = False

    def __str__(self) -> str:
        return "order alone" if self.alone else "order"


@dataclass(frozen=True, slots=True)
class Call:
    """Name trump in the second round."""

    suit: Suit
    alone: bool = False

    def __str__(self) -> str:
        return f"call {self.suit.word}" + (" alone" if self.alone else "")


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card.code}"


@dataclass(frozen=True, slots=True)
class Play:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card.code}"


@dataclass(frozen=True, slots=True)
class Cut:
    def __str__(self) -> str:
        return "cut"


@dataclass(frozen=True, slots=True)
class Redeal:
    """Claim a new deal with a farmer's hand or an ace and no face."""

    def __str__(self) -> str:
        return "redeal"


@dataclass(frozen=True, slots=True)
class GoUnder:
    """Swap three nines and tens for the three buried cards."""

    cards: frozenset[Card]

    def __str__(self) -> str:
        return f"under {codes_of(sorted(self.cards))}"


@dataclass(frozen=True, slots=True)
class DefendAlone:
    def __str__(self) -> str:
        return "defend alone"


Bid: TypeAlias = Pass | Order | Call
Action: TypeAlias = Bid | Discard | Play | Cut | Redeal | GoUnder | DefendAlone


class Move(NamedTuple):
    seat: Seat
    action: Action


def read_action(text: str) -> Action:
    """Read the stored form strictly. What people type is read by `euchre.spelling`."""
    match text.split():
        case ["play", code]:
            return Play(card_from_code(code))
        case ["pass"]:
            return Pass()
        case ["order", *rest] if rest in ([], ["alone"]):
            return Order(bool(rest))
        case ["call", suit, *rest] if rest in ([], ["alone"]) and suit.upper() in Suit.__members__:
            return Call(Suit[suit.upper()], bool(rest))
        case ["discard", code]:
            return Discard(card_from_code(code))
        case ["cut"]:
            return Cut()
        case ["redeal"]:
            return Redeal()
        case ["under", *codes] if len(codes) == 3:
            return GoUnder(frozenset(map(card_from_code, codes)))
        case ["defend", "alone"]:
            return DefendAlone()
    raise ValueError(f"{text!r} is not an action")
