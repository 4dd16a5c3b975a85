"""The cells that are not read as results, and the question of whether they could change one."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from euchre.league.sheets import cells
from euchre.league.sheets.headings import IGNORE, Header, Places
from euchre.league.sheets.limits import MAX_ODD_ROWS
from euchre.league.sheets.questions import Unanswered
from euchre.league.sheets.sheet import Remarks, quoted
from euchre.refusal import Refusal
from euchre.user_text import shortened, tidy

_SAMPLES = 3
_HARMLESS = ("aside", "week", "game", "table", "timestamp", "standing", "loners", "game_id")
_NOT_PLAYED = re.compile(
    r"(?i)\b(?:forfeit\w*|fft?|w/o(?=\W*$)|walk ?over|no[ -]?show\w*|default\w*|cancel\w*"
    r"|postpon\w*|resched\w*|abandon\w*|void\w*|(?:snow|rain)(?:ed)?[ -]?(?:out|off|day)"
    r"|not played|unplayed|(?:did|does) ?n[o'’]t (?:play|count|show))\b"
)
_OF_A_RESULT = re.compile(
    r"(?i)\b(?:won|lost|sub(?:bed|s|stitut\w+)?|played for|instead|revers\w+)\b"
)


class Unread:
    """What the rows hold outside the columns that are read."""

    def __init__(self, header: Header, used: Places) -> None:
        self._header = header
        self._places = sorted(set(range(len(header.cells))) - set(used))
        self._samples: defaultdict[int, list[str]] = defaultdict(list)
        self.not_played: dict[int, str] = {}  # by row, the note that says so
        self._telling: list[tuple[int, str]] = []

    def look_at(self, row: int, texts: Sequence[str]) -> None:
        """Take note of one row, as the file has it."""
        filled = [p for p in self._places[: bisect_left(self._places, len(texts))] if texts[p]]
        for note in (texts[place] for place in filled if len(texts[place]) > 1):
            if _NOT_PLAYED.search(note):
                self.not_played[row] = quoted(tidy(note))
            elif _OF_A_RESULT.search(note) and len(self._telling) < MAX_ODD_ROWS:
                self._telling.append((row, quoted(tidy(note))))
        for place in filled:
            wanted = len(self._samples.get(place, ())) < _SAMPLES
            if wanted and not cells.is_blank(text := tidy(texts[place])):
                self._samples[place].append(shortened(text, 40))

    def settle(self, remarks: Remarks, *, confirmed: bool, harmless: Places = ()) -> None:
        """List the columns that are not read, or ask about the first that could change a result.

        Nothing is asked if the reading is `confirmed` by the sheet's own totals or mirrored rows.
        """
        header = self._header
        safe = {*harmless, *(place for role in _HARMLESS for place in header[role])}
        safe |= {place for place, meaning in header.answered.items() if meaning == IGNORE}
        for place, samples in sorted(self._samples.items()):
            if place in safe or _counts_rows(header.cells[place], samples):
                continue
            if place in header.answered:
                raise Refusal(
                    f"The other columns leave no use for {header.named([place])} as that. "
                    "Give another answer, or change the sheet."
                )
            if not confirmed:
                raise Unanswered(header.question(place, samples))
        remarks.unread_columns += map(header.title, sorted(self._samples))
        remarks.doubts += (
            f"Row {row}: the note {note} is not acted on."
            for row, note in self._telling
            if not confirmed
        )


def _counts_rows(heading: str, samples: list[str]) -> bool:
    """Whether a column with no heading only numbers the rows."""
    return (
        not re.search(r"\w", heading)
        and samples[0] in ("0", "1")
        and all(sample.isdecimal() for sample in samples)
        and (len(samples) > 1 or bool(heading.strip()))
        and all(int(above) + 1 == int(below) for above, below in pairwise(samples))
    )
