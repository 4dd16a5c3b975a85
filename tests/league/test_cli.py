"""`euchre league`."""

import asyncio
import json

import pytest

from bot.cli.main import main
from storage.db.connect import connected
from tests.league.leagues import HEADER


async def make_database():
    async with connected("sqlite:///euchre.db"):
        pass


@pytest.fixture
def euchre(tmp_path, monkeypatch, capsys):
    """Runs a command on an empty database, and returns its exit status and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    asyncio.run(make_database())
    rows = "2024-03-01,1,Wes & Xi,Yan & Zed,10,4\n2024-03-01,2,WES & Yan,Xi & Vic,7,7"
    (tmp_path / "night.csv").write_text(HEADER + rows)

    def run(command):
        status = main(["league", *command.split()])
        return status, "".join(capsys.readouterr())

    return run


def test_a_sheet_is_stored_only_with_yes_and_only_once(euchre):
    status, preview = euchre("import night.csv --server 5")
    assert (status, preview.splitlines()[0]) == (0, "2 new games for Season 1.")
    assert "Row 3: “WES” is read as “Wes”" in preview
    assert euchre("standings --server 5 --json") == (0, "[]\n")
    assert "Stored 2 games" in euchre("import night.csv --server 5 --yes")[1]
    assert "Nothing was added" in euchre("import night.csv --server 5 --yes")[1]

    table = json.loads(euchre("standings --server 5 --json")[1])
    assert [
        tuple(row[key] for key in ("rank", "name", "games", "wins", "losses", "ties", "points"))
        for row in table
    ] == [
        (1, "Wes", 2, 1, 0, 1, 17),
        (1, "Xi", 2, 1, 0, 1, 17),
        (3, "Vic", 1, 0, 0, 1, 7),
        (4, "Yan", 2, 0, 1, 1, 11),
        (5, "Zed", 1, 0, 1, 0, 4),
    ]
    first_row = euchre("standings --server 5")[1].splitlines()[2]
    assert first_row.split() == ["1", "2", "1", "0", "1", "17", "8.50", "1512?", "WT", "Wes"]
    assert "no ranked games" in euchre("standings --server 6")[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("import missing.csv --server 5", "Cannot read missing.csv"),
        ("import . --server 5", "Cannot read ."),
        ("standings --server 5 --season 9", "no season “9”"),
        ("pairings --players 3 --rounds 1", "at least 4"),
    ],
)
def test_a_refusal_is_one_line(euchre, command, cause):
    status, said = euchre(command)
    assert (status, said.count("\n")) == (1, 1)
    assert cause in said


@pytest.mark.parametrize("server", ["0", "club", "9" * 19])
def test_a_server_is_given_by_its_id(euchre, capsys, server):
    with pytest.raises(SystemExit):
        euchre(f"standings --server {server}")
    assert "Copy Server ID" in capsys.readouterr().err


def test_a_sheet_cannot_command_the_terminal(euchre, tmp_path):
    (tmp_path / "odd.csv").write_text(f"{HEADER},1,A\x1b[2J & B\x9b2J,C & D,10,4", "utf-8")
    assert "A[2J, B2J, C, D" in euchre("import odd.csv --server 5")[1]


def test_the_printed_chart_is_the_json_chart_counted_from_one(euchre):
    rounds = json.loads(euchre("pairings --players 9 --rounds 2 --json")[1])
    assert [sorted([*each["tables"][0], *each["tables"][1], *each["byes"]]) for each in rounds] == [
        list(range(9))
    ] * 2
    a, b, c, d = (player + 1 for player in rounds[0]["tables"][0])
    printed = euchre("pairings --players 9 --rounds 2")[1].splitlines()
    assert printed[1] == f"  Table 1: {a} & {c} v {b} & {d}"
    assert printed[3] == f"  Sitting out: {rounds[0]['byes'][0] + 1}"


def test_an_import_is_undone_by_its_number(euchre):
    assert "`euchre league undo 1 --server 5`" in euchre("import night.csv --server 5 --yes")[1]
    assert euchre("undo 1 --server 6")[0] == euchre(f"undo {10**30} --server 5")[0] == 1
    assert euchre("undo 1 --server 5") == (
        0,
        "Import 1 is undone: 2 games voided (games 1 to 2).\n",
    )
    assert euchre("standings --server 5 --json") == (0, "[]\n")
    assert "already been undone" in euchre("undo 1 --server 5")[1]


def test_an_odd_row_stops_an_import_unless_it_is_to_be_skipped(euchre, tmp_path):
    (tmp_path / "odd.csv").write_text(f"{HEADER},1,A & B,C & D,10,4\n,2,A & B,C & D,FF,")
    status, said = euchre("import odd.csv --server 5 --yes")
    assert (status, said.count("\n"), "Row 3" in said, "--skip-bad-rows" in said) == (
        1,
        1,
        True,
        True,
    )
    assert euchre("standings --server 5 --json") == (0, "[]\n")
    status, said = euchre("import odd.csv --server 5 --yes --skip-bad-rows")
    assert (status, "Row 3: “FF” is a forfeit" in said, "Stored 1 game" in said) == (0, True, True)
