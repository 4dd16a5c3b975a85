"""A file of players' names, one to a line."""

import csv
import re
from collections.abc import Iterator

from euchre.league.sheets.cells import clean, unguarded
from euchre.league.sheets.limits import MAX_NAME_LENGTH
from euchre.league.sheets.names import name_key
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal
from euchre.saved_text import NotText, decode

MAX_NAME_LIST_BYTES = 100_000

_HEADING = re.compile(r"(?i)(?:(?:player|full)[ _]?)?names?:?|players?:?")


def read_names(data: bytes) -> list[str]:
    """The names in order: the file's only column, or the one headed `Name` or `Player`."""
    names: dict[str, str] = {}
    column, other_columns = None, False
    for line, cells in _rows(data):
        headed = [place for place, cell in cells.items() if _HEADING.fullmatch(cell)]
        if headed and (names or column is not None):
            raise Refusal(f"Line {line} is a heading. Remove whatever is above it.")
        if len(headed) == 1:
            column, other_columns = headed[0], len(cells) > 1
            continue
        if len(cells) > 1 and not other_columns:
            raise Refusal(
                f"Line {line} has more than one column. Give one column the heading “Name”, "
                "and put a name that has a comma in quotation marks."
            )
        name = cells.get(min(cells) if column is None else column)
        if name is None:
            raise Refusal(f"Line {line} has no name.")
        if len(name) > MAX_NAME_LENGTH:
            raise Refusal(f"Line {line}: a name takes at most {MAX_NAME_LENGTH} characters.")
        if name_key(name) in names:
            raise Refusal(f"Line {line}: {quoted(name)} is there twice. Add an initial to one.")
        names[name_key(name)] = name
    if not names:
        raise Refusal("The file has no names.")
    return list(names.values())


def _rows(data: bytes) -> Iterator[tuple[int, dict[int, str]]]:
    """Each line's number and its filled cells by column, without blank lines and `#` comments."""
    if len(data) > MAX_NAME_LIST_BYTES:
        raise Refusal(f"A file of names takes at most {MAX_NAME_LIST_BYTES:,} bytes.")
    try:
        text = decode(data)
    except NotText:
        raise Refusal(
            "The file of names is not text. Save it as .txt or .csv, one name a line."
        ) from None
    separator = max(",;\t", key=text.count)
    reader = csv.reader(text.splitlines(keepends=True), delimiter=separator, strict=True)
    try:
        for row in reader:
            cells = {at: name for at, cell in enumerate(row) if (name := unguarded(clean(cell)))}
            if cells and not row[0].startswith(("# ", "sep=")):
                yield reader.line_num, cells
    except csv.Error:
        raise Refusal(f"A quotation mark is out of place by line {reader.line_num}.") from None
