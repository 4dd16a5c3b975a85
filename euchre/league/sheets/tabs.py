"""Finding each tab's header, and the rows under it."""

import re
import sys
from itertools import islice
from typing import NamedTuple

from euchre.league.sheets.columns import EXAMPLES, Columns, find_columns, hopeless, shortcoming
from euchre.league.sheets.headings import Header, Places
from euchre.league.sheets.limits import (
    HEADER_WITHIN,
    MAX_CELL_LENGTH,
    MAX_CELLS,
    MAX_CELLS_SEARCHED,
    MAX_COLUMNS,
    MAX_ROWS,
    over_limit,
    overloaded,
)
from euchre.league.sheets.questions import Answers, Unanswered
from euchre.league.sheets.rows import Row
from euchre.league.sheets.text_files import Rows, separators, text_of, text_rows
from euchre.league.sheets.totals import TotalsColumns
from euchre.league.sheets.unread import Unread
from euchre.league.sheets.workbooks import is_workbook, workbook_tabs
from euchre.refusal import Refusal
from euchre.user_text import tidy

_RESULT = re.compile(r"[\d\W]*\d[\d\W]*")  # a cell that is no heading


class Tab(NamedTuple):
    """A worksheet or a CSV file that has a header of results, and the rows still to be read."""

    title: str
    header: Header
    columns: Columns | TotalsColumns
    rows: Rows


def tabs_of_results(data: bytes, answers: Answers) -> tuple[list[Tab], list[str]]:
    """The tabs that hold results, and the titles of those that hold something else."""
    workbook = is_workbook(data)
    if workbook:
        candidates = workbook_tabs(data)
    else:
        text = text_of(data)
        candidates = [("", text_rows(text, mark)) for mark in separators(text) or ","]
    tabs, passed_over, tops = [], [], []
    searched = 0
    for title, rows in candidates:
        top = []
        for row, cells in islice(rows, HEADER_WITHIN):
            cells = cells[:MAX_COLUMNS]
            if (searched := searched + len(cells)) > MAX_CELLS_SEARCHED:
                raise overloaded("wide tabs with no header of games")
            if tab := _tab_under(title, row, cells, rows, answers):
                tabs.append(tab)
                break
            top.append((row, cells))
        else:
            if top:
                passed_over.append(title)
                tops.append(top)
        if tabs and not workbook:
            return tabs, []
    if tabs:
        return tabs, passed_over
    raise _without_header(tops, answers) if tops else Refusal("The file is empty.")


def _tab_under(title: str, row: int, cells: list[str], rows: Rows, answers: Answers) -> Tab | None:
    """The tab, if this row is its header."""
    # Answers about columns are tried on every row, but count only for the one that is the header.
    trial = Answers(answers.given, answers.remembered)
    try:
        header = Header(cells, trial if _filled(cells) > 1 else None)
        columns = find_columns(header)
    except Unanswered:
        raise
    except Refusal as cause:
        raise Refusal(f"Row {row}: {cause}") from None
    if columns is None:
        return None
    answers.used |= trial.used
    answers.to_remember |= trial.to_remember
    return Tab(title, header, columns, rows)


def _without_header(tops: list[list[Row]], answers: Answers) -> Refusal:
    """The question or the refusal for a file in which no row is understood as a header."""
    for row, cells in (each for top in tops for each in top):
        if why := hopeless(Header(cells)):
            return Refusal(f"Row {row}: {why}")
    top = max(tops, key=lambda top: sum(_filled(cells) for _, cells in top))
    widest = max(_filled(cells) for _, cells in top)
    at = next(at for at, (_, cells) in enumerate(top) if 3 * _filled(cells) >= 2 * widest)
    (row, cells), below = top[at], [cells for _, cells in top[at + 1 :]]
    header = Header(cells, answers)
    unknown = [place for place in header.unknown() if not _RESULT.fullmatch(cells[place])]
    if widest < 2 or (not any(header.roles.values()) and any(map(_RESULT.fullmatch, cells))):
        return Refusal(
            f"None of the first {HEADER_WITHIN} rows is a header. Add one, such as {EXAMPLES}."
        )
    for place in unknown + list(header["team"]):
        samples = [tidy(texts[place]) for texts in below if "".join(texts[place : place + 1])]
        if samples:
            return Unanswered(header.question(place, samples[:3]))
    return Refusal(f"Row {row}: {shortcoming(header)}")


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def rows_under(tab: Tab, room: int) -> tuple[list[Row], Unread]:
    """The rows under the header, with only the cells that are read, and what the others hold."""
    used = tab.columns.used
    rows, unread = [], Unread(tab.header, used)
    for row, cells in tab.rows:
        unread.look_at(row, cells)
        rows.append((row, _cells_read(cells, used)))
        if len(rows) > room:
            raise over_limit(f"{MAX_ROWS:,} rows")
        if (MAX_ROWS - room + len(rows)) * len(rows[0][1]) > MAX_CELLS:
            raise over_limit(f"{MAX_CELLS:,} cells")
    return rows, unread


def _cells_read(cells: list[str], used: Places) -> list[str]:
    """A row with only the cells that are read, and its first, which may label it a total."""
    kept = [""] * (used[-1] + 1)
    cells = cells + kept[len(cells) :]
    for place in used:
        # One copy of each name and score, rather than one a row.
        kept[place] = sys.intern(cells[place][:MAX_CELL_LENGTH])
    for place in range(len(kept)):
        if cells[place].strip():
            kept[place] = kept[place] or cells[place][:MAX_CELL_LENGTH]
            break
    return kept
