"""Painting sprites in one fixed palette, caching them, and pasting them into a PNG."""

import struct
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby, product
from math import dist
from typing import Any, NamedTuple

from isal import isal_zlib
from PIL import Image, ImageColor

from bot.core.drawing import card_art
from bot.core.drawing.painting import paint
from bot.core.drawing.shapes import BRIGHT, FELT, GOLD, GROUND, LOSS
from bot.tables.pictures.table.sprites import (
    ANY_PLATE,
    BOARD_LIVERIES,
    DARK_FELT,
    LIT_FELT,
    PALE,
    PLAYER_LIVERIES,
    RAIL,
    SHADED_PAPER,
    Placed,
    Sprite,
)

_MOST_PACKED = 6000  # four names at each of 1,000 tables, and the sprites that they share
_MOST_UNPACKED = 400

_CLEAR = 255  # the palette index of a pixel that is not pasted
_OPAQUE = [255 * (index != _CLEAR) for index in range(256)]
_UNPAINTED = [255] + [0] * 255

_PLATES = [livery.colour for livery in (*PLAYER_LIVERIES, *BOARD_LIVERIES)]
_PAPERS = (card_art.PAPER, card_art.TRUMP_PAPER, SHADED_PAPER)
# The colours that meet at an edge. The palette holds each, and steps between them.
_EDGES = (
    *product((*_PAPERS, GOLD), card_art.INKS),
    *product(_PAPERS, (RAIL, DARK_FELT)),
    *((BRIGHT, ground) for ground in (*_PLATES, ANY_PLATE, GROUND, DARK_FELT, LIT_FELT)),
    *((GOLD, other) for other in (GROUND, DARK_FELT, LIT_FELT, *_PLATES)),
    *((DARK_FELT, other) for other in (PALE, FELT, *_PLATES)),
    *((FELT, other) for other in (RAIL, LOSS)),
)
_STEPS = 2  # with more, a picture with four intricate names passes 20 KB
_OPACITIES = [round(alpha * _STEPS / 255) * 255 // _STEPS for alpha in range(256)]
_APART = 44
_COMPRESSION = 1


class _Strip(NamedTuple):
    """Some rows of a sprite. They are placed from its centre."""

    left: int
    top: int
    size: tuple[int, int]
    solid: bool  # whether every pixel is pasted
    indexes: bytes  # into the palette, compressed


def paste(layout: Sequence[Placed]) -> bytes:
    """A PNG the size of the first sprite, with the others over it. It is not thread-safe."""
    size, background = _scanlines(layout[0].sprite)
    rows, canvas = _canvas(*size)
    rows[:] = background
    for sprite, x, y in layout[1:]:
        for pixels, (left, top, right, bottom), mask in _unpacked(sprite):
            canvas.paste(pixels, (1 + x + left, y + top, 1 + x + right, y + bottom), *mask)
    return _png(*size, rows)


@cache
def _canvas(width: int, height: int) -> tuple[bytearray, Any]:
    """The rows that every picture of this size is pasted into, and Pillow's core over them.

    `Image.paste` and `tobytes` would check and copy so much that a picture cost a quarter more.
    """
    rows = bytearray((1 + width) * height)
    return rows, Image.frombuffer("L", (1 + width, height), rows, "raw", "L", 0, 1).im


@cache
def _scanlines(background: Sprite) -> tuple[tuple[int, int], bytes]:
    """The background's size, and its rows as a PNG has them: each after a zero, for no filter."""
    [(_, _, size, _, indexes)] = packed(background)
    image = Image.frombytes("L", size, isal_zlib.decompress(indexes))
    return size, image.crop((-1, 0, *size)).tobytes()


def _png(width: int, height: int, rows: bytearray) -> bytes:
    """A palette PNG. Pillow's own compression would cost more than the rest of the picture."""
    bits, indexed = 8, 3
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", width, height, bits, indexed),
        b"PLTE" + _colours(),
        b"IDAT" + isal_zlib.compress(rows, _COMPRESSION),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )


@lru_cache(maxsize=_MOST_PACKED)
def packed(sprite: Sprite) -> tuple[_Strip, ...]:
    """A sprite without its margins, in strips: one that is solid is pasted several times faster."""
    image = _painted(sprite)
    box = image.point(_OPAQUE, "1").getbbox() or (0, 0, 1, 0)
    pixels, width = image.crop(box).tobytes(), box[2] - box[0]
    left, top, strips = box[0] - image.width // 2, box[1] - image.height // 2, []
    rows = (pixels[start : start + width] for start in range(0, len(pixels), width))
    for solid, (*run,) in groupby(rows, lambda row: _CLEAR not in row):
        indexes = isal_zlib.compress(b"".join(run))
        strips.append(_Strip(left, top, (width, len(run)), solid, indexes))
        top += len(run)
    return tuple(strips)


@lru_cache(maxsize=_MOST_UNPACKED)
def _unpacked(sprite: Sprite) -> list[tuple[Any, tuple[int, int, int, int], list[Any]]]:
    """Each strip as Pillow's core takes it: its pixels, its box, and a mask unless it is solid."""
    strips = []
    for left, top, (across, down), solid, indexes in packed(sprite):
        pixels = Image.frombytes("L", (across, down), isal_zlib.decompress(indexes))
        mask = [] if solid else [pixels.point(_OPAQUE, "1").im]
        strips.append((pixels.im, (left, top, left + across, top + down), mask))
    return strips


def _painted(sprite: Sprite) -> Image.Image:
    """A sprite's palette indexes."""
    drawing = sprite.draw(*sprite.arguments)
    shapes = paint(replace(drawing, ground="#00000000"), _OPACITIES)
    blended = Image.new("RGB", shapes.size, drawing.ground)
    blended.paste(shapes, mask=shapes)
    pixels = blended.quantize(palette=_palette(), dither=Image.Dither.NONE)
    pixels.paste(_CLEAR, mask=shapes.getchannel("A").point(_UNPAINTED))
    return pixels


@cache
def _palette() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(_colours())
    return image


@cache
def _colours() -> bytes:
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
    return bytes(channel for colour in distinct for channel in colour)
