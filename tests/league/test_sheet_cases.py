"""Sheets that were once misread, and the questions that they raise, from file to standings."""

import json
import shlex

import pytest

from bot.cli.main import main
from bot.demo.simulator import words_of
from bot.league.importing import store_sheet
from bot.league.seasons import start_season
from euchre.league.sheets.questions import Unanswered
from tests.competitions.tournaments.cup import Cup
from tests.league.leagues import CLUB, column, dump, record, sheet
from tests.league.organising import ask, choose, import_sheet, organise, store, teams
from tests.league.sheet_texts import TEAMS
from tests.support.club import labels, text
from tests.support.forms import send
from tests.support.shared import SHARED, needs_shared

SEASON = SHARED / "cases/season"
# Each file's options, and then some players' games, wins and points.
GAMES = {
    "a-row-a-side": ("", {"Bob": (2, 2, 20)}),
    "won-or-lost": ("", {"Ann": (2, 1, 17), "Cy": (1, 1, 10)}),
    "won-or-lost-by-player": ("", {"Ann": (2, 1, 17), "Bob": (2, 0, 10)}),
    "forfeit-in-notes": ("--skip-bad-rows", {"Ann": (1, 1, 10), "Ed": None}),
    "games-won": ("--answer scores=games-won", {"Ann": (5, 2, 0), "Ed": (4, 2, 0)}),
    "a-score-each": ("", {"Bob": (1, 1, 10), "Cy": (1, 0, 7)}),
    "substitutes": ("", {"Bob": (4, 4, 40), "Sue": (1, 1, 10), "Sub": None, "Ghost": None}),
    "no-year": ("--answer year=2025", {"Ann": (2, 2, 20)}),
}
# Each player's nights attended and the total of their best three, in order of rank.
NIGHTS = {
    "weekly-totals": {"Bob": (4, 167), "Ann": (3, 163), "Cy": (3, 160), "Di": (3, 156)},
    "tally-cards": {"Ann": (1, 34), "Bob": (1, 28), "Di": (1, 27), "Cy": (1, 23)},
    "night-totals": {"Cy": (1, 62), "Ann": (1, 54), "Bob": (1, 49), "Di": (1, 45)},
}
STOPPED = {
    "forfeit-in-notes": "Row 4: going by “Snowed out”, the game was not played",
    "games-won": "--answer scores=games-won",
    "no-year": "--answer year=2025",
    "side-by-side": "two tables side by side",
}


@pytest.fixture
def euchre(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and returns its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)

    def run(command):
        status = main(["league", *shlex.split(command), "--server", "5"])
        return status, *capsys.readouterr()

    return run


def rows_of(euchre, options=""):
    return {row["name"]: row for row in json.loads(euchre(f"standings --json {options}")[1])}


@needs_shared
def test_every_case_is_tried():
    tried = {*GAMES, *NIGHTS, *STOPPED, "week-1", "week-2"}
    assert tried == {file.stem for file in SEASON.iterdir()}


@needs_shared
@pytest.mark.parametrize("name", GAMES)
def test_a_sheet_of_games_gets_its_result(euchre, name):
    options, expected = GAMES[name]
    assert euchre(f"import {SEASON / name}.csv --yes {options}")[0] == 0
    found = {n: (row["games"], row["wins"], row["points"]) for n, row in rows_of(euchre).items()}
    assert {player: found.get(player) for player in expected} == expected
    # Answers are remembered.
    assert "Nothing was added" in euchre(f"import {SEASON / name}.csv --yes --skip-bad-rows")[1]


@needs_shared
@pytest.mark.parametrize("name", NIGHTS)
def test_a_sheet_of_totals_gets_its_result_and_invents_no_game(euchre, name):
    assert "Stored" in euchre(f"import {SEASON / name}.csv --yes")[1]
    assert "Nothing was added" in euchre(f"import {SEASON / name}.csv --yes")[1]
    found = rows_of(euchre, "--by-night --best 3").values()
    assert [(row["name"], (row["nights"], row["total"])) for row in found] == [
        *NIGHTS[name].items()
    ]
    assert rows_of(euchre) == {}
    assert "Ranked by night totals" in euchre("standings")[1]


@needs_shared
@pytest.mark.parametrize("name", STOPPED)
def test_yes_alone_stores_nothing_that_is_unsure(euchre, name):
    status, _, said = euchre(f"import {SEASON / name}.csv --yes")
    assert (status, STOPPED[name] in said, rows_of(euchre)) == (1, True, {})


@needs_shared
def test_weeks_imported_out_of_order_are_rated_in_order(euchre):
    for name in "week-2", "week-1":
        euchre(f"import {SEASON / name}.csv --yes")
    assert [rows_of(euchre)["Ann"][key] for key in ("rating", "form")] == [1506, "LLWWW"]
    assert rows_of(euchre, "--by-night --best 1")["Ann"]["total"] == 30


