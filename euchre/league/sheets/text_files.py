"""The rows of a text file, whatever its encoding and separator."""

import codecs
import csv
import io
from collections.abc import Iterator
from itertools import islice

from euchre.league.sheets.limits import HEADER_WITHIN
from euchre.refusal import Refusal

Rows = Iterator[tuple[int, list[str]]]
"""The rows that hold anything, numbered as a spreadsheet numbers them."""

_SEPARATORS = ",;\t|"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    even, odd = data[0:400:2], data[1:400:2]
    if encoding is None and abs(even.count(0) - odd.count(0)) > len(odd) / 2:
        encoding = "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise Refusal("The file is cut short or damaged. Save it again as CSV.") from None
        text = "".join(map(_decode_line, data.splitlines(keepends=True)))
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if text.count("\x00") > 1 + len(text) // 1000:
        raise Refusal("The file is neither CSV nor an Excel workbook. Save it as .csv or .xlsx.")
    return text


def _decode_line(line: bytes) -> str:
    # Line by line, because rows added in another program may be in another encoding.
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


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
