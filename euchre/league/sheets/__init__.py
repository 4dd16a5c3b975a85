"""Score sheets: reading the spreadsheets that organisers keep, and writing our own."""

from euchre.league.sheets.limits import MAX_BYTES
from euchre.league.sheets.names import name_key, similar_names
from euchre.league.sheets.reading import read_sheet
from euchre.league.sheets.sheet import Known, Sheet, SheetGame
from euchre.league.sheets.writing import write_games, write_rows

__all__ = [
    "MAX_BYTES",
    "Known",
    "Sheet",
    "SheetGame",
    "name_key",
    "read_sheet",
    "similar_names",
    "write_games",
    "write_rows",
]
