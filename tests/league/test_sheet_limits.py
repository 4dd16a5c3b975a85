"""A small file cannot unpack into more than there is time and memory for."""

import io
import zipfile
from datetime import date
from functools import cache
from itertools import product

import openpyxl
import pytest
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS

from euchre.league.sheets import read_sheet
from euchre.refusal import Refusal

TAB, STYLES, STRINGS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"
INDEX = "xl/workbook.xml"
ROWS_END = "</sheetData>"
SAME_TAB_AGAIN = f'<sheet name="again" sheetId="2" xmlns:r="{REL_NS}" r:id="rId1"/>'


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
    return parts | {"[Content_Types].xml": types, STRINGS: "<sst></sst>"}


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


def in_many_tabs(mark, padding):
    return padded((INDEX, "</sheets>", SAME_TAB_AGAIN * 99), (TAB, mark, padding))


@pytest.mark.parametrize(
    "padding",
    [
        (TAB, ROWS_END, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        (STYLES, "</cellXfs>", '<xf numFmtId="0"/>' * 65_000),
        (STYLES, "</cellStyleXfs>", '<xf numFmtId="0"/>' * 3),
        (TAB, f"</row>{ROWS_END}", f'<c t="str"><v>{"a" * 32_767}</v></c>'),
    ],
    ids=["one far cell", "all the styles that Excel allows", "named styles", "the longest note"],
)
def test_what_spreadsheets_leave_in_a_workbook_is_passed_over(padding):
    (game,) = read_sheet(padded(padding)).games
    assert (game.played_on, game.score) == (date(2025, 3, 4), (10, 7))


TOO_MUCH = {
    "100 MB once unpacked": lambda: in_many_tabs(ROWS_END, " " * 1_100_000),
    "filled or formatted cells": lambda: in_many_tabs(ROWS_END, "<c/>" * 51_000),
    "200,000 rows": lambda: in_many_tabs(ROWS_END, "<row><c><v>1</v></c></row>" * 2_100),
    "wide tabs": lambda: in_many_tabs('<row r="1"', '<row><c r="SF1"><v>1</v></c></row>' * 5),
    "cell styles": lambda: padded(
        (
            STYLES,
            "</numFmts>",
            "".join(f'<numFmt numFmtId="{n}" formatCode=""/>' for n in range(10_001)),
        )
    ),
    "named ranges": lambda: padded((INDEX, "</sheets>", " " * 600_000)),
    "50 MB of text": lambda: padded(
        (STRINGS, "</sst>", f"<si><t>{'🎉' * 1000}</t></si>"),
        (TAB, ROWS_END, ("<row>" + '<c t="s"><v>0</v></c>' * 500 + "</row>") * 60),
    ),
    "50,000 spellings": lambda: (
        "A1,A2,B1,B2,Score\n"
        + "".join(
            ",".join(seat + "".join(letters) for seat in "wxyz") + ",1-2\n"
            for letters in product(*["aA"] * 14)
        )
    ).encode(),
    "5,000,000 cells": lambda: b"," * 497 + b"Us,Them,Score\n" + b"x\n" * 10_001,
}


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_a_file_that_holds_too_much_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(TOO_MUCH[cause]())


@pytest.mark.parametrize(
    ("part", "mark"), [(TAB, ROWS_END), (STYLES, "</fonts>"), (STRINGS, "</sst>")]
)
@pytest.mark.parametrize(
    "xml",
    [
        "<a>" * 50_000 + "</a>" * 50_000,
        "".join(f"<a{number}/>" for number in range(20_000)),
        f"<!--{'a' * 700_000}-->",
        f"<t>{'a' * 700_000}</t>",
    ],
    ids=["deep", "countless names", "endless comment", "endless text"],
)
def test_xml_that_no_spreadsheet_writes_is_refused(part, mark, xml):
    with pytest.raises(Refusal, match="is damaged"):
        read_sheet(padded((part, mark, xml)))


def test_a_compression_that_cannot_be_unpacked_in_pieces_is_refused():
    with pytest.raises(Refusal, match="is damaged"):
        read_sheet(padded(method=zipfile.ZIP_BZIP2))


def test_columns_that_are_not_read_do_not_count_as_cells():
    rows = b"Us,Them,Score" + b",Notes" * 497 + b"\n" + b"A&B,C&D,1-2\n" * 10_001
    assert len(read_sheet(rows).games) == 10_001
