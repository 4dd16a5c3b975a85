"""People's text, made safe to show: it cannot ping, link, format or reorder a message."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.tables.model import TableFacts
from euchre.look_alikes import look_of, told_apart
from euchre.seats import SEAT_NAMES, SEATS
from euchre.user_text import appearance, short_name, visible

COMPUTER = "🤖"
_NAME_LENGTH = 20
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:/@]|^[-+]|(?<=\d)\.(?= )")


def display_name(shown: str, username: str) -> str:
    """What to call a member: the name that Discord shows, or their username if that is blank."""
    inked = any(not unicodedata.category(char).startswith("M") for char in appearance(shown))
    return visible(shown) if inked else username


def plain(text: str, length: int = _NAME_LENGTH) -> str:
    """One short line, cut at the middle, for places that show no Markdown."""
    return short_name(visible(text), length)


def in_title(text: str, length: int) -> str:
    """`plain`, for an embed's title or footer, which would show an escape's backslash."""
    return _isolated(plain(text, length))


@lru_cache(maxsize=4096)
def escaped(text: str, length: int = _NAME_LENGTH) -> str:
    """`plain`, for places that do show Markdown."""
    return _isolated(_MARKUP.sub(r"\\\g<0>", plain(text, length)).replace("@", "@\u200b"))


def _isolated(line: str) -> str:
    """Right-to-left text is isolated, or it would turn round the score beside it."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in line):
        return f"\u2068{line}\u2069"
    return line


def escaped_names(names: Sequence[str], length: int = _NAME_LENGTH) -> list[str]:
    """The names of people who are listed together, told apart and cut short."""
    distinct = told_apart(dict(enumerate(names)))
    whole = [distinct[place] for place in range(len(names))]
    return [escaped(short_name(name, length, whole), length) for name in whole]


def seat_names(table: TableFacts) -> tuple[str, ...]:
    """A distinct plain name for each seat, or for the person for whom it is held."""
    names = {each.seat: each.person.name for each in table.held}
    names |= {seat: holder.name for seat in SEATS if (holder := table.holder(seat))}
    return _seat_names(tuple(map(names.get, SEATS)))


def escaped_seat_names(table: TableFacts) -> tuple[str, ...]:
    return tuple(escaped(name, 2 * _NAME_LENGTH) for name in seat_names(table))


@lru_cache(maxsize=1024)
def _seat_names(people: tuple[str | None, ...]) -> tuple[str, ...]:
    whole = [
        # Only a computer carries its mark.
        f"{COMPUTER} {place}" if name is None else display_name(name.replace(COMPUTER, ""), place)
        for name, place in zip(people, SEAT_NAMES, strict=True)
    ]
    names = [short_name(name, _NAME_LENGTH, whole) for name in whole]
    looks = [look_of(name) for name in names]
    return tuple(
        f"{name} ({place})" if looks.count(look) > 1 else name
        for name, look, place in zip(names, looks, SEAT_NAMES, strict=True)
    )
