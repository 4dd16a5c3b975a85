"""Workbooks of one game, padded with whatever a test needs."""

import io
import zipfile
from datetime import date
from functools import cache

import openpyxl
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

TAB, STYLES, STRINGS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"
INDEX = "xl/workbook.xml"
ROWS_END = "</sheetData>"


@cache
def one_game():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Date", "Us", "Them", "Score", "Notes"])
    book.active.append([date(2025, 3, 4), "A & B", "C & D", "10-7"])
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    listed = f'<Override PartName="/{STRINGS}" ContentType="{SHARED_STRINGS}"/></Types>'
    types = parts["[Content_Types].xml"].replace("</Types>", listed)
    return parts | {"[Content_Types].xml": types, STRINGS: f'<sst xmlns="{SHEET_MAIN_NS}"></sst>'}


def padded(*paddings, method=zipfile.ZIP_DEFLATED):
    """A workbook of one game. Each padding is a part, a mark in it, and what goes before that."""
    parts, out = dict(one_game()), io.BytesIO()
    for part, mark, padding in paddings:
        assert mark in parts[part]
        parts[part] = parts[part].replace(mark, padding + mark, 1)
    with zipfile.ZipFile(out, "w", method, compresslevel=1) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return out.getvalue()
