"""Painting sprites in one fixed palette, caching them, and pasting them into a PNG."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from math import dist

from PIL import Image, ImageColor

from bot.core.drawing import faces
from bot.core.drawing.painting import encode, paint
from bot.core.drawing.shapes import BRIGHT, FELT, GOLD, GROUND, LOSS
from bot.tables.pictures.table.sprites import (
    DARK_FELT,
    LIT_FELT,
    PALE,
    RAIL,
    SIDE_COLOURS,
    Placed,
    Sprite,
)

_MOST_PACKED = 6000  # four names at each of 1,000 tables, and the sprites that they share
_MOST_UNPACKED = 400

_CLEAR = 255  # the palette index of a pixel that is not pasted
_OPAQUE = [255 * (index != _CLEAR) for index in range(256)]
_UNPAINTED = [255] + [0] * 255

# The colours that meet at an edge. The palette holds each, and steps between them.
_EDGES = (
    *((faces.PAPER, ink) for ink in faces.INKS),
    *((BRIGHT, ground) for ground in (*SIDE_COLOURS, DARK_FELT, LIT_FELT)),
    *((GOLD, other) for other in (GROUND, DARK_FELT, LIT_FELT, *SIDE_COLOURS)),
    *((DARK_FELT, other) for other in (PALE, FELT, *SIDE_COLOURS)),
    *((FELT, other) for other in (RAIL, LOSS)),
)
_STEPS = 2  # with more, a picture with four intricate names passes 20 KB
_OPACITIES = [round(alpha * _STEPS / 255) * 255 // _STEPS for alpha in range(256)]
_APART = 44


def paste(layout: Sequence[Placed]) -> bytes:
    """A PNG the size of the first sprite, with the others over it."""
    image = _unpacked(layout[0].sprite)[0].copy()
    for sprite, x, y in layout[1:]:
        pixels, mask = _unpacked(sprite)
        image.paste(pixels, (x - pixels.width // 2, y - pixels.height // 2), mask)
    image.putpalette(_palette().getpalette() or ())
    return encode(image)


@lru_cache(maxsize=_MOST_PACKED)
def packed(sprite: Sprite) -> tuple[tuple[int, int], bytes]:
    """A sprite's size and its palette indexes, compressed: a name takes 1 KB in place of 16."""
    drawing = sprite.draw(*sprite.arguments)
    shapes = paint(replace(drawing, ground="#00000000"), _OPACITIES)
    blended = Image.new("RGB", shapes.size, drawing.ground)
    blended.paste(shapes, mask=shapes)
    pixels = blended.quantize(palette=_palette(), dither=Image.Dither.NONE)
    pixels.paste(_CLEAR, mask=shapes.getchannel("A").point(_UNPAINTED))
    return pixels.size, zlib.compress(pixels.tobytes())


@lru_cache(maxsize=_MOST_UNPACKED)
def _unpacked(sprite: Sprite) -> tuple[Image.Image, Image.Image]:
    """A sprite's palette indexes as a grey image, and its mask."""
    size, data = packed(sprite)
    pixels = Image.frombytes("L", size, zlib.decompress(data))
    return pixels, pixels.point(_OPAQUE, "1")


@cache
def _palette() -> Image.Image:
    """The table's colours and their blends, then a coarse spread of others for emoji."""
    colours = []
    for edge in _EDGES:
        channels = list(zip(*map(ImageColor.getrgb, edge), strict=True))
        for step in range(_STEPS + 1):
            colours.append(tuple(a + (b - a) * step // _STEPS for a, b in channels))
    # One close to a blend would be picked along edges, which then compress worse.
    spread = product(range(0, 256, 51), repeat=3)
    colours += [new for new in spread if all(dist(new, old) > _APART for old in colours)]
    distinct = dict.fromkeys(colours)
    assert len(distinct) <= _CLEAR
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in distinct for channel in colour])
    return image
