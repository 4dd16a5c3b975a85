"""The rows of each tab of an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from euchre.league.sheets.limits import (
    HEADER_WITHIN,
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_INDEX_ELEMENTS,
    MAX_STYLE_ELEMENTS,
    MAX_TABS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_ROWS,
    MAX_XML_ELEMENTS,
    MB,
    over_limit,
    overloaded,
)
from euchre.league.sheets.text_files import Rows
from euchre.refusal import Refusal

_CHUNK_BYTES = 64 * 1024
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_EXCELS_LAST_ROW = 2**20
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_VALUE = re.compile(rb"[^>]</(?:\w+:)?[vt]>")
_TOO_MANY_ROWS = f"rows (more than {MAX_WORKBOOK_ROWS:,})"
# openpyxl keeps an object for every element of these parts, so they have lower limits.
_LOADED_WHOLE = {
    "xl/styles.xml": (MAX_STYLE_ELEMENTS, "cell styles"),
    "xl/workbook.xml": (MAX_INDEX_ELEMENTS, "tabs or named ranges"),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_tabs(data: bytes) -> list[tuple[str, Rows]]:
    """The title and rows of each visible tab. Formulas give the values last saved."""
    if data.startswith(_OLD_EXCEL):
        raise Refusal(
            "The file is an old .xls workbook, or has a password. "
            "Save it as .xlsx or .csv, without one."
        )
    # Imported here because most runs of the bot never need openpyxl, and it takes memory.
    import openpyxl

    # It warns of features that it would lose on saving, and we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _refusing_damage():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive)
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
    if len(book.sheetnames) > MAX_TABS:
        raise over_limit(f"{MAX_TABS} tabs")
    tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
    room = count(MAX_WORKBOOK_ROWS + len(tabs), -1)  # a header a tab is not counted
    return [(tab.title, _rows(tab, room)) for tab in tabs]


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a large workbook from a quick count, since parsing it takes many times longer."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise overloaded(
            f"cells or pictures (more than {MAX_UNPACKED_BYTES // MB} MB once unpacked)"
        )
    elements = rows = 0
    for part in parts:
        # zipfile unpacks the other methods without limit, and spreadsheets do not use them.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(part.filename)
        before = elements
        with archive.open(part) as unpacked:
            while chunk := unpacked.read(_CHUNK_BYTES):
                elements += chunk.count(b"<") - chunk.count(b"</")
                # A row split between chunks may be missed, but `_rows` counts exactly.
                rows += sum(1 for row in _ROW_END.split(chunk)[:-1] if _VALUE.search(row))
                if rows > MAX_WORKBOOK_ROWS + HEADER_WITHIN * MAX_TABS:
                    raise overloaded(_TOO_MANY_ROWS)
                if elements > MAX_XML_ELEMENTS:
                    raise overloaded("filled or formatted cells")
        most, what = _LOADED_WHOLE.get(part.filename, (MAX_XML_ELEMENTS, ""))
        if elements - before > most:
            raise overloaded(what)


def _rows(tab: Any, room: Iterator[int]) -> Rows:
    """A tab's rows that hold anything. `room` counts down the rows left to the whole workbook."""
    tab.reset_dimensions()  # some programs state a size that would cut the tab short
    with _refusing_damage():
        for row, values in enumerate(tab.iter_rows(values_only=True), 1):
            if row > _EXCELS_LAST_ROW:
                raise ValueError(row)
            if values and (cells := _texts(values[:MAX_COLUMNS])):
                if next(room) <= 0:
                    raise overloaded(_TOO_MANY_ROWS)
                yield row, cells


def _texts(values: Iterable[object]) -> list[str]:
    """A row's values as text, up to its last filled cell."""
    cells = ["" if value is None else _text(value) for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(value: object) -> str:
    text = str(value).upper() if isinstance(value, bool) else str(value)[:MAX_CELL_LENGTH]
    return "" if text.isspace() else text


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        # A damaged file surfaces from zipfile, zlib and openpyxl as errors of every type.
        raise Refusal(
            "The file is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv."
        ) from error
