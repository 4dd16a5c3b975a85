"""Names that a reader would take for each other, and numbers that tell them apart."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

from disarm import normalize_confusables, skeleton_key

from euchre.user_text import appearance, visible

Key = TypeVar("Key", int, str)


@lru_cache(maxsize=4096)
def look_of(name: str) -> str:
    """What look-alike names share, such as `Ann`, `ann` and one that begins with a Cyrillic A.

    It rests on Unicode's list of confusable characters. It is for comparing, never for storing.
    """
    # Letter by letter with the accents taken off, since the list has few accented letters.
    letters = unicodedata.normalize("NFD", appearance(name))
    return skeleton_key("".join(map(normalize_confusables, letters)))


def told_apart(names: Mapping[Key, str]) -> Mapping[Key, str]:
    """Each name as it is shown, with `#2` or later if it looks like another.

    The plainest spelling goes without a number. The order in which they are given does not matter.
    """
    return _told_apart(tuple(names.items()))


@lru_cache(maxsize=32)
def _told_apart(names: tuple[tuple[Any, str], ...]) -> Mapping[Any, str]:
    shown, claimed = {}, set()
    taken = {look_of(name) for _, name in names}
    for key, name in sorted(names, key=lambda item: (len(item[1]), item[1], item[0])):
        written = visible(name) if look_of(name) else "Player"
        if look_of(written) in claimed:
            numbered = (f"{written} #{number}" for number in count(2))
            written = next(each for each in numbered if look_of(each) not in taken)
        shown[key] = written
        claimed.add(look_of(written))
        taken.add(look_of(written))
    return shown
