"""People's text, made safe to show: it cannot ping, link, format or reorder a message."""

import re
import unicodedata
from functools import lru_cache

from euchre.seats import SEAT_NAMES, SEATS
from storage.model import Table

COMPUTER = "🤖"
_NAME_LENGTH = 20
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:/@]|^[-+]|(?<=\d)\.(?= )")
_JOINERS = "\u200c\u200d"  # part of emoji, and of Persian spelling


def plain(text: str, length: int = _NAME_LENGTH) -> str:
    """One short line without control characters, for places that show no Markdown."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    line = "".join(kept).strip()
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


@lru_cache(maxsize=4096)
def escaped(text: str, length: int = _NAME_LENGTH) -> str:
    """`plain`, for places that do show Markdown."""
    line = _MARKUP.sub(r"\\\g<0>", plain(text, length)).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in line):
        return f"\u2068{line}\u2069"  # isolated, or it would turn the score beside it round
    return line


def seat_names(table: Table) -> tuple[str, ...]:
    """A distinct plain name for each seat."""
    holders = map(table.holder, SEATS)
    return _seat_names(tuple(holder.name if holder else None for holder in holders))


def escaped_seat_names(table: Table) -> tuple[str, ...]:
    return tuple(escaped(name, 2 * _NAME_LENGTH) for name in seat_names(table))


@lru_cache(maxsize=1024)
def _seat_names(people: tuple[str | None, ...]) -> tuple[str, ...]:
    names = [
        # Only a computer carries its mark.
        f"{COMPUTER} {place}" if name is None else plain(name.replace(COMPUTER, "")) or place
        for name, place in zip(people, SEAT_NAMES, strict=True)
    ]
    return tuple(
        f"{name} ({place})" if names.count(name) > 1 else name
        for name, place in zip(names, SEAT_NAMES, strict=True)
    )
