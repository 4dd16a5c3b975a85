"""The text of a file, however an editor saved it."""

import json
import re


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, marked or not, and failing those Windows-1252."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    # Joined files carry a byte-order mark in the middle, and DOS editors end with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a")


def printable(text: str, limit: int = 64) -> str:
    """Someone else's text, cut to length, with nothing in it that a terminal would obey."""
    joiners = "\u200c\u200d"  # unprintable alone, but part of emoji and of some scripts
    shown = "".join(each if each.isprintable() or each in joiners else " " for each in text[:limit])
    return re.sub(" +", " ", shown).strip()
