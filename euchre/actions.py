"""Everything a player can do. `str(action)` is its stored form, and `read_action` the inverse."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from euchre.cards import Card, Suit, card_from_code, codes_of
from euchre.seats import Seat


@dataclass(frozen=True, slots=True)
class Pass:
    """Decline to bid, to cut (a knock), to go alone after a blind call or to defend alone."""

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
    """Name trump, or `NO_TRUMP`, in the second round; or name trump blind, over the Benny."""

    suit: Suit
    alone: bool = False

    def __str__(self) -> str:
        return f"call {self.suit.word}" + (" alone" if self.alone else "")


@dataclass(frozen=True, slots=True)
class GoAlone:
    """Play without partners, having called blind and then seen the cards."""

    def __str__(self) -> str:
        return "alone"


@dataclass(frozen=True, slots=True)
class Give:
    """Hand the lone maker a card, face down: partner's best."""

    card: Card

    def __str__(self) -> str:
        return f"give {self.card.code}"


@dataclass(frozen=True, slots=True)
class Discard:
    """Put a sixth card face down, after taking the upcard or partner's best."""

    card: Card

    def __str__(self) -> str:
        return f"discard {self.card.code}"


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card to the trick."""

    card: Card

    def __str__(self) -> str:
        return f"play {self.card.code}"


@dataclass(frozen=True, slots=True)
class Cut:
    """Cut the pack, where the cut is offered."""

    def __str__(self) -> str:
        return "cut"


@dataclass(frozen=True, slots=True)
class Redeal:
    """Claim a new deal with a farmer's hand or an ace and no face."""

    def __str__(self) -> str:
        return "redeal"


@dataclass(frozen=True, slots=True)
class GoUnder:
    """Swap three low cards for the three beneath the upcard."""

    cards: frozenset[Card]

    def __str__(self) -> str:
        return f"under {codes_of(sorted(self.cards))}"


@dataclass(frozen=True, slots=True)
class DefendAlone:
    """Play against the makers without a partner."""

    def __str__(self) -> str:
        return "defend alone"


Bid: TypeAlias = Pass | Order | Call
Action: TypeAlias = Bid | Discard | Play | Cut | Redeal | GoUnder | DefendAlone | GoAlone | Give


class Move(NamedTuple):
    """An action, and who made it."""

    seat: Seat
    action: Action


_CALLS = {str(call): call for suit in Suit for call in (Call(suit), Call(suit, alone=True))}


def read_action(text: str) -> Action:
    """Read the stored form strictly. What people type is read by `euchre.spelling`."""
    match text.split():
        case ["play", code]:
            return Play(card_from_code(code))
        case ["pass"]:
            return Pass()
        case ["order", *rest] if rest in ([], ["alone"]):
            return Order(bool(rest))
        case ["call", *_] as words if call := _CALLS.get(" ".join(words)):
            return call
        case ["alone"]:
            return GoAlone()
        case ["give", code]:
            return Give(card_from_code(code))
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
