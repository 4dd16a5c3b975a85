"""Fitting words to an area and writing them, in as many fonts as they take."""

from bisect import bisect_right
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.core.drawing.fonts import Font, right_to_left
from bot.core.drawing.glyphs import Glyph, glyphs, trimmed
from bot.core.drawing.shapes import HexColour, Text

# As fractions of the type's size.
_SHRINKS = (1, 0.9, 0.8)
_LEADING = 1.2
_BASELINE = 0.35  # below the middle of a line
_EMOJI_SCALE = 0.88
_EMBOLDEN = 0.022  # Pillow's own font has no bold

_END_SHARE = 0.5  # of a line that is cut
_SLACK = 2  # pixels at each end for ink that overhangs its letter


class _Run(NamedTuple):
    """Neighbouring glyphs of one font and direction, which must be shaped together."""

    text: str
    font: Font
    backwards: bool


def paint_text(text: Text) -> Image.Image:
    """The text on a clear ground the size of its area."""
    image = Image.new("RGBA", (round(text.area.width), round(text.area.height)))
    lines, size = fit(text)
    for number, line in enumerate(lines):
        spare = image.width - 2 * _SLACK - _width(line, size)
        x = _SLACK + spare * {"left": 0, "centre": 0.5, "right": 1}[text.align]
        middle = image.height / 2 + (number - (len(lines) - 1) / 2) * size * _LEADING
        for run in _runs(line):
            _write(image, run, size, text.colour, round(x), round(middle))
            x += _advance(run, size)
    return image


def fit(text: Text) -> tuple[list[list[Glyph]], int]:
    """The lines to write and their size: shrunk, else wrapped, else cut at the middle."""
    rest, room = glyphs(text.words, text.stand_in), text.area.width - 2 * _SLACK
    for shrink in _SHRINKS:
        size = round(text.size * shrink)
        if _width(rest, size) <= room:
            return [rest], size
    lines: list[list[Glyph]] = []
    while _width(rest, size) > room:
        if (len(lines) + 2) * size * _LEADING > text.area.height:
            rest = _both_ends(rest, size, room)
            break
        end = _fitting(rest, size, room)
        spaces = [place for place in range(end // 3, end + 1) if rest[place].text == " "]
        end = max(spaces, default=end)
        lines.append(rest[:end])
        rest = trimmed(rest[end:])
    return [*lines, rest], size


def _both_ends(line: list[Glyph], size: int, room: float) -> list[Glyph]:
    """The line's beginning and end round an ellipsis. Names often differ only at the end."""
    end = line[len(line) - _fitting(line[::-1], size, room * _END_SHARE) :]
    spaces = [place for place, glyph in enumerate(end) if glyph.text == " "]
    end = glyphs("…") + trimmed(end[min(spaces, default=0) :])
    return trimmed(line[: _fitting(line, size, room - _width(end, size))]) + end


def _fitting(line: list[Glyph], size: int, room: float) -> int:
    """How many of the first glyphs fit."""
    return bisect_right(range(1, len(line)), room, key=lambda end: _width(line[:end], size))


def _width(line: list[Glyph], size: int) -> float:
    return sum(_advance(run, size) for run in _runs(line))


def _runs(line: list[Glyph]) -> list[_Run]:
    """The line from left to right. Pillow orders the letters in a run, but not the runs."""
    backwards = next((right_to_left(text[0]) for text, _ in line if text[0].isalpha()), False)
    runs: list[_Run] = []
    for text, font in line:
        backwards = right_to_left(text[0]) if text[0].isalpha() else backwards
        if runs and (runs[-1].font, runs[-1].backwards) == (font, backwards):
            text = runs.pop().text + text
        runs.append(_Run(text, font, backwards))
    phrases = [
        list(phrase)[:: -1 if backwards else 1]
        for backwards, phrase in groupby(runs, lambda run: run.backwards)
    ]
    if runs and runs[0].backwards:
        phrases.reverse()
    return [run for phrase in phrases for run in phrase]


def _advance(run: _Run, size: int) -> float:
    length = run.font.at(size).getlength(run.text)
    return length * size * _EMOJI_SCALE / run.font.emoji_size if run.font.emoji_size else length


def _write(
    image: Image.Image, run: _Run, size: int, colour: HexColour, x: int, middle: int
) -> None:
    face = run.font.at(size)
    if run.font.emoji_size is None:
        start = x, middle + round(size * _BASELINE)
        weight = 0 if run.font.path else size * _EMBOLDEN
        ImageDraw.Draw(image).text(start, run.text, colour, face, "ls", stroke_width=weight)
        return
    large = Image.new("RGBA", (round(face.getlength(run.text)), sum(face.getmetrics())))
    ImageDraw.Draw(large).text((0, 0), run.text, colour, face, embedded_color=True)
    if large.getbbox():
        scale = size * _EMOJI_SCALE / run.font.emoji_size
        small = large.resize((round(large.width * scale), round(large.height * scale)))
        image.alpha_composite(small, (x, middle - small.height // 2))