def test_a_sheet_goes_into_the_season_that_is_named(euchre, tmp_path):
    (tmp_path / "a.csv").write_text(f"{TEAMS}\nA & B,C & D,10-7")
    assert "no season “Spring”" in euchre("import a.csv --yes --season Spring")[2]
    assert "one season" in euchre("import a.csv --yes --season 'all time'")[2]
    assert "1 new game for Season 1" in euchre("import a.csv --yes --season 'season 1'")[1]


A, B, C = (f",,Wes & Xi,Yan & Zed,10,{lost}" for lost in (1, 2, 3))


async def added(db, *rows, **given):
    return len((await store_sheet(db, CLUB, sheet(*rows), given=given)).ids)


async def test_an_undated_game_like_one_of_an_earlier_sheet_is_asked_about(database):
    assert [await added(database, *rows) for rows in ([A, B], [B, A])] == [2, 0]
    for rows in [A], [A, C]:
        with pytest.raises(Unanswered, match=r"Row 2: no date.*played again"):
            await added(database, *rows)
    assert await added(database, A, repeats="same") == 0
    assert await added(database, A, C, repeats="new") == 2
    # Each sheet is known again, and so is the part of one that has grown.
    assert [await added(database, *rows) for rows in ([A, C], [A, B])] == [0, 0]
    with pytest.raises(Unanswered, match=r"Row [24]: no date"):
        await added(database, A, C, A)
    assert await added(database, A, B, B) == 1
    assert (await column(database, "games"))["Wes"] == 5


async def test_a_week_tells_games_apart_only_within_its_season(database):
    first, second, third = (row.replace(",,", ",Week 1,") for row in (A, B, C))
    assert [await added(database, *rows) for rows in ([first, second], [first])] == [2, 0]
    await start_season(database, CLUB, None)
    with pytest.raises(Unanswered):
        await added(database, first, third)


async def test_a_game_that_was_stored_with_a_marked_name_or_a_sub_is_known_again(database):
    await record(database, "Bob* Sub Xi Yan", (10, 5))
    assert await added(database, "2027-01-15,,Bob* & Xi,Sub & Yan,10,5") == 0


async def test_older_games_of_a_team_are_not_credited_to_its_substitute(club):
    cup = Cup(club, 2)
    await cup.start(place="in person")
    stays, goes = cup.teams["Aces"]
    form = await cup.tap(club.organiser, "Teams", "Aces", "Substitute")
    await send(club.organiser, form, position=["1"], guest1="Zed")
    rows = "2025-03-04,,Aces,Bowers,10-7", "2025-03-11,,Bowers,Aces,10-2"
    question = await import_sheet(club, *rows)
    assert "Who played for it in row 2" in question.content
    question = await choose(club, question, f"{stays.name} & {goes.name}, that night")
    preview = await choose(club, question, f"{stays.name} & Zed, from that row")
    await club.tap(club.organiser, preview, "Store 2 games")
    points = await column(club.db, "points", club.guild.id)
    assert [points[name] for name in (stays.name, goes.name, "Zed")] == [12, 10, 2]
    assert "2 games already stored" in words_of(await import_sheet(club, *rows))


async def test_an_organiser_answers_reads_back_changes_their_mind_and_stores(either_club):
    club, header = either_club, f"Date,{TEAMS},Extra"
    await organise(club, "record", **teams("Wes", "Xi", "Yan", "Zed"))
    await start_season(club.db, club.guild.id, "Spring")
    before = await dump(club.db)
    rows = "3/4/2025,Ann & Bob,Cy & Di,10-7,L", "3/11/2025,Ann & Cy,Bob & Di,10-3,W"
    question = await import_sheet(club, *rows, header=header)
    assert ("Which day is" in question.content, labels(question)) == (True, ["Cancel"])
    question = await choose(club, question, "4 March")
    assert "“Extra”? It holds “L” and “W”" in question.content
    await choose(club, question, "Their partner")  # which is refused, and leaves the question
    preview = await choose(club, question, "Nothing that changes")
    assert "2 new games for Spring.\nDated 4 Mar 2025 to 11 Mar 2025." in preview.content
    assert "Ann & Bob beat Cy & Di 10–7 on 4 Mar 2025" in words_of(preview)

    question = await choose(club, preview, "the column “Extra”")
    preview = (await club.tap(club.organiser, question, "Back")).response.message
    question = await choose(club, preview, "the column “Extra”")
    preview = await choose(club, question, "won or lost")
    preview = await choose(club, preview, "Into Season 1")
    assert "Cy & Di beat Ann & Bob 10–7" in words_of(preview)
    assert await dump(club.db) == before
    assert "Stored 2 games" in text(await club.tap(club.organiser, preview, "Store"))
    assert (await column(club.db, "points", club.guild.id, 1))["Ann"] == 17

    assert "Stored 1" in await store(club, "4/1/2025,Ann & Bob,Cy & Di,10-5,L", header=header)
    assert "1 Apr 2025" in words_of(await ask(club, club.organiser, "history", guest="Ann"))
    assert (await column(club.db, "points", club.guild.id))["Ann"] == 5
