"""Nights from a sheet that has each player's points and no games."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from euchre.league.sheets import cells
from euchre.league.sheets.dates import fault_of
from euchre.league.sheets.headings import Header, Places
from euchre.league.sheets.limits import MAX_NIGHTS, MAX_TOTALS, over_limit
from euchre.league.sheets.questions import Answers, Choice, Question
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.rows import Row, RowReader
from euchre.league.sheets.sheet import (
    UNNAMED_KEY,
    SheetNight,
    SheetTotal,
    quoted,
    rows_named,
    week_named,
)
from euchre.refusal import Refusal

_ABSENT = re.compile(r"(?i)x|a|abs(?:ent|\.)?|away|out|dnp")
_ERROR = re.compile(r"#[A-Z/0]+[!?]")
_NUMBER = re.compile(r"'?#?\d{1,2}(?:\.0)?")
STANDINGS = (
    "these are standings, which are worked out from results and cannot be imported. "
    "Import the games file, or each night's totals, instead."
)


@dataclass(frozen=True, slots=True)
class TotalsColumns:
    """Where things stand in a row of one player's points."""

    name: int
    total: int | None
    nights: Places = ()  # in a grid
    games: Places = ()  # on a tally card
    numbered: Places = ()  # which may be either
    loners: int | None = None
    date: int | None = None
    week: int | None = None
    round: int | None = None

    @property
    def used(self) -> Places:
        """Every place that is read, in order."""
        single = self.name, self.total, self.loners, self.date, self.week, self.round
        places = *single, *self.nights, *self.games, *self.numbered
        return tuple(sorted(place for place in places if place is not None))


def find_totals(header: Header) -> TotalsColumns | None:
    """The columns, if this is the header of a grid of nights, of tally cards or of totals."""
    if header["partner"] or header["opponent"] or header["numbered"]:
        return None
    written = {
        place: text
        for place, cell in enumerate(header.cells)
        if place not in header.answered and re.search(r"\d", text := cells.clean(cell[:80]))
    }
    numbered = tuple(place for place, text in written.items() if _NUMBER.fullmatch(text))
    dated = (place for place, text in written.items() if not fault_of(text))
    nights = tuple(sorted({*header["night_score"], *dated} - {*numbered}))
    games = () if nights else header["game_score"] + header["round_score"]
    numbered = () if nights or games else numbered
    parts = nights + games + numbered
    name = header.only("name")
    # A grid's corner is often left blank, but a row of scores after a blank is no header.
    headed = not numbered or [written[place] for place in numbered[:3]] == ["1", "2", "3"]
    if name is None and headed and len(parts) > 1 and min(parts):
        name = None if header.cells[min(parts) - 1].strip() else min(parts) - 1
    if name is None:
        return None
    if nights:
        return TotalsColumns(name, header.only("total"), nights)
    total = header.only("total", "score") if parts else header.only("score", "total")
    day = header.only("date", "timestamp")
    week = header.only("week") if day is None else None
    unclaimed = header["standing"] and day is None and week is None
    if not parts and (total is None or unclaimed):
        return None
    round = None if parts else header.only("round", "game")
    return TotalsColumns(name, total, (), games, numbered, header.only("loners"), day, week, round)


class _Night(NamedTuple):
    played_on: date | None
    name: str | None
    column: int = 0  # which parts two nights of one date in a grid


