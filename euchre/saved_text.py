"""The text of a file, however an editor or a spreadsheet saved it."""

import codecs
import re

from euchre.refusal import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, marked UTF-32 or Windows-1252. Refuses UTF-16 or 32 that is damaged."""
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        if wide:
            raise Refusal("The file is cut short or damaged. Save it again.") from None
        text = "".join(map(_decode_line, data.splitlines(keepends=True)))
    # Joined files carry a byte-order mark in the middle, and DOS editors end with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x00\x1a")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2], data[1:400:2]
    if abs(even.count(0) - odd.count(0)) > len(odd) / 2:
        return "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le"
    return None


def _decode_line(line: bytes) -> str:
    # Line by line, because lines added in another program may be in another encoding.
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def printable(text: str, limit: int = 64) -> str:
    """Someone else's text, cut to length, with nothing in it that a terminal would obey."""
    joiners = "\u200c\u200d"  # unprintable alone, but part of emoji and of some scripts
    shown = "".join(each if each.isprintable() or each in joiners else " " for each in text[:limit])
    return re.sub(" +", " ", shown).strip()
