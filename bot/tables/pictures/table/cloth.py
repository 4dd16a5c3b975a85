"""The table itself, behind everything else: plain, with rays, or with rays and confetti."""

from cmath import rect
from math import tau
from random import Random

from bot.core.drawing.shapes import BRIGHT, FELT, GOLD, LOSS, Area, Box, Drawing, Polygon, Shape
from bot.tables.pictures.table.positions import CENTRE, HEIGHT, WIDTH
from bot.tables.pictures.table.sprites import LIT_FELT, RAIL, sprite

_TABLE = Area(0, 0, WIDTH, HEIGHT)
_CENTRE = complex(*CENTRE)
_RAIL_WIDTH = 4
_RAYS = 8
_CONFETTI = 14  # pieces in each area
_CONFETTI_AREAS = (Area(190, 14, 220, 72), Area(190, 258, 220, 72))


@sprite
def cloth(height: int, rays: bool, confetti: bool) -> Drawing:
    """The whole background. Any height beyond the table's is a wide rail, to hold cards."""
    felt = _TABLE.inset(_RAIL_WIDTH)
    shapes: list[Shape] = [Box(Area(0, 0, WIDTH, height), RAIL), Box(felt, FELT, 18)]
    if rays:
        shapes += map(_ray, range(_RAYS))
    else:
        shapes.append(Box(Area.around(*CENTRE, 140), LIT_FELT, 140))
    if confetti:
        rng = Random(1)
        shapes += [_confetto(rng, area) for area in _CONFETTI_AREAS for _ in range(_CONFETTI)]
    return Drawing(WIDTH, height, RAIL, shapes)


def _polygon(points: list[complex], colour: str) -> Polygon:
    return Polygon(tuple((point.real, point.imag) for point in points), colour)


def _ray(number: int) -> Polygon:
    """A wedge from the centre to the rail."""
    points = [_CENTRE]
    for edge in (-0.25, 0.25):
        way = rect(1, tau * (number + edge) / _RAYS)
        reach = (_CENTRE.real - _RAIL_WIDTH, _CENTRE.imag - _RAIL_WIDTH)
        points.append(_CENTRE + way * min(reach[0] / abs(way.real), reach[1] / abs(way.imag)))
    return _polygon(points, LIT_FELT)


def _confetto(rng: Random, area: Area) -> Polygon:
    centre = complex(*area.at(rng.random(), rng.random()))
    turn = rect(1, rng.uniform(0, tau))
    corners = [centre + turn * corner for corner in (6 + 3j, -6 + 3j, -6 - 3j, 6 - 3j)]
    return _polygon(corners, rng.choice((GOLD, BRIGHT, LOSS)))