class TotalsReader(RowReader):
    """Reads a tab of totals. Names are given by key."""

    def __init__(
        self, header: Header, columns: TotalsColumns, roster: Roster, answers: Answers, year: int
    ) -> None:
        super().__init__(header, columns.name, answers, year)
        self._columns, self._roster = self._settled(columns), roster
        self._sums: Counter[bool] = Counter()  # how many of the sheet's own totals are right

    @property
    def confirmed(self) -> bool:
        """Whether the sheet's own totals show that its columns were read rightly."""
        return bool(self._sums[True] and not self._sums[False])

    def _settled(self, columns: TotalsColumns) -> TotalsColumns:
        if columns.numbered:
            text = f"What are the columns {self._header.named(columns.numbered[:3])}?"
            choices = Choice("nights", "A night each"), Choice("games", "The games of one night")
            question = Question("numbers", text, choices, f"numbers {self._header.layout}")
            if self._answers.to(question) == "games":
                return replace(columns, games=columns.numbered)
            return TotalsColumns(columns.name, columns.total, columns.numbered)
        if {columns.date, columns.week, columns.round} == {None} and not (
            columns.nights or columns.games
        ):
            choices = Choice("night", "One night's"), Choice("season", "Several nights' together")
            text = "The sheet has one total a player, and no date. Whose totals are these?"
            question = Question("totals", text, choices, f"totals {self._header.layout}")
            if self._answers.to(question) == "season":
                raise Refusal(f"Then {STANDINGS}")
        return columns

    def nights(self, rows: list[Row], title: str) -> list[SheetNight]:
        """The tab's nights. Its `title` names a night that the rows do not."""
        columns = self._columns
        rows = self._without_headers(rows, columns.used)
        self._fill_down(rows, columns.date, columns.week, columns.round)
        rows = [(row, texts) for row, texts in rows if self._is_a_players(row, texts)]
        date_of, headed = self._dates(rows, columns.date), self._nights_headed(rows)
        untold = self._titled(title, rows) if columns.date is None else _Night(None, None)
        nights: dict[_Night, dict[str, SheetTotal]] = {night: {} for night in headed.values()}
        seen: dict[tuple[object, ...], int] = {}
        for row, texts in rows:
            try:
                key = self._roster.enter(texts[columns.name], row)
                if key == UNNAMED_KEY:
                    self.remarks.repairs.append(f"Row {row} is an unnamed guest's and is left out.")
                    continue
                week, round = (self._label(texts, p) for p in (columns.week, columns.round))
                night = _Night(date_of(texts), week and week_named(week))
                night = night if any(night) else untold
                found = list(self._totals(row, key, texts, headed, night))
                if found and (first := seen.setdefault((night, round, key), row)) != row:
                    raise Refusal(
                        f"{quoted(self._roster.name(key))} already has row {first}. "
                        "If they are two people, add an initial to tell them apart."
                    )
            except Refusal as cause:
                self.remarks.leave_out(cause, f"Row {row}: ")
                continue
            for night, total in found:
                totals = nights.setdefault(night, {})
                totals[key] = _added(totals[key], total) if key in totals else total
            if len(nights) > MAX_NIGHTS:
                raise over_limit(f"{MAX_NIGHTS:,} nights")
            if len(seen) * max(len(headed), 1) > MAX_TOTALS:
                raise over_limit(f"{MAX_TOTALS:,} totals")
        return [
            SheetNight(night.played_on, night.name, tuple(totals.values()))
            for night, totals in nights.items()
            if totals
        ]

    def _label(self, texts: list[str], place: int | None) -> str | None:
        return None if place is None else self._round(texts[place])

    def _is_a_players(self, row: int, texts: list[str]) -> bool:
        if self._is_summary(row, texts):
            return False
        if not (named := not self._is_blank(texts[self._columns.name])):
            self.remarks.doubts.append(f"Row {row} names no player and is left out.")
        return named

    def _nights_headed(self, rows: list[Row]) -> dict[int, _Night]:
        """The night of each column of a grid."""
        headings = {place: self._clean(self._header.cells[place]) for place in self._columns.nights}
        dates = self._read_dates([h for h in headings.values() if not fault_of(h)], rows, "")
        nights = {}
        for place, heading in headings.items():
            number = re.search(r"\d+", f"{heading} {self._header.labels[place]}")
            word = "Night" if heading.casefold().startswith("night") else "Week"
            name = f"{word} {int(number[0])}" if number else heading
            nights[place] = _Night(dates.get(heading), None if heading in dates else name, place)
        return nights

    def _titled(self, title: str, rows: list[Row]) -> _Night:
        """The night that a tab's title gives, as a date or as a week."""
        if self._columns.nights or not title:
            return _Night(None, None)
        if not fault_of(title):
            return _Night(self._read_dates([title], rows, "")[title], None)
        week = re.fullmatch(r"(?i)(?:week|wk|night)\W*(\d{1,3})", title)
        return _Night(None, week and week_named(str(int(week[1]))))

    def _totals(
        self, row: int, key: str, texts: list[str], headed: dict[int, _Night], night: _Night
    ) -> Iterator[tuple[_Night, SheetTotal]]:
        columns = self._columns
        parts = {place: self._points(texts[place]) for place in columns.nights or columns.games}
        added = sum(filter(None, parts.values()))
        written = "" if columns.total is None else self._clean(texts[columns.total])
        if headed:
            if written.isdecimal():
                self._check_sum(row, added, int(written), "Each night's own figure is used.")
            # A formula gives 0 for a night that was missed, and nobody who plays scores that.
            yield from ((headed[p], SheetTotal(row, key, n)) for p, n in parts.items() if n)
            return
        total = self._points(written)
        if added and total is not None:
            self._check_sum(row, added, total, "The total is used.")
        loners = None
        if columns.loners is not None:
            loners = self._count(texts[columns.loners], "number of loners")
        if total or added or (total == 0 and columns.round is not None):
            yield night, SheetTotal(row, key, added if total is None else total, loners)
        else:
            self.remarks.repairs.append(f"Row {row} has no points, and is read as an absence.")

    def _points(self, cell: str) -> int | None:
        text = self._clean(cell)
        if _ERROR.fullmatch(text):
            raise Refusal(f"{quoted(text)} is a formula's error, where there should be points.")
        return None if _ABSENT.fullmatch(text) or cells.is_bye(text) else self._count(cell, "score")

    def _check_sum(self, row: int, added: int, written: int, outcome: str) -> None:
        self._sums[added == written] += 1
        if added != written:
            self.remarks.doubts.append(
                f"{rows_named([row])}: the points add up to {added}, not {written}. {outcome}"
            )


def _added(total: SheetTotal, more: SheetTotal) -> SheetTotal:
    loners = total.loners if more.loners is None else (total.loners or 0) + more.loners
    return total._replace(points=total.points + more.points, loners=loners)
