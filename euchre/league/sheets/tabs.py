"""Finding each tab's header, and the rows under it."""

import sys
from itertools import islice
from typing import NamedTuple

from euchre.league.sheets.columns import EXAMPLES, Columns, find_columns, shortcoming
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
from euchre.league.sheets.lines import Row
from euchre.league.sheets.text_files import Rows, separators, text_of, text_rows
from euchre.league.sheets.workbooks import is_workbook, workbook_tabs
from euchre.refusal import Refusal

_GAPS_WATCHED = 10  # columns with a blank heading


class Tab(NamedTuple):
    """A worksheet or a CSV file that has a header of games, and the rows still to be read."""

    title: str
    header: list[str]
    columns: Columns
    rows: Rows


def tabs_of_games(data: bytes) -> tuple[list[Tab], list[str]]:
    """The tabs that hold games, and the titles of those that hold something else."""
    workbook = is_workbook(data)
    if workbook:
        candidates = workbook_tabs(data)
    else:
        text = text_of(data)
        candidates = [("", text_rows(text, mark)) for mark in separators(text) or ","]
    tabs, passed_over, complaints = [], [], []
    searched, likeliest = 0, ""
    for title, rows in candidates:
        top = []
        for row, cells in islice(rows, HEADER_WITHIN):
            header = cells[:MAX_COLUMNS]
            if (searched := searched + len(header)) > MAX_CELLS_SEARCHED:
                raise overloaded("wide tabs with no header of games")
            try:
                columns = find_columns(header)
            except Refusal as cause:
                raise Refusal(f"Row {row}: {cause}") from None
            if columns:
                tabs.append(Tab(title, header, columns, rows))
                break
            top.append((row, header))
        else:
            passed_over += [title] if top else []
            complaints += [f"Row {row}: {why}" for row, cells in top if (why := shortcoming(cells))]
            for row, cells in top:
                if not likeliest and sum(map(bool, cells)) > 2:
                    likeliest = f" In row {row}: {Header(cells).report()}"
        if tabs and not workbook:
            return tabs, []
    if tabs:
        return tabs, passed_over
    if not passed_over:
        raise Refusal("The file is empty.")
    raise Refusal(
        complaints[0]
        if complaints
        else f"None of the first {HEADER_WITHIN} rows is a header. Rename the columns, for example "
        f"to {EXAMPLES}.{likeliest}"
    )


def rows_under(tab: Tab, room: int) -> tuple[list[Row], list[int]]:
    """The rows under the header, and those with something under no heading."""
    width, used = len(tab.header), tab.columns.used
    gaps = [place for place, cell in enumerate(tab.header) if not cell.strip()][:_GAPS_WATCHED]
    rows, unheaded = [], []
    for row, cells in tab.rows:
        if (len(cells) > width and any(map(str.strip, islice(cells, width, None)))) or (
            gaps and any(cells[place].strip() for place in gaps if place < len(cells))
        ):
            unheaded.append(row)
        rows.append((row, cells_read(cells, used)))
        if len(rows) > room:
            raise over_limit(f"{MAX_ROWS:,} rows")
        if (MAX_ROWS - room + len(rows)) * len(rows[0][1]) > MAX_CELLS:
            raise over_limit(f"{MAX_CELLS:,} cells")
    return rows, unheaded


def cells_read(cells: list[str], used: Places) -> list[str]:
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
