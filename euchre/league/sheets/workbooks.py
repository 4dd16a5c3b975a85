"""The rows of each tab of an Excel workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from euchre.league.sheets.limits import (
    HEADER_WITHIN,
    MAX_ROWS,
    MAX_TABS,
    MAX_UNPACKED_BYTES,
    MB,
    over_limit,
)
from euchre.league.sheets.text_files import Rows
from euchre.refusal import Refusal

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_VALUE = re.compile(rb"[^>]</(?:\w+:)?[vt]>")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_tabs(data: bytes) -> list[tuple[str, Rows]]:
    """The title and rows of each visible tab."""
    if data.startswith(_OLD_EXCEL):
        raise Refusal(
            "The file is an old .xls workbook, or has a password. "
            "Save it as .xlsx or .csv, without one."
        )
    with _refusing_damage():
        _check_size(zipfile.ZipFile(io.BytesIO(data)))
        return list(_tabs(data))


def _tabs(data: bytes) -> Iterator[tuple[str, Rows]]:
    # Imported here because most runs of the bot never need openpyxl, and it takes memory.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import Stylesheet
    from openpyxl.xml.constants import ARC_STYLE
    from openpyxl.xml.functions import fromstring

    from euchre.league.sheets.worksheets import Worksheet

    book = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    date_styles: set[str] = set()
    if ARC_STYLE in book.valid_files:
        # The published types describe neither of these as openpyxl has them.
        tree: Any = fromstring(book.archive.read(ARC_STYLE))
        styles: Any = Stylesheet.from_tree(tree)
        date_styles.update(map(str, styles.date_formats))
    if len(book.parser.sheets) > MAX_TABS:
        raise over_limit(f"{MAX_TABS} tabs")
    for tab, part in book.parser.find_sheets():
        if tab.state == "visible":
            worksheet = Worksheet(book.shared_strings, date_styles, book.wb.epoch)
            yield tab.name, _undamaged(worksheet.rows(_chunks(book.archive, part.target)))


def _undamaged(rows: Rows) -> Rows:
    with _refusing_damage():
        yield from rows


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        # A damaged file surfaces from zipfile, zlib and openpyxl as errors of every type.
        raise Refusal(
            "The file is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv."
        ) from error


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a large workbook at a glance, since parsing it takes many times longer."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise over_limit(f"{MAX_UNPACKED_BYTES // MB} MB once unpacked")
    rows = 0
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            # A row split between chunks may be missed, but the reader counts exactly.
            ended = (row for chunk in _chunks(archive, name) for row in _ROW_END.split(chunk)[:-1])
            rows += max(0, sum(1 for row in ended if _VALUE.search(row)) - HEADER_WITHIN)
            if rows > MAX_ROWS:
                raise over_limit(f"{MAX_ROWS:,} rows")


def _chunks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(name) as part:
        while chunk := part.read(MB):
            yield chunk
