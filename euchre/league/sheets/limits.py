"""How much a score sheet may hold."""

from euchre.refusal import Refusal

MB = 1024 * 1024
MAX_BYTES = 10 * MB
MAX_ROWS = 200_000
MAX_WORKBOOK_ROWS = 20_000  # a workbook's row takes several times as long to read as a CSV file's
MAX_UNPACKED_BYTES = 50 * MB
MAX_XML_ELEMENTS = 1_200_000
MAX_STYLE_ELEMENTS = 150_000  # Excel allows 65,490 styles, of one or two elements each
MAX_INDEX_ELEMENTS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000
MAX_CELLS_SEARCHED = 200_000
MAX_CELL_LENGTH = 500  # the rest of a cell is not read
MAX_TABS = 100
MAX_PLAYERS = 10_000
MAX_SPELLINGS = 50_000
MAX_NAME_LENGTH = 100
MAX_SCORE = 999
MAX_GAMES_WON = 20
MAX_NIGHTS = 1_000
MAX_TOTALS = 20_000
MAX_ODD_ROWS = 1_000
HEADER_WITHIN = 30


class OverLimit(Refusal):
    """The file as a whole holds too much, so leaving out one row would not help."""


def over_limit(what: str) -> Refusal:
    """The refusal of a file that has more than `what`."""
    return OverLimit(f"The file has more than {what}. Split it, and import each part.")


def overloaded(what: str) -> Refusal:
    """The refusal of a workbook that holds too much, which may still fit as CSV."""
    return OverLimit(f"The workbook has too many {what}. Save each tab as .csv, and import those.")
