"""The rows in one worksheet's XML, and which of a workbook's styles show dates.

openpyxl's own reader takes over three times as long. python-calamine is faster, but holds a
sheet as a full grid, so that one stray cell far from the rest takes gigabytes.
"""

from collections.abc import Container, Iterable, Sequence
from datetime import datetime

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel

from euchre.league.sheets.limits import MAX_COLUMNS, overloaded
from euchre.league.sheets.text_files import Rows
from euchre.league.sheets.xml_elements import xml_elements

_LAST_SERIAL = 2_900_000
_LONGEST_FORMAT = 255
_MAX_FORMATS = 10_000
_MAX_STYLES = 200_000  # Excel allows 65,490


class Worksheet:
    """Turns one tab's XML into text, given the workbook's strings and which styles are dates."""

    def __init__(
        self, strings: Sequence[str], date_styles: Container[str], epoch: datetime
    ) -> None:
        self._strings = strings
        self._date_styles = date_styles
        self._epoch = epoch

    def rows(self, chunks: Iterable[bytes]) -> Rows:
        """The rows that hold anything. Formulas give the values last saved."""
        row = column = 0
        cells: list[str] = []
        for name, attributes, value in xml_elements(chunks, ("c", "row")):
            if name == "row":
                row = int(attributes.get("r", row + 1))
                if cells:
                    yield row, cells
                column, cells = 0, []
                continue
            letters = attributes.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if value and column <= MAX_COLUMNS and (text := self._shown(value, attributes)):
                cells += [""] * (column - len(cells))
                cells[column - 1] = text

    def _shown(self, value: str, cell: dict[str, str]) -> str:
        kind = cell.get("t", "n")
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        is_date = kind == "n" and cell.get("s") in self._date_styles
        if is_date and 0 <= float(value) <= _LAST_SERIAL:
            return str(from_excel(float(value), self._epoch))
        return value


def date_styles(chunks: Iterable[bytes]) -> set[str]:
    """The numbers of the cell styles that show a date, from the XML of a workbook's styles."""
    formats = dict(BUILTIN_FORMATS)
    used: list[int] = []
    for name, attributes, _ in xml_elements(chunks, ("numFmt", "xf", "cellStyleXfs", "cellXfs")):
        if name == "numFmt":
            formats[int(attributes["numFmtId"])] = attributes["formatCode"][:_LONGEST_FORMAT]
        elif name == "xf":
            used.append(int(attributes.get("numFmtId", 0)))
        elif name == "cellStyleXfs":
            used.clear()
        else:
            break
        if len(formats) > _MAX_FORMATS or len(used) > _MAX_STYLES:
            raise overloaded("cell styles")
    dates = {number for number in set(used) if is_date_format(formats.get(number))}
    return {str(style) for style, number in enumerate(used) if number in dates}
