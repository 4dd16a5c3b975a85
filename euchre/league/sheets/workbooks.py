"""The rows of each tab of an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from euchre.league.sheets.limits import (
    HEADER_WITHIN,
    MAX_CELLS,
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
_LAST_EXCEL_ROW = 1_048_576
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_VALUE = re.compile(rb"[^>]</(?:\w+:)?[vt]>")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_tabs(data: bytes) -> list[tuple[str, Rows]]:
    """The title and rows of each visible tab. Formulas give the values last saved."""
    if data.startswith(_OLD_EXCEL):
        raise Refusal(
            "The file is an old .xls workbook, or has a password. "
            "Save it as .xlsx or .csv, without one."
        )
    with _refusing_damage():
        _check_size(data)
        # Imported here because most runs of the bot never need it, and it takes memory.
        import openpyxl

        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
        tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        if len(tabs) > MAX_TABS:
            raise over_limit(f"{MAX_TABS} tabs")
        for tab in tabs:
            # Some programs record a wrong extent, which would hide rows.
            tab.reset_dimensions()
        return [(tab.title, _rows(tab.iter_rows(values_only=True))) for tab in tabs]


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


def _check_size(data: bytes) -> None:
    """Refuse a large workbook from its XML alone, since parsing it takes many times longer."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise over_limit(f"{MAX_UNPACKED_BYTES // MB} MB once unpacked")
        rows = 0
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                with archive.open(name) as part:
                    chunks = iter(lambda: part.read(MB), b"")
                    rows += max(0, _filled_rows(chunks) - HEADER_WITHIN)
                if rows > MAX_ROWS:
                    raise over_limit(f"{MAX_ROWS:,} rows")


def _filled_rows(chunks: Iterable[bytes]) -> int:
    # Leaving out each chunk's unfinished row may undercount, which the reader makes up for.
    return sum(bool(_VALUE.search(row)) for chunk in chunks for row in _ROW_END.split(chunk)[:-1])


def _rows(values: Iterable[tuple[object, ...]]) -> Rows:
    seen = 0
    with _refusing_damage():
        for row, cells in enumerate(values, 1):
            seen += len(cells)
            if seen > MAX_CELLS or row > _LAST_EXCEL_ROW:
                raise over_limit(f"{MAX_CELLS:,} cells")
            texts = ["" if cell is None else str(cell) for cell in cells]
            if "".join(texts).strip():
                yield row, texts
