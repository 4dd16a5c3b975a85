"""People's text, made safe to show: it cannot ping, link, format or reorder a message."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from euchre.look_alikes import told_apart
from euchre.user_text import appearance, short_name, visible

NAME_LENGTH = 20
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:/@]|^[-+]|(?<=\d)\.(?= )")


def display_name(shown: str, username: str) -> str:
    """What to call a member: the name that Discord shows, or their username if that is blank."""
    inked = any(not unicodedata.category(char).startswith("M") for char in appearance(shown))
    return visible(shown) if inked else username


def plain(text: str, length: int = NAME_LENGTH) -> str:
    """A name as one short line, cut at the middle, for places that show no Markdown."""
    return short_name(visible(text), length)


def in_title(text: str, length: int) -> str:
    """A name for an embed's title or footer, which would show an escape's backslash."""
    return _isolated(plain(text, length))


@lru_cache(maxsize=4096)
def escaped(text: str, length: int = NAME_LENGTH) -> str:
    """A name with its markup escaped, for places that show Markdown."""
    return _isolated(_MARKUP.sub(r"\\\g<0>", plain(text, length)).replace("@", "@\u200b"))


def _isolated(line: str) -> str:
    """Isolate right-to-left text, which would otherwise turn round the score beside it."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in line):
        return f"\u2068{line}\u2069"
    return line


def escaped_names(names: Sequence[str], length: int = NAME_LENGTH) -> list[str]:
    """The names of people who are listed together, told apart and cut short."""
    distinct = told_apart(dict(enumerate(names)))
    whole = [distinct[place] for place in range(len(names))]
    return [escaped(short_name(name, length, whole), length) for name in whole]
