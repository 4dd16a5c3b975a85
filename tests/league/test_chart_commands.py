"""`euchre league pairings` with names and files, and `euchre league fixtures`."""

import csv
import json
from pathlib import Path

import pytest

from bot.cli.main import main
from euchre.league.name_list import read_names
from euchre.league.sheets import read_sheet
from euchre.refusal import Refusal
from tests.support.looking import opened

NAMES = ["Ann", "=1+1", "山田", "@Bob", "Zoë O'Neil"]


@pytest.fixture
def euchre(tmp_path, monkeypatch, capsys):
    """Runs a command beside a file of names, and returns its exit status and what it printed."""
    monkeypatch.chdir(tmp_path)
    Path("names.txt").write_text("\n".join(NAMES), "utf-8")

    def run(command):
        return main(["league", *command.split()]), "".join(capsys.readouterr())

    return run


def test_fixtures_count_teams_from_one_in_print_and_from_zero_in_json(euchre):
    assert json.loads(euchre("fixtures --teams 3 --json")[1]) == [
        {"matches": [[1, 2]], "byes": [0]},
        {"matches": [[2, 0]], "byes": [1]},
        {"matches": [[0, 1]], "byes": [2]},
    ]
    assert euchre("fixtures --teams 3")[1].startswith("Round 1\n  Team 2 v Team 3\n  Bye: Team 1\n")


def test_names_take_the_place_of_numbers(euchre):
    [first] = json.loads(euchre("pairings --players 5 --rounds 1 --json")[1])
    a, b, c, d, bye = (NAMES[player] for player in first["tables"][0] + first["byes"])
    expected = f"Round 1\n  Table 1: {a} & {c} v {b} & {d}\n  Sitting out: {bye}\n"
    assert euchre("pairings --names names.txt --rounds 1") == (0, expected)


def test_the_csv_keeps_names_as_text_and_imports_once_scores_are_filled_in(euchre):
    printed = euchre("pairings --players 5 --names names.txt --rounds 5 --out Chart.CSV")[1]
    text = Path("Chart.CSV").read_text("utf-8-sig")
    assert not any(cell.startswith(("=", "@")) for r in csv.reader(text.split("\n")) for cell in r)
    filled = (line if "Bye" in line else line.replace(",,", ",10,4") for line in text.split("\n"))
    sheet = read_sheet("\n".join(filled).encode())
    assert (len(sheet.games), sheet.byes) == (5, 5)
    assert all(" v ".join(map(" & ".join, game.sides)) in printed for game in sheet.games)


def test_the_chart_is_written_as_a_picture(euchre):
    assert euchre("pairings --names names.txt --rounds 2 --out chart.png")[0] == 0
    assert opened(Path("chart.png").read_bytes()).format == "PNG"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fixtures --teams 65", "2 to 64 teams"),
        ("pairings --players 8 --rounds 1 --names names.txt", "5 names, but --players is 8"),
        ("pairings --rounds 1 --names missing.txt", "Cannot read missing.txt"),
        ("pairings --rounds 1 --names names.txt --out ./names.txt", "would overwrite"),
        ("pairings --players 8 --rounds 1 --out chart.pdf", ".csv or .png"),
        ("pairings --players 8 --rounds 1 --out no/chart.csv", "Cannot write"),
    ],
)
def test_a_refusal_is_one_line(euchre, command, cause):
    status, said = euchre(command)
    assert (status, said.count("\n")) == (1, 1)
    assert cause in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_from_a_spreadsheet_reads_like_a_clean_one(encoding):
    text = 'Name,,\r\n Zoë ,,\r\n,,\r\n"Smith, Ann",,\r\n# away: Cy\r\nBob\x1b "B" Li\r\n'
    assert read_names(text.encode(encoding)) == ["Zoë", "Smith, Ann", 'Bob "B" Li']


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Ann\nBob\nANN ", "Line 3: “ANN” is there twice"),
        (b"Ann,ann@example.com", "Line 1 has more than one column"),
        (b"Friday night\nName\nAnn", "Line 2 is a heading"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x08", "not text"),
        (b"Name\nSmith, Ann", "Line 2 has more than one column"),
        (b'Ann\n"Bob\nCy', "quotation mark"),
        (b"Name\n", "no names"),
        (b"A" * 101, "at most 100 characters"),
        (b"\n" * 100_001, "at most 100,000 bytes"),
    ],
    ids=range(9),
)
def test_a_list_that_could_be_misread_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_names(data)


def test_of_several_columns_the_one_headed_name_is_read():
    assert read_names(b'Paid;Player;Notes\nyes;Ann;late\n;"Bob\nLee";\n') == ["Ann", "Bob Lee"]
