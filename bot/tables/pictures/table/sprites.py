"""Sprites, which are small drawings painted once, and those that several parts of a table use."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Literal, NamedTuple, ParamSpec, cast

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

RAIL = "#4a2c17"
LIT_FELT = "#1f7350"
DARK_FELT = "#0c3624"
PALE = "#b9dcc9"
SHADED_PAPER = "#aab2b9"
ANY_PLATE = "#554a66"  # what names are blended with, so that one sprite suits every side's colour

_Arguments = ParamSpec("_Arguments")


class Livery(NamedTuple):
    """How a side's plates look. They differ in shape too, for those who cannot tell colours."""

    colour: HexColour
    ends: Literal["round", "pointed", "square"]


# The viewer's side is always the first. The channel has colours of its own, since someone who
# plays there sees both pictures, and blue must never be their opponents.
PLAYER_LIVERIES = (
    Livery("#1d55b8", "round"),
    Livery("#a83a14", "pointed"),
    Livery("#85620c", "square"),
)
BOARD_LIVERIES = (
    Livery("#74399e", "round"),
    Livery("#85620c", "pointed"),
    Livery("#4d5866", "square"),
)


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

    return cast("Callable[_Arguments, Sprite]", lru_cache(maxsize=128)(deferred))


def side_shape(livery: Livery, area: Area, colour: HexColour | None = None) -> Shape:
    """A side's plate, in its own colour unless another is given."""
    colour = colour or livery.colour
    if livery.ends != "pointed":
        return Box(area, colour, area.height / 2 if livery.ends == "round" else 3)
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
def side_plate(livery: Livery, words: str, width: int, height: int) -> Drawing:
    """A side's label on its plate, for a dark panel."""
    area = Area(0, 0, width, height)
    inside = Area(4, 0, width - 8, height)
    text = Text(inside, words, max(22, round(height * 0.7)), BRIGHT, "centre", "?")
    return Drawing(width, height, DARK_FELT, [side_shape(livery, area), text])


def two_lines(first: str, second: str, area: Area, size: int, colour: HexColour) -> list[Shape]:
    """Two centred lines in the middle of the area."""
    upper = area._replace(y=area.at(0, 0.5)[1] - size - 3, height=size + 6)
    lower = upper._replace(y=upper.y + size - 1)
    return [Text(upper, first, size, colour, "centre"), Text(lower, second, size, colour, "centre")]
