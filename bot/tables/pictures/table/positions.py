"""Where each seat's things go, for every size of table. Points are centres, in pixels."""

from enum import Enum
from typing import NamedTuple

WIDTH, HEIGHT = 600, 344  # a phone shows it at 280, so type starts at 22
HEIGHT_WITH_CARDS = 480  # a player's own picture has their cards below the table
CENTRE = (WIDTH // 2, HEIGHT // 2)


class Edge(Enum):
    """A side of the picture, as the step that leads towards it."""

    BOTTOM = (0, 1)
    LEFT = (-1, 0)
    TOP = (0, -1)
    RIGHT = (1, 0)


class Position(NamedTuple):
    """One seat's place at the table."""

    edge: Edge
    plate: tuple[int, int]  # its name
    tags: tuple[int, int]  # such as Dealer
    card: tuple[int, int]  # what it has played
    bubble: tuple[int, int]  # what it has said


_BOTTOM = Position(Edge.BOTTOM, (300, 313), (300, 281), (300, 220), (300, 245))
_TOP = Position(Edge.TOP, (300, 31), (300, 63), (300, 124), (300, 99))
_LEFT = Position(Edge.LEFT, (94, 164), (94, 196), (222, 172), (222, 166))
_RIGHT = Position(Edge.RIGHT, (506, 164), (506, 196), (378, 172), (378, 166))
_LOWER_LEFT = Position(Edge.LEFT, (94, 197), (94, 229), (224, 220), (222, 200))
_UPPER_LEFT = Position(Edge.LEFT, (94, 126), (94, 158), (224, 124), (222, 130))
_UPPER_RIGHT = Position(Edge.RIGHT, (506, 126), (506, 158), (376, 124), (378, 130))
_LOWER_RIGHT = Position(Edge.RIGHT, (506, 197), (506, 229), (376, 220), (378, 200))

# By the number of players, clockwise from the viewer.
POSITIONS = {
    2: (_BOTTOM, _TOP),
    3: (_BOTTOM, _LEFT, _RIGHT),
    4: (_BOTTOM, _LEFT, _TOP, _RIGHT),
    6: (_BOTTOM, _LOWER_LEFT, _UPPER_LEFT, _TOP, _UPPER_RIGHT, _LOWER_RIGHT),
}
