"""When two spellings are one player, and when they only look it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from euchre.league.sheets.sheet import quoted
from euchre.look_alikes import look_of
from euchre.user_text import tidy

# Joiners and variation selectors shape emoji and some scripts, so only a key drops them.
_SHAPING = re.compile("[\u200c\u200d\ufe0e\ufe0f]")
_TYPOGRAPHY = str.maketrans("‘’ʼ“”‐‑–—", "'''\"\"----")
_SHORTEST_ALIKE = 3
_LETTERS_COMPARED = 24
_MOST_LISTED = 3


def name_key(name: str) -> str:
    """What two spellings of one player share: all but case, stray spaces and Unicode form."""
    folded = unicodedata.normalize("NFKC", _SHAPING.sub("", tidy(name))).casefold()
    return tidy(folded.translate(_TYPOGRAPHY))


def similar_names(new: Iterable[str], known: Iterable[str]) -> list[str]:
    """A doubt in words for each of the `resemblances`."""
    return [
        f"{quoted(tidy(name))} looks like {' or '.join(quoted(tidy(other)) for other in alike)}. "
        "They are kept apart; if they are one person, spell the name one way."
        for name, alike in resemblances(new, known).items()
    ]


def resemblances(new: Iterable[str], known: Iterable[str]) -> dict[str, list[str]]:
    """For each name in `new` that is not known, a few known or other new ones that it looks like.

    Each name is filed under a few likenesses, so that no two need be compared.
    """
    filed: defaultdict[str, list[str]] = defaultdict(list)
    seen: set[str] = set()
    found = {}
    for is_new, names in ((False, known), (True, new)):
        for name in names:
            if (key := name_key(name)) in seen:
                continue
            seen.add(key)
            alike: dict[str, None] = {}
            for sought, offered in [*_likenesses(key), (f"@{look_of(name)}",) * 2]:
                if is_new:
                    others = (other for other in filed.get(sought, ()) if other != name)
                    alike.update(dict.fromkeys(islice(others, _MOST_LISTED)))
                if name not in filed[offered][-1:]:
                    filed[offered].append(name)
            if alike:
                found[name] = list(islice(alike, _MOST_LISTED))
    return found


def _likenesses(key: str) -> Iterator[tuple[str, str]]:
    """Pairs of what to look under, and what to be filed under for later names to find."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", key) if not unicodedata.combining(c))
    words = re.findall(r"[^\W\d_]+", plain)
    letters = "".join(words)[:_LETTERS_COMPARED]
    if not letters:
        return
    # Guest 1 and Guest 2 are told apart on purpose, so only names with equal numbers are alike.
    number = "".join(re.findall(r"\d", plain))
    whole = f"{number}={letters}"
    yield whole, whole
    reordered = f"{number}~{' '.join(sorted(words))}"
    yield reordered, reordered
    yield f"{number}<{letters}", whole
    for at in range(len(letters)):
        before, after = letters[:at], letters[at + 1 :]
        if at >= _SHORTEST_ALIKE:
            yield f"{number}={before}", f"{number}<{before}"
        if len(letters) > _SHORTEST_ALIKE:
            yield f"{number}={before}{after}", f"{number}<{before}{after}"
            yield (f"{number}?{before}?{after}",) * 2
            yield f"{number}={before}{after[:1]}{letters[at]}{after[1:]}", whole
