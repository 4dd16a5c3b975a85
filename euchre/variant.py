"""How many seats a game has, which of them score together, and which cards it is played with."""

from dataclasses import dataclass
from functools import cache, cached_property

from euchre.cards import Card, pack_of
from euchre.seats import SEAT_NAMES, Score, Seat, Side

_SEAT_NAMES = {
    2: ("North", "South"),
    3: ("North", "East", "West"),
    4: SEAT_NAMES,
    6: ("North", "Northeast", "Southeast", "South", "Southwest", "Northwest"),
}


@dataclass(frozen=True)
class Variant:
    """A game's seats and cards. Seats are numbered clockwise from 0.

    A side is whoever shares a score: alternate seats with four or six players, and each player
    with two or three. Who plays with whom in one hand is told by its `Contract`.
    """

    players: int = 4
    pack: int = 24
    joker: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card in the game, the Benny included."""
        return pack_of(self.pack, self.joker)

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(range(self.players))

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        return (0, 1, 2) if self.players == 3 else (0, 1)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return _SEAT_NAMES[self.players]

    @property
    def low_cards(self) -> str:
        """What to call the cards that count towards a redeal or going under."""
        return "nines and tens" if self.pack == 24 else "cards below the jack"

    @property
    def has_partners(self) -> bool:
        return self.players > len(self.sides)

    @property
    def no_score(self) -> Score:
        """The score before the first hand."""
        return (0,) * len(self.sides)

    def left_of(self, seat: Seat, places: int = 1) -> Seat:
        return (seat + places) % self.players

    def right_of(self, seat: Seat) -> Seat:
        return (seat - 1) % self.players

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        """Every seat in the order of play, beginning with this one."""
        return self.seats[seat:] + self.seats[:seat]

    def side_of(self, seat: Seat) -> Side:
        return seat % len(self.sides)

    def seats_of(self, side: Side) -> tuple[Seat, ...]:
        return self.seats[side :: len(self.sides)]

    def other_sides(self, side: Side) -> tuple[Side, ...]:
        return self.sides[:side] + self.sides[side + 1 :]

    def partners_of(self, seat: Seat) -> tuple[Seat, ...]:
        """The other seats that share this one's score: none, one or two."""
        return tuple(other for other in self.seats_of(self.side_of(seat)) if other != seat)

    def opponents_of(self, seat: Seat) -> tuple[Seat, ...]:
        """The seats of every other side, from this one's left."""
        side = self.side_of(seat)
        return tuple(other for other in self.clockwise_from(seat) if self.side_of(other) != side)

    def are_partners(self, seat: Seat, other: Seat) -> bool:
        return seat != other and self.side_of(seat) == self.side_of(other)


FOUR_HANDED = Variant()


@cache
def variant_for(players: int) -> Variant:
    """The seats and sides of a game of this size, for where its cards do not matter."""
    return Variant(players)
