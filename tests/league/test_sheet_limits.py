"""A small file cannot unpack into more than there is time and memory for."""

import sys
import zipfile
from datetime import date
from itertools import product

import pytest
from openpyxl.xml.constants import REL_NS

from euchre.league.sheets import read_sheet
from euchre.league.sheets.limits import (
    MAX_INDEX_ELEMENTS,
    MAX_STYLE_ELEMENTS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_ROWS,
    MAX_XML_ELEMENTS,
)
from euchre.league.sheets.workbooks import workbook_tabs
from euchre.refusal import Refusal
from tests.league.workbooks import INDEX, ROWS_END, STRINGS, STYLES, TAB, padded
from tests.support.command_line import run_euchre

ROW = "<row><c><v>1</v></c></row>"
SAME_TAB_AGAIN = f'<sheet name="again" sheetId="2" xmlns:r="{REL_NS}" r:id="rId1"/>'


@pytest.mark.parametrize(
    "padding",
    [
        (TAB, ROWS_END, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        (STYLES, "</cellXfs>", '<xf numFmtId="0"/>' * 5_000),
        (TAB, "</worksheet>", '<extLst><ext uri="unknown"/></extLst>'),
        (STYLES, "</cellStyleXfs>", '<xf numFmtId="0"/>' * 3),
        (TAB, f"</row>{ROWS_END}", f'<c t="str"><v>{"a" * 32_767}</v></c>'),
    ],
    ids=["one far cell", "many styles", "an extension", "named styles", "the longest note"],
)
def test_what_spreadsheets_leave_in_a_workbook_is_passed_over(padding, recwarn):
    (game,) = read_sheet(padded(padding)).games
    assert (game.played_on, game.score) == (date(2025, 3, 4), (10, 7))
    assert not recwarn.list


TOO_MUCH = {
    "50 MB once unpacked": lambda: padded((STRINGS, "</sst>", " " * MAX_UNPACKED_BYTES)),
    "filled or formatted cells": lambda: padded((TAB, ROWS_END, "<c/>" * MAX_XML_ELEMENTS)),
    "rows .more than 20,000": lambda: padded((TAB, ROWS_END, ROW * 50_000)),
    "100 tabs": lambda: padded((INDEX, "</sheets>", SAME_TAB_AGAIN * 100)),
    "wide tabs": lambda: padded(
        (INDEX, "</sheets>", SAME_TAB_AGAIN * 99),
        (TAB, '<row r="1"', '<row><c r="SF1"><v>1</v></c></row>' * 5),
    ),
    "cell styles": lambda: padded((STYLES, "</cellXfs>", "<xf/>" * MAX_STYLE_ELEMENTS)),
    "named ranges": lambda: padded((INDEX, "</sheets>", "<definedName/>" * MAX_INDEX_ELEMENTS)),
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


def test_a_workbook_holds_its_limit_of_rows_under_the_header_and_no_more():
    def rows_read(added):
        [(_, rows)] = workbook_tabs(padded((TAB, ROWS_END, ROW * added)))
        return len(list(rows))

    assert rows_read(MAX_WORKBOOK_ROWS - 1) == 1 + MAX_WORKBOOK_ROWS
    with pytest.raises(Refusal, match="too many rows"):
        rows_read(MAX_WORKBOOK_ROWS)


def test_a_row_past_excels_last_is_not_counted_up_to():
    with pytest.raises(Refusal, match="is damaged"):
        read_sheet(padded((TAB, ROWS_END, '<row r="99999999999"/>')))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the memory limit")
async def test_the_command_line_reads_a_workbook_within_the_memory_limit(tmp_path):
    one_endless_row = TAB, f"</row>{ROWS_END}", '<c r="E2" s="0"/>' * (MAX_XML_ELEMENTS - 1_000)
    (tmp_path / "games.xlsx").write_bytes(padded(one_endless_row))
    status, _, err = await run_euchre(tmp_path, "league", "import", "games.xlsx", "--server", 1)
    assert status == 1 and "too much time or memory" in err and "Traceback" not in err


def test_a_compression_that_cannot_be_unpacked_in_pieces_is_refused():
    with pytest.raises(Refusal, match="is damaged"):
        read_sheet(padded(method=zipfile.ZIP_BZIP2))


def test_columns_that_are_not_read_do_not_count_as_cells():
    rows = b"Us,Them,Score" + b",Notes" * 497 + b"\n" + b"A&B,C&D,10-2\n" * 10_001
    assert len(read_sheet(rows).games) == 10_001
