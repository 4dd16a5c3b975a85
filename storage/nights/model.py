"""A league night as it is stored."""

from dataclasses import dataclass
from typing import NamedTuple

from euchre.seats import Seat


class Attendee(NamedTuple):
    """Someone who is checked in. `round` was the latest when they last said so."""

    user_id: int
    name: str
    round: int


class RoundPlace(NamedTuple):
    """Where one person is in a round. A bye has no table number and no seat."""

    round: int
    user_id: int
    name: str
    number: int | None
    seat: Seat | None
    left_over: bool


class Booking(NamedTuple):
    """A table of the latest round, which gets first its thread and then its game."""

    number: int
    places: tuple[RoundPlace, ...]
    thread_id: int | None
    table_id: int | None
    live: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Night:
    """A night, with its latest round. Once closed, it waits only for games still in play."""

    id: int
    guild_id: int
    channel_id: int
    hands: int
    computers: bool  # whether those left over play with computers rather than sit out
    opened_at: float
    closed: bool
    settled: bool  # its results are posted
    round: int
    reposts: int
    players: tuple[Attendee, ...]
    bookings: tuple[Booking, ...]
    byes: tuple[RoundPlace, ...]

    @property
    def unopened(self) -> list[Booking]:
        """The tables still to be dealt. Closing the night gives them up."""
        return [b for b in self.bookings if b.table_id is None and not self.closed]

    @property
    def playing(self) -> list[Booking]:
        """The tables whose games have begun and not ended."""
        return [booking for booking in self.bookings if booking.live]
