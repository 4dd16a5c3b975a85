"""Painting sprites in one fixed palette, caching them, and pasting them into a PNG."""

import struct
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from math import dist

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


def paste(layout: Sequence[Placed]) -> bytes:
    """A PNG the size of the first sprite, with the others over it."""
    (width, height), background = _scanlines(layout[0].sprite)
    rows = bytearray(background)
    # Pillow's core pastes straight into the rows. `Image.paste` and `tobytes` would check and copy
    # so much that a picture cost a quarter more.
    canvas = Image.frombuffer("L", (1 + width, height), rows, "raw", "L", 0, 1).im
    for sprite, x, y in layout[1:]:
        pixels, mask, (across, down) = _unpacked(sprite)
        left, top = 1 + x - across // 2, y - down // 2
        canvas.paste(pixels.im, (left, top, left + across, top + down), mask.im)
    return _png(width, height, rows)


@cache
def _scanlines(background: Sprite) -> tuple[tuple[int, int], bytes]:
    """The background's size, and its rows as a PNG has them: each after a zero, for no filter."""
    (width, height), data = packed(background)
    pixels = isal_zlib.decompress(data)
    rows = (b"\0" + pixels[start : start + width] for start in range(0, len(pixels), width))
    return (width, height), b"".join(rows)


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
def packed(sprite: Sprite) -> tuple[tuple[int, int], bytes]:
    """A sprite's size and its palette indexes, compressed: a name takes 1 KB in place of 16."""
    drawing = sprite.draw(*sprite.arguments)
    shapes = paint(replace(drawing, ground="#00000000"), _OPACITIES)
    blended = Image.new("RGB", shapes.size, drawing.ground)
    blended.paste(shapes, mask=shapes)
    pixels = blended.quantize(palette=_palette(), dither=Image.Dither.NONE)
    pixels.paste(_CLEAR, mask=shapes.getchannel("A").point(_UNPAINTED))
    return pixels.size, isal_zlib.compress(pixels.tobytes())


@lru_cache(maxsize=_MOST_UNPACKED)
def _unpacked(sprite: Sprite) -> tuple[Image.Image, Image.Image, tuple[int, int]]:
    """A sprite's palette indexes as a grey image, its mask and its size."""
    size, data = packed(sprite)
    pixels = Image.frombytes("L", size, isal_zlib.decompress(data))
    return pixels, pixels.point(_OPAQUE, "1"), size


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
