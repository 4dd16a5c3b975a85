"""Pips, ranks and card backs as geometry, so that they are the same on every host."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import TypeAlias

from bot.core.drawing.shapes import Area, Box, HexColour, Point, Polygon, Shape, Stroke
from euchre.cards import NO_TRUMP, Card, Rank, Suit, suit_of

# Points in a square of side 1.
_Path: TypeAlias = tuple[Point, ...]

PAPER, TRUMP_PAPER = "#ffffff", "#ffefb0"
_EDGE = "#565d68"
_BACK = "#1f3f8f"
_BLACK, _RED, _PURPLE = "#111318", "#d0102b", "#6f22c4"

# Each suit's pip has a colour of its own, but a rank is only ever black or red, so that the two
# bowers match.
_PIP_INK = {
    Suit.SPADES: _BLACK,
    Suit.CLUBS: "#0b7a4b",
    Suit.HEARTS: _RED,
    Suit.DIAMONDS: "#ee5a0c",
    Suit.NONE: _PURPLE,
}
_RANK_INK = _PIP_INK | {Suit.CLUBS: _BLACK, Suit.DIAMONDS: _RED}
INKS = (*_PIP_INK.values(), _BACK, _EDGE)

_CROWN = ((0.1, 1), (0, 0.22), (0.28, 0.55), (0.5, 0), (0.72, 0.55), (1, 0.22), (0.9, 1))


def _arc(x: float, y: float, across: float, down: float, start: int = 0, end: int = 360) -> _Path:
    """Part of an ellipse, in degrees clockwise from three o'clock."""
    angles = map(radians, range(start, end + 1, 10))
    return tuple((x + across * cos(angle), y + down * sin(angle)) for angle in angles)


def _curve(start: Point, leaving: Point, arriving: Point, end: Point) -> _Path:
    """A cubic Bézier curve."""
    a, b, c, d = (complex(*point) for point in (start, leaving, arriving, end))
    steps = ((step / 12, 1 - step / 12) for step in range(13))
    path = (a * u**3 + 3 * b * u * u * t + 3 * c * u * t * t + d * t**3 for t, u in steps)
    return tuple((point.real, point.imag) for point in path)


def _mirrored(right_half: _Path) -> _Path:
    return (*right_half, *((1 - x, y) for x, y in reversed(right_half)))


_STEM = _mirrored(((0.53, 0.4), *_curve((0.53, 0.62), (0.54, 0.82), (0.58, 0.93), (0.69, 1))))
_PIPS: dict[Suit, tuple[_Path, ...]] = {
    Suit.SPADES: (
        _mirrored(
            _curve((0.5, 0), (0.62, 0.2), (0.94, 0.38), (0.94, 0.62))
            + _curve((0.94, 0.62), (0.94, 0.85), (0.62, 0.89), (0.5, 0.68))
        ),
        _STEM,
    ),
    Suit.HEARTS: (
        _mirrored(
            _curve((0.5, 0.25), (0.6, -0.06), (1, -0.02), (1, 0.32))
            + _curve((1, 0.32), (1, 0.58), (0.66, 0.76), (0.5, 1))
        ),
    ),
    # The leaves stand well apart: the notches are what tell a club from a spade when small.
    Suit.CLUBS: (
        *(_arc(x, y, 0.215, 0.215) for x, y in ((0.5, 0.215), (0.215, 0.62), (0.785, 0.62))),
        _arc(0.5, 0.53, 0.15, 0.15),
        _STEM,
    ),
    Suit.DIAMONDS: (
        _mirrored(
            _curve((0.5, 0), (0.62, 0.18), (0.76, 0.35), (0.92, 0.5))
            + _curve((0.92, 0.5), (0.76, 0.65), (0.62, 0.82), (0.5, 1))
        ),
    ),
    # The Benny's is a jester's cap, with a bell on each of its three points.
    Suit.NONE: (
        _mirrored(
            _curve((0.5, 0.1), (0.6, 0.25), (0.63, 0.38), (0.62, 0.5))
            + _curve((0.62, 0.5), (0.72, 0.26), (0.92, 0.26), (0.93, 0.52))
            + _curve((0.93, 0.52), (0.82, 0.48), (0.77, 0.62), (0.79, 0.82))
            + ((0.83, 0.82), (0.83, 1))
        ),
        *(_arc(x, y, 0.1, 0.1) for x, y in ((0.5, 0.1), (0.1, 0.58), (0.9, 0.58))),
    ),
}

