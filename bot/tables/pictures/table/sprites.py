"""Sprites, which are small drawings painted once, and those that several parts of a table use."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import NamedTuple, ParamSpec

from bot.core.drawing.shapes import (
    BRIGHT,
    FELT,
    Area,
    Box,
    Drawing,
    HexColour,
    Polygon,
    Shape,
    Text,
)
from euchre.seats import Side

WIDTH, HEIGHT = 600, 360  # a phone shows it at 280, so type starts at 22

RAIL = "#4a2c17"
LIT_FELT = "#1f7350"
DARK_FELT = "#0c3624"
PALE = "#b9dcc9"
SIDE_COLOURS = ("#1d55b8", "#a83a14")

_Arguments = ParamSpec("_Arguments")


class Sprite(NamedTuple):
    """A call that makes a drawing, kept unmade as the key to its pixels.

    The drawing's ground is not pasted. It is the colour that the shapes' edges are blended with.
    """

    draw: Callable[..., Drawing]
    arguments: tuple[Hashable, ...]


class Placed(NamedTuple):
    """A sprite, and where its centre goes."""

    sprite: Sprite
    x: int
    y: int


def sprite(draw: Callable[_Arguments, Drawing]) -> Callable[_Arguments, Sprite]:
    """Make a function of hashable, positional arguments return a `Sprite` of its drawing."""

    @wraps(draw)
    def deferred(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> Sprite:
        assert not named
        return Sprite(draw, arguments)

    return deferred


def side_shape(side: Side, area: Area, colour: HexColour | None = None) -> Shape:
    """A side's plate. One side's has round ends and the other's pointed, as well as its colour."""
    colour = colour or SIDE_COLOURS[side]
    if side == 0:
        return Box(area, colour, area.height / 2)
    point = area.height / 4 / area.width
    corners = ((0, 0.5), (point, 0), (1 - point, 0), (1, 0.5), (1 - point, 1), (point, 1))
    return Polygon(tuple(area.at(*corner) for corner in corners), colour)


@sprite
def label(
    words: str, width: int, size: int, colour: HexColour = BRIGHT, ground: HexColour = FELT
) -> Drawing:
    """One centred line of text."""
    area = Area(0, 0, width, round(size * 1.3))
    return Drawing(width, int(area.height), ground, [Text(area, words, size, colour, "centre")])


@sprite
def side_plate(side: Side, words: str, width: int, height: int) -> Drawing:
    """A side's label on its plate, for a dark panel."""
    area = Area(0, 0, width, height)
    text = Text(area.inset(3), words, round(height * 0.7), BRIGHT, "centre")
    return Drawing(width, height, DARK_FELT, [side_shape(side, area), text])
