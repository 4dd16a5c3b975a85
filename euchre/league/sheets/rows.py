"""What reading the rows under any header takes: tidy cells, carried-down dates, and the dates."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from itertools import pairwise

from euchre.league.sheets import cells
from euchre.league.sheets.dates import fault_of, read_dates
from euchre.league.sheets.headings import Header
from euchre.league.sheets.questions import Answers
from euchre.league.sheets.sheet import Remarks, quoted, rows_named
from euchre.refusal import Refusal
from euchre.user_text import tidy

Row = tuple[int, list[str]]
DateOf = Callable[[list[str]], date | None]

SPELLINGS_KEPT = 30_000
SUMMARY = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|sum|average|avg)(?: points| score)?[.:]?")


class RowReader:
    """Reads one tab. A sheet repeats few spellings many times, so each is worked out once."""

    def __init__(self, header: Header, first_name: int, answers: Answers, year: int) -> None:
        """`first_name` is the place of a row's first name, and `year` is the present one."""
        self.remarks = Remarks()
        self._header, self._first_name = header, first_name
        self._answers, self._year = answers, year
        cache = lru_cache(SPELLINGS_KEPT)
        self._clean = cache(cells.clean)
        self._is_blank = cache(lambda cell: cells.is_blank(self._clean(cell)))
        self._count = cache(lambda cell, what: cells.read_count(self._clean(cell), what))
        self._round = cache(lambda cell: cells.read_round(self._clean(cell)))

    def _without_headers(self, rows: list[Row], used: Iterable[int]) -> list[Row]:
        """The rows, less those that repeat the header."""
        places = self._first_name, *used
        headings = [self._clean(self._header.cells[place]).casefold() for place in places]
        return [
            (row, texts)
            for row, texts in rows
            if self._clean(texts[places[0]]).casefold() != headings[0]
            or [self._clean(texts[place]).casefold() for place in places] != headings
        ]

    def _fill_down(self, rows: list[Row], *places: int | None) -> None:
        """Fill each column that is written only where it changes, as merged cells are saved."""
        for place in (place for place in places if place is not None):
            column = [self._clean(texts[place]) for _, texts in rows]
            if not any(column[:1]) or any(a and a == b for a, b in pairwise(column)):
                continue
            filled = []
            for (_, above), (row, texts) in pairwise(rows):
                if not self._clean(texts[place]):
                    if self._clean(texts[self._first_name]):
                        filled.append(row)
                    texts[place] = above[place]
            if filled:
                heading = quoted(tidy(self._header.cells[place]))
                self.remarks.repairs.append(f"{rows_named(filled)}: {heading} is taken from above.")

    def _is_summary(self, row: int, texts: list[str]) -> bool:
        label = next(filter(None, map(self._clean, texts)), "")
        labels = (label, self._clean(texts[self._first_name]))
        if summary := any(map(SUMMARY.fullmatch, labels)):
            self.remarks.repairs.append(f"Row {row} sums up other rows and is left out.")
        return summary

    def _dates(self, rows: list[Row], place: int | None) -> DateOf:
        """What gives a row's date, or refuses the row if its cell is no date."""
        if place is None:
            return lambda texts: None
        written = (texts[place] for _, texts in rows if not self._is_blank(texts[place]))
        faults = {cell: fault_of(cell) for cell in dict.fromkeys(map(self._clean, written))}
        readable = [cell for cell, fault in faults.items() if not fault]
        dates = self._read_dates(readable, rows, self._header.cells[place])

        def date_in(texts: list[str]) -> date | None:
            if fault := faults.get(cell := self._clean(texts[place])):
                raise Refusal(fault)
            return dates.get(cell)

        return date_in

    def _read_dates(self, spellings: list[str], rows: list[Row], heading: str) -> dict[str, date]:
        # A sheet that has only grown still begins with the same result, and next year's does not.
        opening = ",".join(rows[0][1][: self._first_name + 4]) if rows else ""
        return read_dates(
            spellings, heading, self._answers, self._header.layout, opening, self._year
        )
