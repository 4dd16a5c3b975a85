"""Choosing a font for each letter of a name, and what to write where there is none."""

import unicodedata
from typing import NamedTuple

import regex

from bot.core.drawing.fonts import Font, fonts

_LONGEST = 200  # characters: more than any area has room for

_AS_EMOJI = "\ufe0f"
# These steer their neighbours and have no ink: joiners, variation selectors and flag tags.
_STEERS = "\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f"
_STEERING = regex.compile(f"[{_STEERS}]")
_UNSEEN = regex.compile(rf"(?![{_STEERS}])[\p{{Cc}}\p{{Cf}}\p{{Cs}}\p{{ccc=Overlay}}]")
# Accents on no letter, and any past a letter's third, so that a tower of them stays on its line.
_STRAY_MARKS = regex.compile(rf"(?<=^| )[\p{{M}}{_STEERS}]+|(?<=\p{{M}}{{3}})\p{{M}}")
_FIRST_EMOJI = "\U0001f000"
_LATIN_NAME = regex.compile(r"LATIN .*?(?:LETTER|LIGATURE) (?:SMALL CAPITAL |DOTLESS )?(\w\w?)\b")
_PLAIN = str.maketrans({"ß": "ss", "þ": "th", "Þ": "Th", "ð": "d", "Ð": "D"})
_DASHES = str.maketrans("−–—", "---")


class Glyph(NamedTuple):
    """What a reader takes for one character, and the font that has it."""

    text: str
    font: Font


def glyphs(words: str, stand_in: str = "") -> list[Glyph]:
    """The words as far as the fonts can write them, or the stand-in if most letters are lost."""
    written: list[Glyph] = []
    lost = 0
    for cluster in _clusters(words):
        previous = written[-1] if written else None
        if cluster == " ":
            if previous and previous.text != " ":
                beside = next(fonts()) if previous.font.emoji_size else previous.font
                written.append(Glyph(" ", beside))
        elif glyph := _glyph(cluster) or _glyph(_plain(cluster)):
            written.append(glyph)
        elif cluster[0].isalnum():
            lost += 1
            if not previous or previous.text != "…":
                written += glyphs("…")
    kept = sum(glyph.text[0].isalnum() for glyph in written)
    if stand_in and (lost > kept or not written):
        return glyphs(stand_in)
    return trimmed(written)


def trimmed(line: list[Glyph]) -> list[Glyph]:
    """The line without a space at either end."""
    inked = [place for place, glyph in enumerate(line) if glyph.text != " "]
    return line[inked[0] : inked[-1] + 1] if inked else []


def _clusters(words: str) -> list[str]:
    """Letters with their accents, and whole emoji, less what would be unseen or illegible."""
    spaced = regex.sub(r"[\s\x1c-\x1f]", " ", unicodedata.normalize("NFC", words[:_LONGEST]))
    return regex.findall(r"\X", _STRAY_MARKS.sub("", _UNSEEN.sub("", spaced)))


def _glyph(cluster: str) -> Glyph | None:
    inked = _STEERING.sub("", cluster)
    if not inked:
        return None
    emoji = _AS_EMOJI in cluster or (cluster >= _FIRST_EMOJI and not cluster[0].isalnum())
    for font in fonts(emoji_first=emoji):
        if all(map(font.has, inked)):
            return Glyph(cluster if font.shapes else inked, font)
    return None


def _plain(cluster: str) -> str:
    """The nearest plain letters: `e` for `é`, `o` for `ø`, `A` for `𝓐`."""
    letters = ""
    for letter in unicodedata.normalize("NFKD", cluster).translate(_PLAIN | _DASHES):
        if latin := _LATIN_NAME.match(unicodedata.name(letter, "")):
            letters += latin[1] if letter.isupper() else latin[1].lower()
        elif not unicodedata.category(letter).startswith("M"):
            letters += letter
    return letters
