"""The rows in one worksheet's XML.

openpyxl builds objects for every cell, which makes a sheet at the row limit several times slower
to read than taking the text straight from the parser.
"""

from collections.abc import Container, Iterable, Sequence
from datetime import datetime
from xml.parsers import expat

from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel

from euchre.league.sheets.limits import MAX_COLUMNS
from euchre.league.sheets.text_files import Rows

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main "
_ROW, _CELL, _VALUE, _TEXT, _PHONETIC = (_MAIN + tag for tag in ("row", "c", "v", "t", "rPh"))
_LAST_SERIAL = 2_900_000


class Worksheet:
    """Turns one tab's XML into text, given the workbook's strings and which styles are dates."""

    def __init__(
        self, strings: Sequence[str], date_styles: Container[str], epoch: datetime
    ) -> None:
        self._strings = strings
        self._date_styles = date_styles
        self._epoch = epoch
        self._finished: list[tuple[int, list[str]]] = []
        self._row = self._column = 0
        self._cells: list[str] = []
        self._cell: dict[str, str] = {}
        self._pieces: list[str] = []
        self._phonetic = False
        self._parser = expat.ParserCreate(namespace_separator=" ")
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = _forbid_entities

    def rows(self, chunks: Iterable[bytes]) -> Rows:
        """The rows that hold anything. Formulas give the values last saved."""
        for chunk in chunks:
            self._parser.Parse(chunk, False)
            yield from self._finished
            self._finished.clear()
        self._parser.Parse(b"", True)
        yield from self._finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == _CELL:
            self._cell = attributes
            self._phonetic = False
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = column_index_from_string(letters) if letters else self._column + 1
        elif tag == _VALUE or (tag == _TEXT and not self._phonetic):
            self._parser.CharacterDataHandler = self._pieces.append
        elif tag == _ROW:
            self._row = int(attributes.get("r", self._row + 1))
            self._column = 0
            self._cells = []
        elif tag == _PHONETIC:
            self._phonetic = True

    def _end(self, tag: str) -> None:
        self._parser.CharacterDataHandler = None
        if tag == _CELL and self._pieces:
            if self._column <= MAX_COLUMNS:
                self._cells += [""] * (self._column - len(self._cells))
                self._cells[self._column - 1] = self._shown("".join(self._pieces))
            self._pieces.clear()
        elif tag == _ROW and "".join(self._cells).strip():
            self._finished.append((self._row, self._cells))

    def _shown(self, value: str) -> str:
        kind = self._cell.get("t", "n")
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        is_date = kind == "n" and self._cell.get("s") in self._date_styles
        if is_date and 0 <= float(value) <= _LAST_SERIAL:
            return str(from_excel(float(value), self._epoch))
        return value


def _forbid_entities(*declaration: object) -> None:
    raise ValueError("a worksheet has no document type, whose entities could expand without end")
