"""However a sheet was saved it gives the same games, and what we save reads back."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, datetime
from random import Random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from bot.league.comparing import compare
from bot.league.screens.imports import preview_screen, preview_text
from euchre.league.sheets import (
    MAX_BYTES,
    SheetGame,
    name_key,
    read_sheet,
    write_games,
    write_rows,
)
from euchre.league.sheets.names import tidy
from euchre.refusal import Refusal
from tests.league.leagues import CLUB
from tests.support.shared import ROOT, SHARED, needs_shared

GAMES = [
    ["Date", "Round", "Team 1", "Team 2", "Team 1 Score", "Team 2 Score"],
    ["2025-03-04", "1", "Zoë & Bob", "Cy & O’Neil", "10", "7"],
    ["2025-03-18", "2", "Zoë & Cy", "Bob & O’Neil", "4", "11"],
]


def as_text(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def as_csv(rows, encoding="utf-8", **dialect):
    return as_text(rows, **dialect).encode(encoding)


def as_xlsx(*tabs, hidden=()):
    book = openpyxl.Workbook(write_only=True)
    for number, rows in enumerate(tabs, 1):
        tab = book.create_sheet(f"Week {number}")
        tab.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            tab.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return out.getvalue()


def keys(data):
    return sorted(game.key for game in read_sheet(data).games)


def tournament():
    return (SHARED / "scoresheets" / "tournament.csv").read_bytes()


WAYS = {
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "sep line": lambda rows: b"sep=;\r\n" + as_csv(rows, delimiter=";"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "old Mac lines": lambda rows: as_csv(rows, lineterminator="\r"),
    "UTF-8 mark": lambda rows: as_csv(rows, "utf-8-sig"),
    "UTF-16": lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
    "UTF-16 big-endian": lambda rows: b"\xfe\xff" + as_csv(rows, "utf-16-be"),
    "Windows-1252": lambda rows: as_csv(rows, "cp1252"),
    "title": lambda rows: as_csv([["Euchre, Tuesdays, 2025"], [], *rows], delimiter=";"),
    "empty rows": lambda rows: as_csv([r for row in rows for r in (row, [], [""] * 6)]),
    "margin": lambda rows: as_csv([["", *row, ""] for row in rows]),
    "columns reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "rows shuffled": lambda rows: as_csv([rows[0], *Random(1).sample(rows[1:], len(rows) - 1)]),
    "header twice": lambda rows: as_csv([*rows[:2], rows[0], *rows[2:]]),
    "capitals": lambda rows: as_csv([[cell.upper() for cell in row] for row in rows]),
    "padded": lambda rows: as_csv([[f" {cell}\xa0" for cell in row] for row in rows]),
    "decimals": lambda rows: as_csv([[c + ",0" * c.isdigit() for c in row] for row in rows]),
    "exponents": lambda rows: as_csv([[c + "E+00" * c.isdigit() for c in row] for row in rows]),
    "totals row": lambda rows: as_csv([*rows, ["Total", "", "", "", "14", "18"]]),
    "xlsx": lambda rows: as_xlsx([[int(c) if c.isdigit() else c or None for c in r] for r in rows]),
}


@pytest.mark.parametrize("way", WAYS)
def test_games_are_the_same_however_saved(way):
    assert keys(WAYS[way](GAMES)) == keys(as_csv(GAMES))


@pytest.mark.parametrize("way", WAYS)
def test_only_a_file_that_is_not_unicode_has_an_encoding_assumed(way):
    expected = "Windows-1252" if way == "Windows-1252" else None
    assert read_sheet(WAYS[way](GAMES)).assumed_encoding == expected


async def test_both_previews_say_which_code_page_was_assumed_and_how_to_avoid_it(database):
    sheet = read_sheet("Us;Them;Score\nŁucja & Paweł;Bożena & Michał;10-7".encode("cp1250"))
    found = await compare(database, CLUB, sheet)
    for shown in preview_text(found), preview_screen(found, "t", attach=True).fields[1].value:
        assert re.search("read as Windows.*1252.*save the sheet as “CSV UTF", shown)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_file_of_unusual_names_is_not_taken_for_another_encoding(encoding):
    (game,) = read_sheet("Us,Them,Score\r\nSøren & Þór,José & ★Bob★,10-9".encode(encoding)).games
    assert game.sides == (("Søren", "Þór"), ("José", "★Bob★"))


def test_a_byte_that_windows_1252_lacks_spoils_no_other_name():
    sheet = read_sheet(b"Us,Them,Score,Notes\nJos\xe9 & Zo\xeb,C & D,10-7,\x8d")
    assert (sheet.games[0].sides[0], sheet.assumed_encoding) == (("José", "Zoë"), "Latin-1")


def test_an_empty_file_is_refused_without_a_librarys_warning(caplog):
    for data in b"", b"\xef\xbb\xbf":
        with pytest.raises(Refusal, match="The file is empty"):
            read_sheet(data)
    assert caplog.messages == []


@needs_shared
@pytest.mark.parametrize("way", WAYS)
def test_the_tournament_gives_its_published_totals_however_saved(way):
    data = WAYS[way](list(csv.reader(io.StringIO(tournament().decode()))))
    totals = defaultdict(lambda: dict.fromkeys(("games", "wins", "losses", "ties", "points"), 0))
    for game in read_sheet(data).games:
        for side, ours, theirs in zip(game.sides, game.score, game.score[::-1], strict=True):
            for total in (totals[name.title()] for name in side):
                total["games"] += 1
                total["points"] += ours
                total["ties" if ours == theirs else "wins" if ours > theirs else "losses"] += 1
    assert totals == json.loads((SHARED / "scoresheets" / "tournament.expected.json").read_text())
    assert keys(data) == keys(tournament())


@needs_shared
def test_the_tournaments_slips_are_each_reported():
    sheet = read_sheet(tournament())
    assert [repair.split(",")[0] for repair in sheet.repairs[:5]] == [
        "Row 63: “Holly” is read as “Larch”",
        "Row 96: “Myr” is read as “Myrtle”",
        "Row 97: “Myr” is read as “Myrtle”",
        "Row 129: “Biirch” is read as “Birch”",
        "Row 3: “Aspen ” is read as “Aspen”",
    ]
    assert sheet.doubts == ()
    made = Counter()
    for row in csv.DictReader(io.StringIO(tournament().decode())):
        made[row["Name"].strip()] += int(row["Successful Loners"])
    for game in sheet.games:
        made.subtract(dict(zip(game.sides[0] + game.sides[1], game.loners, strict=True)))
    assert set(made.values()) == {0}


def dates_of(*spellings, heading="Date"):
    rows = [[heading, *GAMES[0][1:]], *([spelling, *GAMES[1][1:]] for spelling in spellings)]
    return [game.played_on for game in read_sheet(as_csv(rows)).games]


@pytest.mark.parametrize(
    "spelling",
    [
        *("2025/3/4", "20250304", "2025-03-04T19:30:00-05:00", "04.03.2025", "4-Mar-25", "45720"),
        *("March 4, 2025", "Tue 4th March 2025 7:30 PM", "Tuesday, Mar. 4, 2025 at 7pm"),
    ],
)
def test_dates_are_read_as_people_spell_them(spelling):
    assert dates_of(spelling) == [date(2025, 3, 4)]


def test_a_date_that_could_be_two_is_settled_by_its_column_or_asked_about():
    assert dates_of("3/4/25", "3/18/25")[0] == date(2025, 3, 4)
    assert dates_of("3/4/25", "18/3/25")[0] == date(2025, 4, 3)
    assert dates_of("3/4/25", heading="Date (DD/MM/YYYY)") == [date(2025, 4, 3)]
    for others in (["2025-03-18"], ["3/18/25", "18/3/25"]):
        with pytest.raises(Refusal, match="Which day is “3/4/25”"):
            dates_of("3/4/25", *others)


@pytest.mark.parametrize("spelling", ["March", "2025-02-30", "soon", "1/2/" + "9" * 50])
def test_what_is_not_a_date_is_refused(spelling):
    with pytest.raises(Refusal, match=r"Row 2: .* is not a date"):
        dates_of(spelling)


def test_a_workbook_is_read_tab_by_tab():
    typed = [GAMES[0], [datetime(2025, 3, 18, 19), 2.0, *GAMES[2][2:]]]
    data = as_xlsx([["Bring snacks"]], GAMES[:2], typed, GAMES, hidden=[4])
    assert keys(data) == keys(as_csv(GAMES))
    assert read_sheet(data).doubts == ("The tab “Week 1” has no header of games and is left out.",)
    with pytest.raises(Refusal, match="Tab “Week 2”: Row 2: one side's score is missing"):
        read_sheet(as_xlsx(GAMES, [GAMES[0], GAMES[1][:-1]]))


def with_worksheet(xml, strings=""):
    """A workbook whose one tab is this XML, with dates from 1904 in cell style 1."""
    book = openpyxl.Workbook()
    book.epoch = CALENDAR_MAC_1904
    book.active.append([date(2025, 1, 1)])
    saved, out = io.BytesIO(), io.BytesIO()
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(out, "w") as new:
        parts = {name: old.read(name) for name in old.namelist()}
        parts["xl/worksheets/sheet1.xml"] = xml
        parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}">{strings}</sst>'
        listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'
        types = parts["[Content_Types].xml"].decode()
        parts["[Content_Types].xml"] = types.replace("</Types>", f"{listed}</Types>")
        for name, content in parts.items():
            new.writestr(name, content)
    return out.getvalue()


def test_a_worksheet_is_read_as_other_programs_write_it():
    headings = "Date", "Us", "Them", "Notes", "Us Score", "Them Score"
    header = "".join(f'<x:c t="s"><x:v>{number}</x:v></x:c>' for number in range(6))
    xml = f"""<x:worksheet xmlns:x="{SHEET_MAIN_NS}"><x:dimension ref="A1"/><x:sheetData>
        <x:row>{header}</x:row>
        <x:row r="7">
          <x:c r="A7" s="1"><x:v>44258</x:v></x:c>
          <x:c t="inlineStr"><x:is>
            <x:r><x:t>An</x:t></x:r><x:r><x:t>n &amp; Bob</x:t></x:r>
            <x:rPh sb="0" eb="1"><x:t>an</x:t></x:rPh>
          </x:is></x:c>
          <x:c t="str"><x:f>Z1</x:f><x:v>Cy/Di</x:v></x:c>
          <x:c r="E7"><x:f>6+4</x:f><x:v>10</x:v></x:c><x:c><x:v>7.0</x:v></x:c>
        </x:row></x:sheetData></x:worksheet>"""
    strings = "".join(f"<si><t>{heading}</t></si>" for heading in headings)
    (game,) = read_sheet(with_worksheet(xml, strings)).games
    sides = ("Ann", "Bob"), ("Cy", "Di")
    assert replace(game, key="") == SheetGame(7, sides, (10, 7), date(2025, 3, 4))


def test_a_worksheet_that_declares_entities_is_refused():
    with pytest.raises(Refusal, match="is damaged"):
        read_sheet(with_worksheet('<!DOCTYPE w [<!ENTITY a "b">]><w>&a;</w>'))


def test_a_score_that_excel_took_for_a_date_is_refused():
    rows = [["Team 1", "Team 2", "Score"], ["A & B", "C & D", datetime(2025, 10, 7)]]
    with pytest.raises(Refusal, match=r"Row 2: .* turn those into dates"):
        read_sheet(as_xlsx(rows))


def test_an_open_quote_cannot_swallow_games():
    text = "Team 1,Team 2,Score,Notes\nA & B,C & D,10-7,{}\nA & C,B & D,10-2,\n"
    assert len(read_sheet(text.format('"close,\nvery"').encode()).games) == 2
    with pytest.raises(Refusal, match="Row 2: a quotation mark is not closed"):
        read_sheet(text.format('"close').encode())


UNREADABLE = {
    "The file is empty": lambda: b"\xef\xbb\xbf \r\n,,\r\n",
    "no games under it": lambda: as_csv(GAMES[:1]),
    "is a header": lambda: b"Dear all,\nsee you on Tuesday",
    "neither CSV nor": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
    "Save it as “CSV UTF-8”": lambda: as_csv(GAMES, "utf-16-le"),
    "cut short": lambda: as_csv(GAMES, "utf-16")[:-1],
    "old .xls": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "is damaged": lambda: as_xlsx(GAMES)[:-200],
    "not an Excel workbook": lambda: zipped("content.xml", "<document/>"),
    "more than 10 MB": lambda: bytes(MAX_BYTES + 1),
    "200,000 rows": lambda: b"Team 1,Team 2,Score\n" + b"A&B,C&D,1-2\n" * 200_001,
    "10,000 players": lambda: as_csv(
        [GAMES[0][2:], *([f"a{n}&b{n}", f"c{n}&d{n}", 1, 2] for n in range(2_501))]
    ),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(UNREADABLE[cause]())


def test_a_damaged_file_is_read_or_refused_but_never_a_fault():
    random = Random(2)
    refused = 0
    for original, times in ((as_csv(GAMES), 300), (as_xlsx(GAMES), 30)):
        for _ in range(times):
            data = bytearray(original)
            for _ in range(2):
                data[random.randrange(len(data))] = random.choice(b'\x00\xff",;\n&-/ 19a')
            try:
                read_sheet(bytes(data))
            except Refusal:
                refused += 1
    assert 0 < refused < 330


def test_openpyxl_is_not_loaded_for_csv():
    script = (
        "import sys; from euchre.league.sheets import read_sheet;"
        "read_sheet(b'Us,Them,Score\\nA&B,C&D,10-2'); sys.exit('openpyxl' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def assert_reads_back(games):
    read = read_sheet(write_games(games)).games
    assert [replace(game, row=0, key="") for game in read] == games


def test_an_export_reads_back_unchanged():
    sides = ("Ann & Co", 'Bob "B", Jr'), ("李雷", "Total")
    assert_reads_back(
        [
            SheetGame(0, sides, (10, 7), date(2025, 3, 4), "1", (1, 0, 0, 2), game_id="007"),
            SheetGame(0, sides, (0, 0)),
            SheetGame(0, sides, (8, 8), None, "Week 2, round 1", (0, 0, 0, 0), game_id="12"),
        ]
    )


@pytest.mark.parametrize(
    "name",
    [*("=1+1", "+x", "@x", "-x", "007", "'Tis", "'=1", "1e5", "TRUE", "May 5", "＝1", "Bye", "?")],
)
def test_a_name_that_a_spreadsheet_would_act_on_stays_text(name):
    games = [SheetGame(0, ((name, "B"), ("C", "D")), (10, 7))]
    assert_reads_back(games)
    assert f",'{name},".encode() in write_games(games)
    assert write_rows(["Name", "Net"], [[name, -3]]) == f"\ufeffName,Net\r\n'{name},-3\r\n".encode()


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.text("aB7 '\"=-,;&/\t\né🂡#?.", max_size=6).map(tidy).filter(name_key),
        min_size=4,
        max_size=4,
        unique_by=name_key,
    )
)
def test_any_names_read_back(names):
    assert_reads_back([SheetGame(0, (tuple(names[:2]), tuple(names[2:])), (10, 7))])


def test_standings_are_refused_with_a_pointer_to_the_games():
    standings = write_rows(["Rank", "Name", "Games", "Wins", "Points"], [[1, "Ann", 6, 5, 66]])
    with pytest.raises(Refusal, match=r"Row 1: these are standings.*Import the games file"):
        read_sheet(standings)
