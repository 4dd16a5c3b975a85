"""The rows of a text file, whatever its encoding and separator."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from euchre.league.sheets.limits import HEADER_WITHIN
from euchre.refusal import Refusal
from euchre.saved_text import NotText, decode

Rows = Iterator[tuple[int, list[str]]]
"""The rows that hold anything, numbered as a spreadsheet numbers them."""

_SEPARATORS = ",;\t|"


def text_of(data: bytes) -> str:
    """Refuses a file that is not text."""
    try:
        return decode(data)
    except NotText:
        raise Refusal(
            "The file is neither CSV nor an Excel workbook. Save it as “CSV UTF-8” or .xlsx."
        ) from None


def separators(text: str) -> list[str]:
    """The separators that the top of the file holds, commonest first."""
    top = "".join(islice(filter(str.strip, io.StringIO(text[:200_000], None)), HEADER_WITHIN))
    return sorted((mark for mark in _SEPARATORS if mark in top), key=top.count, reverse=True)


def text_rows(text: str, separator: str) -> Rows:
    """The rows of CSV text."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    row = lines = width = 0
    try:
        for row, cells in enumerate(reader, 1):
            spans_lines, lines = reader.line_num > lines + 1, reader.line_num
            if spans_lines and width > 3 and _holds_a_row(cells, separator, width):
                raise _open_quote(row)
            if "".join(cells).strip():
                width = len(cells)
                yield row, cells
    except csv.Error:
        raise _open_quote(row + 1) from None


def _holds_a_row(cells: list[str], separator: str, width: int) -> bool:
    later_lines = (line for cell in cells for line in cell.splitlines()[1:])
    return any(line.count(separator) >= width - 1 for line in later_lines)


def _open_quote(row: int) -> Refusal:
    return Refusal(f"Row {row}: a quotation mark is not closed, or a cell is far too long.")
