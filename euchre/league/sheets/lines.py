"""From the rows under a header to lines that each say who played, when, and for what score."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from euchre.league.sheets import cells
from euchre.league.sheets.columns import Columns, Places
from euchre.league.sheets.dates import read_dates
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import Remarks, When, quoted, rows_named
from euchre.refusal import Refusal
from euchre.user_text import tidy

Row = tuple[int, list[str]]

_SPELLINGS_KEPT = 30_000
_SUMMARY = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|sum|average|avg)(?: points| score)?[.:]?")


class Line(NamedTuple):
    """One row's account of a game. Names are keys, the row's own side first; "" is a blank."""

    row: int
    when: When
    names: tuple[str, ...]
    scores: tuple[int | None, ...]
    loners: tuple[int | None, ...]
    hands_total: int | None
    table: str | None
    winner: str
    game_id: str | None


def _when(played_on: date | None, week: str | None, round: str | None) -> When:
    # Without dates, only the week tells one night's first round from another's.
    if week:
        week = week.casefold().removeprefix("week").strip()
        round = f"Week {week}, round {round}" if round else f"Week {week}"
    return When(played_on, round)


class LineReader:
    """Reads one tab. A sheet repeats few spellings many times, so each is worked out once."""

    def __init__(self, header: Sequence[str], columns: Columns, roster: Roster) -> None:
        self.remarks = Remarks()
        self._header = header
        self._columns = columns
        self._roster = roster
        cache = lru_cache(_SPELLINGS_KEPT)
        self._clean = cache(cells.clean)
        self._is_bye = cache(lambda cell: cells.is_bye(self._clean(cell)))
        self._is_blank = cache(lambda cell: cells.is_blank(self._clean(cell)))
        self._count = cache(lambda cell, what: cells.read_count(self._clean(cell), what))
        self._round = cache(lambda cell: cells.read_round(self._clean(cell)))
        self._when = cache(_when)

    def lines(self, rows: list[Row]) -> Iterator[Line]:
        """The rows that tell of games; the others go into the remarks."""
        columns = self._columns
        headings = [self._clean(cell).casefold() for cell in self._header]
        first = columns.sides[0][0]
        rows = [
            (row, texts)
            for row, texts in rows
            if self._clean(texts[first]).casefold() != headings[first]
            or [self._clean(cell).casefold() for cell in texts] != headings
        ]
        # In our own export a blank means unknown, never “as above”.
        if columns.game_id is None:
            for place in (columns.date, columns.week, columns.round, columns.table):
                if place is not None:
                    self._fill_down(rows, place)
        rows = [(row, texts) for row, texts in rows if self._tells_of_a_game(row, texts)]
        dates = self._dates(rows)
        for row, texts in rows:
            try:
                yield self._line(row, texts, dates)
            except Refusal as cause:
                raise Refusal(f"Row {row}: {cause}") from None

    def _fill_down(self, rows: list[Row], place: int) -> None:
        """Fill a column that is written only where it changes, as merged cells are saved."""
        column = [self._clean(texts[place]) for _, texts in rows]
        if not any(column[:1]) or any(
            above and above == below for above, below in pairwise(column)
        ):
            return
        filled = []
        for (_, above), (row, texts) in pairwise(rows):
            if not self._clean(texts[place]):
                if self._clean(texts[self._columns.sides[0][0]]):
                    filled.append(row)
                texts[place] = above[place]
        if filled:
            heading = quoted(tidy(self._header[place]))
            self.remarks.repairs.append(f"{rows_named(filled)}: {heading} is taken from above.")

    def _tells_of_a_game(self, row: int, texts: list[str]) -> bool:
        columns = self._columns
        seats = columns.sides[0] + columns.sides[1]
        names = [texts[place] for place in seats if not self._is_blank(texts[place])]
        scores = [texts[place] for place in columns.scores or columns.hands]
        table = [] if columns.table is None else [texts[columns.table]]
        if any(map(self._is_bye, names + scores + table)) or (
            len(seats) < 4 and any(map(self._pair_has_bye, names))
        ):
            self.remarks.byes += 1
            return False
        if len(names) > 1 or (names and table and not self._is_blank(table[0])):
            return not (len(names) < len(seats) and self._is_summary(row, texts))
        if self._is_summary(row, texts):
            return False
        in_a_round = columns.round is not None and not self._is_blank(texts[columns.round])
        if columns.by_player and names and in_a_round:
            self.remarks.byes += 1
            self.remarks.repairs.append(f"Row {row}: one player alone is read as a bye.")
        elif names or not all(map(self._is_blank, scores)):
            self.remarks.doubts.append(f"Row {row} names no game and is left out.")
        return False

    def _pair_has_bye(self, cell: str) -> bool:
        return "bye" in cell.casefold() and any(map(self._is_bye, re.split("[&/+]| and ", cell)))

    def _is_summary(self, row: int, texts: list[str]) -> bool:
        label = next(filter(None, map(self._clean, texts)), "")
        labels = (label, self._clean(texts[self._columns.sides[0][0]]))
        if summary := any(map(_SUMMARY.fullmatch, labels)):
            self.remarks.repairs.append(f"Row {row} sums up other rows and is left out.")
        return summary

    def _dates(self, rows: list[Row]) -> Callable[[list[str]], date | None]:
        if (place := self._columns.date) is None:
            return lambda texts: None
        first_rows: dict[str, int] = {}
        for row, texts in rows:
            if not self._is_blank(texts[place]):
                first_rows.setdefault(self._clean(texts[place]), row)
        dates = read_dates(first_rows, self._header[place])
        return lambda texts: dates.get(self._clean(texts[place]))

    def _line(self, row: int, texts: list[str], dates: Callable[[list[str]], date | None]) -> Line:
        columns = self._columns

        def cell(place: int | None) -> str:
            return "" if place is None else texts[place]

        def pair(places: Places, split: Callable[[str], tuple[str, str]]) -> Sequence[str]:
            if len(places) == 1:
                return split(self._clean(texts[places[0]]))
            return [texts[place] for place in places]

        if columns.by_player:
            own: Sequence[str] = [texts[place] for place in columns.sides[0]]
            scores: Sequence[str] = [texts[place] for place in columns.scores]
        else:
            own = pair(columns.sides[0], cells.split_partners)
            scores = pair(columns.scores, cells.split_scores)
        names = (*own, *pair(columns.sides[1], cells.split_partners))
        game_id = cells.clean(cell(columns.game_id)) if columns.game_id is not None else ""
        return Line(
            row,
            self._when(
                dates(texts), self._round(cell(columns.week)), self._round(cell(columns.round))
            ),
            tuple([self._roster.enter(name, row) for name in names]),
            tuple([self._count(score, "score") for score in scores]),
            tuple([self._count(texts[place], "number of loners") for place in columns.loners]),
            self._hands_total(texts) if columns.hands else None,
            self._round(cell(columns.table)),
            self._clean(cell(columns.winner)),
            cells.unguarded(game_id) or None,
        )

    def _hands_total(self, texts: list[str]) -> int | None:
        try:
            points = [self._count(texts[place], "hand's score") for place in self._columns.hands]
        except Refusal:
            # Beside a total the hands are only a check, so a scribble there stops nothing.
            if self._columns.scores:
                return None
            raise
        return None if set(points) == {None} else sum(filter(None, points))
