"""The text of a file, however an editor or a spreadsheet saved it."""

import logging

from euchre.refusal import Refusal
from euchre.user_text import visible

# Tried in order, after any byte-order mark. Latin-1 takes the five bytes that Windows-1252 lacks.
_CODE_PAGES = {"windows-1252": "Windows-1252", "latin-1": "Latin-1"}

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of every empty file


class NotText(Refusal):
    """A file is binary, or is UTF-16 or UTF-32 without a byte-order mark."""


def decode(data: bytes) -> str:
    """Read UTF-8, Windows-1252, or UTF-16 or UTF-32 that has a byte-order mark."""
    text, _ = _decoded(data)
    # Joined files carry a byte-order mark in the middle, and DOS editors end with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if text.count("\x00") > 1 + len(text) // 1000:
        raise NotText("The file is not plain text. Save it as UTF-8.")
    return text


def assumed_encoding(data: bytes) -> str | None:
    """The code page that `decode` assumes, or None if the file is Unicode and needs none."""
    _, encoding = _decoded(data)
    return _CODE_PAGES.get(encoding)


def _decoded(data: bytes) -> tuple[str, str]:
    """The text and its encoding. Refuses a file that is not what its byte-order mark says."""
    # Imported here because a bot that is given no file never needs it, and it takes memory.
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", *_CODE_PAGES])
    if read.detector.sniffed_encoding not in (None, read.original_encoding):
        raise Refusal("The file is cut short or damaged. Save it again.")
    return read.unicode_markup or "", read.original_encoding or ""


def printable(text: str, limit: int = 64) -> str:
    """Someone else's text, cut to length, with nothing in it that a terminal would obey."""
    return visible(text[:limit], gap=" ")
