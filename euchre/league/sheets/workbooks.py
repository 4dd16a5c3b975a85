"""The rows of each tab of an Excel workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from euchre.league.sheets.limits import (
    HEADER_WITHIN,
    MAX_INDEX_BYTES,
    MAX_ROWS,
    MAX_SHARED_STRINGS,
    MAX_TABS,
    MAX_TEXT_BYTES,
    MAX_UNPACKED_BYTES,
    MAX_XML_ELEMENTS,
    MB,
    over_limit,
    overloaded,
)
from euchre.league.sheets.text_files import Rows
from euchre.league.sheets.xml_elements import xml_elements
from euchre.refusal import Refusal

_CHUNK_BYTES = 64 * 1024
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
        return list(_tabs(data))


class _Archive(zipfile.ZipFile):
    """A workbook's parts, which refuse to unpack into more than there is time and memory for."""

    _text_bytes = 0

    def chunks(self, name: str) -> Iterator[bytes]:
        # zipfile unpacks the other methods without limit, and spreadsheets do not use them.
        if self.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(name)
        with self.open(name) as part:
            while chunk := part.read(_CHUNK_BYTES):
                yield chunk

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        """A part that lists tabs or other parts, which openpyxl reads whole and slowly."""
        if self.getinfo(name).file_size > MAX_INDEX_BYTES:
            raise overloaded("named ranges, links or other parts")
        return b"".join(self.chunks(name))

    def check_size(self, names: list[str]) -> None:
        """Refuse a large workbook at a glance, since parsing it takes many times longer."""
        if sum(self.getinfo(name).file_size for name in names) > MAX_UNPACKED_BYTES:
            raise over_limit(f"{MAX_UNPACKED_BYTES // MB} MB once unpacked")
        elements = 0
        rows = -HEADER_WITHIN * len(names)
        for chunk in chain.from_iterable(map(self.chunks, names)):
            elements += chunk.count(b"<") - chunk.count(b"</")
            if elements > MAX_XML_ELEMENTS:
                raise overloaded("filled or formatted cells")
            # A row split between chunks may be missed, but the reader counts exactly.
            rows += sum(1 for row in _ROW_END.split(chunk)[:-1] if _VALUE.search(row))
            if rows > MAX_ROWS:
                raise over_limit(f"{MAX_ROWS:,} rows")

    def count_text(self, texts: list[str]) -> None:
        """Count a row or a shared string towards the limit, at the most that it could take."""
        for text in filter(None, texts):
            self._text_bytes += len(text) * (1 if text.isascii() else 4)
        if self._text_bytes > MAX_TEXT_BYTES:
            raise over_limit(f"{MAX_TEXT_BYTES // MB} MB of text")


def _tabs(data: bytes) -> Iterator[tuple[str, Rows]]:
    # Imported here because most runs of the bot never need openpyxl, and it takes memory.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS

    from euchre.league.sheets.worksheets import Worksheet, date_styles

    book = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    book.archive = archive = _Archive(io.BytesIO(data))
    book.read_manifest()
    book.read_workbook()
    if len(book.parser.sheets) > MAX_TABS:
        raise over_limit(f"{MAX_TABS} tabs")
    tabs = [
        (tab.name, part.target) for tab, part in book.parser.find_sheets() if tab.state == "visible"
    ]
    listed = book.package.find(SHARED_STRINGS)  # type: ignore[no-untyped-call]
    strings = [listed.PartName[1:]] if listed else []
    styles = [ARC_STYLE] if ARC_STYLE in book.valid_files else []
    archive.check_size([*strings, *styles, *(part for _, part in tabs)])
    worksheet = Worksheet(
        [text for part in strings for text in _shared_strings(archive, part)],
        {style for part in styles for style in date_styles(archive.chunks(part))},
        book.wb.epoch,
    )
    for title, part in tabs:
        yield title, _checked(worksheet.rows(archive.chunks(part)), archive)


def _shared_strings(archive: _Archive, part: str) -> Iterator[str]:
    for number, (_, _, text) in enumerate(xml_elements(archive.chunks(part), ("si",))):
        if number >= MAX_SHARED_STRINGS:
            raise over_limit(f"{MAX_SHARED_STRINGS:,} different texts")
        archive.count_text([text])
        yield text.replace("x005F_", "")


def _checked(rows: Rows, archive: _Archive) -> Rows:
    with _refusing_damage():
        for row, cells in rows:
            archive.count_text(cells)
            yield row, cells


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
