"""Users' text, made fit to store and to show: on one line, visible, and short enough."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import zip_longest

import regex

_CONTROLS = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"  # all but those that part words
# League players are stored under keys made without these, so the set must not change.
_STRAY = re.compile(f"[{_CONTROLS}\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Letters and symbols that are drawn as a gap: Hangul fillers, empty Braille and a null notehead.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
# These have no ink, but shape emoji and some scripts: joiners, variation selectors and flag tags.
_SHAPING = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]"
)
_SHORTEST_WITH_TWO_ENDS = 6
_WORD_START = re.compile(r"(?<![^\W_])[^\W_]")


def tidy(text: str) -> str:
    """The text as it is stored: one line in Unicode's usual form, without stray marks or spaces."""
    return unicodedata.normalize("NFC", " ".join(_STRAY.sub("", text).split()))


def visible(text: str, gap: str = "") -> str:
    """The text as it is shown: tidied, with `gap` for each character that cannot be seen."""
    return tidy("".join(" " if c in _BLANKS else gap if _unseen(c) else c for c in text))


def _unseen(character: str) -> bool:
    control = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return control and not (character.isspace() or _SHAPING.match(character))


def appearance(text: str) -> str:
    """What two texts share if only invisible characters part them. It is empty for a blank one."""
    return visible(_SHAPING.sub("", text))


def shortened(text: str, limit: int) -> str:
    """The text, or its beginning and an ellipsis."""
    if len(text) <= limit:
        return text
    end = max((start for start in _character_starts(text[:limit]) if start), default=limit - 1)
    return text[:end].rstrip() + "…"


def short_name(name: str, limit: int, among: Iterable[str] = ()) -> str:
    """A name cut to length at the middle, since a clan's tag may be at either end.

    If another of `among` would come out the same, it is shown from the word where they differ.
    """
    if len(name) <= limit:
        return name
    short = _both_ends(name, limit)
    alike = (other for other in among if other[:2] == name[:2] and other != name)
    rivals = [other for other in alike if _both_ends(other, limit) == short]
    if not rivals:
        return short
    shared = min(_shared_length(name, rival) for rival in rivals)
    words = (word.start() for word in _WORD_START.finditer(name, 2, shared + 1))
    start = max((start for start in words if start > shared - limit // 3), default=shared)
    return short_name(f"…{name[start:]}", limit, [f"…{rival[start:]}" for rival in rivals])


def _both_ends(name: str, limit: int) -> str:
    """The beginning of a name, and as many of its last words as fit in half the room."""
    if len(name) <= limit or limit < _SHORTEST_WITH_TWO_ENDS:
        return shortened(name, limit)
    beginning, cut_before, end = name[1:-1].partition("…")
    if cut_before and len(end) < limit - 2:  # so that it is not cut in a second place
        return shortened(f"{name[0]}{beginning}…", limit - len(end) - 1) + end + name[-1]
    half = len(name) - limit // 2
    word = _WORD_START.search(name, half)
    later = (start for start in _character_starts(name) if start > half)
    start = word.start() if word else next(later, len(name))
    start -= name[start - 1] in "(["  # a bracket stays with what it opens
    return shortened(name, limit - len(name[start:])) + name[start:]


def _character_starts(text: str) -> Iterator[int]:
    """Where the text can be cut without parting an accent from its letter, or halving a flag."""
    return (cluster.start() for cluster in regex.finditer(r"\X", text))


def _shared_length(first: str, second: str) -> int:
    """How many characters two different texts begin with alike."""
    return next(place for place, (a, b) in enumerate(zip_longest(first, second)) if a != b)