# The centre lines of each rank's strokes.
_RANKS: dict[Rank, tuple[_Path, ...]] = {
    Rank.SEVEN: (((0.1, 0), (0.9, 0), (0.36, 1)),),
    Rank.EIGHT: (_arc(0.5, 0.23, 0.33, 0.23), _arc(0.5, 0.73, 0.39, 0.27)),
    Rank.NINE: (
        _arc(0.5, 0.3, 0.38, 0.3),
        _curve((0.88, 0.3), (0.92, 0.75), (0.75, 1.04), (0.26, 0.99)),
    ),
    Rank.TEN: (
        ((-0.12, 0.12), (0.06, 0), (0.06, 1)),
        (
            *_arc(0.81, 0.28, 0.29, 0.28, 180, 360),
            *_arc(0.81, 0.72, 0.29, 0.28, 0, 180),
            (0.52, 0.28),
        ),
    ),
    Rank.JACK: (((0.42, 0), (0.78, 0), *_arc(0.44, 0.73, 0.34, 0.27, 0, 170)),),
    Rank.QUEEN: (_arc(0.48, 0.49, 0.46, 0.49), ((0.56, 0.66), (0.98, 1))),
    Rank.KING: (((0.1, 0), (0.1, 1)), ((0.86, 0), (0.1, 0.62)), ((0.4, 0.42), (0.92, 1))),
    Rank.ACE: (((0.02, 1), (0.5, 0), (0.98, 1)), ((0.2, 0.7), (0.8, 0.7))),
    Rank.JOKER: (
        ((0.1, 0.47), *_arc(0.52, 0.235, 0.3, 0.235, 270, 450)[::-1], (0.1, 0), (0.1, 1)),
        (*_arc(0.56, 0.735, 0.34, 0.265, 270, 450), (0.1, 1)),
    ),
}
_NO_TRUMP = (((0, 1), (0, 0), (0.38, 1), (0.38, 0)), ((0.62, 0), (1.04, 0)), ((0.83, 0), (0.83, 1)))


def _placed(paths: Iterable[_Path], area: Area) -> list[_Path]:
    return [tuple(area.at(*point) for point in path) for path in paths]


def pip(suit: Suit, area: Area) -> list[Shape]:
    """A suit's sign, filling the area."""
    return [Polygon(path, _PIP_INK[suit]) for path in _placed(_PIPS[suit], area)]


def index(card: Card, area: Area) -> list[Shape]:
    """A card's rank in bold strokes, filling the area."""
    pen = area.height * 0.2
    paths = _placed(_RANKS[card.rank], area.inset(pen / 2))
    return [Stroke(path, _RANK_INK[card.suit], pen) for path in paths]


def paper_of(card: Card, trump: Suit | None) -> HexColour:
    """Trumps are tinted, the left bower and the Benny among them."""
    return TRUMP_PAPER if suit_of(card, trump) is trump else PAPER


def blank(area: Area, paper: HexColour = PAPER, *, corner: float = 0.13) -> list[Shape]:
    """An empty card, edged so that it shows on a light ground."""
    radius, edge = area.width * corner, area.width / 36
    return [Box(area, _EDGE, radius), Box(area.inset(edge), paper, radius - edge)]


def face(card: Card, area: Area, paper: HexColour = PAPER) -> list[Shape]:
    """An upright card, with its rank over its pip."""
    return [
        *blank(area, paper),
        *index(card, area.part(0.21, 0.09, 0.58, 0.37)),
        *pip(card.suit, area.part(0.18, 0.52, 0.64, 0.41)),
    ]


def token(suit: Suit, area: Area, paper: HexColour = PAPER) -> list[Shape]:
    """A pip on a disc, which keeps a black one visible on a dark ground. No-trump is `NT`."""
    disc = blank(area, paper, corner=0.5)
    if suit is NO_TRUMP:
        letters = _placed(_NO_TRUMP, area.part(0.21, 0.33, 0.58, 0.36))
        return [*disc, *(Stroke(path, _BLACK, area.height * 0.1) for path in letters)]
    return [*disc, *pip(suit, area.part(0.16, 0.15, 0.68, 0.68))]


def back(area: Area) -> list[Shape]:
    """A card face down."""
    field = area.inset(area.width * 0.09)
    shapes = [*blank(area), Box(field, _BACK, area.width * 0.06)]
    for across, down in ((0.28, 0.27), (0.72, 0.27), (0.5, 0.5), (0.28, 0.73), (0.72, 0.73)):
        lozenge = field.part(across - 0.2, down - 0.19, 0.4, 0.38)
        shapes += [Polygon(path, "#a9c1ff") for path in _placed(_PIPS[Suit.DIAMONDS], lozenge)]
    return shapes


def crown(area: Area, colour: HexColour) -> Shape:
    """A winner's crown, filling the area."""
    return Polygon(_placed([_CROWN], area)[0], colour)
