"""Seats, sides and scores, and the seating of games that always have four players.

For a game of any size, ask its `Variant`.
"""

from typing import TypeAlias

Seat: TypeAlias = int
Side: TypeAlias = int
Score: TypeAlias = tuple[int, ...]  # one number a side

SEATS = (0, 1, 2, 3)
SIDES = (0, 1)
SEAT_NAMES = ("North", "East", "South", "West")


def left_of(seat: Seat) -> Seat:
    return (seat + 1) % 4


def right_of(seat: Seat) -> Seat:
    return (seat - 1) % 4


def partner_of(seat: Seat) -> Seat:
    return (seat + 2) % 4


def side_of(seat: Seat) -> Side:
    return seat % 2


def seats_of(side: Side) -> tuple[Seat, Seat]:
    return side, side + 2
