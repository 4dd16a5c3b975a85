"""Awkward names, and ways to look at a drawing or a PNG."""

from io import BytesIO
from itertools import combinations

from PIL import Image

from bot.core.drawing.glyphs import glyphs
from bot.core.drawing.lettering import fit
from bot.core.drawing.shapes import Text

AWKWARD_NAMES = (
    "W" * 100,
    "Wolfeschlegelsteinhausen the Elder " * 3,
    "Дмитрий Ωμέγα",
    "محمد علي 🎉 Ali",
    "山田太郎 김민수" * 12,
    "👨‍👩‍👧‍👦🇨🇦👍🏽❤️1️⃣" * 5,
    "Z" + "\u0301\u0334\u0353" * 33,
    "\u3164",
    "two\nlines\x00\u202e\ud83d",
    "देवनागरी",
    "🎉" * 100,
    "",
)


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def texts(drawing):
    return [shape for shape in drawing.shapes if isinstance(shape, Text)]


def words(drawing):
    return [text.words for text in texts(drawing)]


def area_of(drawing, wanted):
    """Where these words first appear."""
    return next(text.area for text in texts(drawing) if text.words == wanted)


def assert_tidy(drawing):
    """All words are on the drawing, and none can run into others."""
    for text in texts(drawing):
        assert 0 <= text.area.x < text.area.right <= drawing.width, text
        assert 0 <= text.area.y < text.area.bottom <= drawing.height, text
    for one, other in combinations(texts(drawing), 2):
        across = min(one.area.right, other.area.right) - max(one.area.x, other.area.x)
        down = min(one.area.bottom, other.area.bottom) - max(one.area.y, other.area.y)
        assert min(across, down) < 0.01, (one, other)


def assert_whole(drawing):
    """No word is cut short, or broken between lines."""
    for text in texts(drawing):
        lines, _ = fit(text)
        shown = " ".join("".join(glyph.text for glyph in line) for line in lines)
        assert shown == "".join(glyph.text for glyph in glyphs(text.words))
