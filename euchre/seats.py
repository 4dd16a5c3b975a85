"""Seats run 0 to 3 clockwise. Seats 0 and 2 are side 0; seats 1 and 3 are side 1."""

from typing import TypeAlias

Seat: TypeAlias = int
Side: TypeAlias = int
Score: TypeAlias = tuple[int, int]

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
