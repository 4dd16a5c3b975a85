"""What a sheet leaves unsure is asked, and what it shows for itself is not."""

import pickle
from datetime import date

import pytest

from euchre.league.sheets import SheetGame, read_sheet, write_games
from euchre.league.sheets.questions import Unanswered
from euchre.refusal import Refusal
from tests.league.sheet_texts import PLAYERS, ROUND, TEAMS, WON, asked, read, results, scores

GAME = "Ann & Bob,Cy & Di,10-7"
SIDES = "Player1,Player2,Score,Opponent1,Opponent2,Opponent Score"
EACH = "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4"


@pytest.mark.parametrize(
    "text",
    [
        f"{SIDES}|Ann,Bob,10,Cy,Di,7|Di,Cy,7,Ann,Bob,10",
        "Team,Opponents,Score|Ann & Bob,Cy & Di,10-7|Cy & Di,Ann & Bob,7-10",
        "Us,Them,W/L,Score|Cy & Di,Ann & Bob,L,10-7",
        "Us,Them,Won?,Score|Cy & Di,Ann & Bob,no,10-7",
        "Us,Them,Result,Score|Ann & Bob,Cy & Di,Won,7-10",
        "Us,Them,Result,Score|Cy & Di,Ann & Bob,Bob,10-7",
        "Name,Partner,Opponents,Result,Score|Cy,Di,Ann & Bob,L,10-7",
        "Name,Partner,Opponents,Result,Score|Cy,Di,Ann & Bob,L,10-7|Bob,Ann,Cy & Di,W,10-7",
        f"{EACH}|Ann,10,Bob,10,Cy,7,Di,7",
        f"{EACH}|Ann,10,Cy,7,Bob,10,Di,7",
        "Name,Points,Name,Points,Name,Points,Name,Points|Ann,10,Bob,10,Cy,7,Di,7",
        f"{TEAMS}|Ann (sub) & Bob*,*Cy & Di [Sub for Ed],10-7",
        f",{TEAMS},Paid,Venue,Bonus|0,{GAME},Y,Hall,|1,,,,,,",
        f"Timestamp,Date,Week,Table,{TEAMS}|3/5/2025 9:00,2025-03-04,1,2,{GAME}",
    ],
)
def test_a_sheet_that_shows_what_it_means_raises_no_question(text):
    assert results(read(*text.split("|"))) == [WON]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{EACH}|Ann,10,Bob,9,Cy,7,Di,7", "not those of two partnerships"),
        (f"{TEAMS},W/L|{GAME},maybe", "“maybe” under “W/L” is not who won"),
        ("Us,Them,Us Score,Them Score,W/L|A & B,C & D,10,7,L", "the winners have the lower"),
        (f"{TEAMS},,{TEAMS}|{GAME},,{GAME}", "two tables side by side"),
        (f"Date,{TEAMS},{TEAMS}|2025-03-04,{GAME},{GAME}", "two tables side by side"),
        ("Name,Points,,Name,Points|Ann,50,,Bob,40", "two tables side by side"),
        (f"{GAME}|{GAME}", "is a header. Add one"),
    ],
)
def test_what_contradicts_itself_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(*text.split("|"))


@pytest.mark.parametrize("note", ["Forfeit", "snowed out", "Ed a no-show", "not played", "W/O"])
def test_a_row_with_a_note_that_it_was_not_played_is_named(note):
    rows = f"{TEAMS},Notes", f"{GAME},close one", f"A & B,C & D,10-0,{note}"
    sheet = read(*rows, skip_bad_rows=True, given={"column-notes": "ignore"})
    assert results(sheet) == [WON]
    assert sheet.odd_rows == (f"Row 3: going by “{note}”, the game was not played.",)


def test_one_players_note_or_a_column_of_marks_takes_out_the_whole_game():
    second = [f"2{row[1:]}" for row in ROUND]
    for heading, mark in ("Notes", "forfeit"), ("Forfeit?", "x"):
        rows = *ROUND, f"{second[0]},{mark}", *second[1:]
        sheet = read(f"{PLAYERS},{heading}", *rows, skip_bad_rows=True)
        assert (results(sheet), len(sheet.odd_rows)) == ([WON], 4)


def test_a_note_that_speaks_of_the_result_is_a_doubt():
    sheet = read(f"{TEAMS},Notes", f"{GAME},Sue played for Bob")
    assert sheet.doubts == ("Row 2: the note “Sue played for Bob” is not acted on.",)


@pytest.mark.parametrize("name", ["Sub", "GHOST", "Dummy", "Spare", "sub 2", "(Sub)"])
def test_a_fill_in_is_an_unnamed_guest_unless_someone_has_that_name(name):
    rows = TEAMS, f"Ann & {name},Cy & Di,10-7"
    assert read(*rows).games[0].sides[0] == ("Ann", "Guest")
    assert read(*rows, members=[name]).games[0].sides[0] == ("Ann", name)
    exported = write_games([SheetGame(0, (("Ann", name), ("Cy*", "Di")), (10, 7))])
    assert read_sheet(exported).games[0].sides == (("Ann", name), ("Cy*", "Di"))


@pytest.mark.parametrize("heading", ["Sub", "Bonus", "Hand 1", "Third player", "Counts?"])
def test_an_unread_column_is_asked_about_and_the_answer_is_remembered(heading):
    rows = f"{TEAMS},Venue,{heading}", f"{GAME},Hall,2"
    question = asked(*rows)
    assert question.text == f"What is the column “{heading}”? It holds “2”."
    sheet = read(*rows, given={question.key: "ignore"})
    assert (results(sheet), sheet.unread_columns) == ([WON], ("Venue", heading))
    assert read(rows[0], "A & B,C & D,10-2,Pub,5", remembered=sheet.to_remember).answered
    assert asked(f"Round,{rows[0]}", f"1,{rows[1]}", remembered=sheet.to_remember)
    with pytest.raises(Refusal, match="I cannot read"):
        read(*rows, given={question.key: "other"}, remembered=sheet.to_remember)
    with pytest.raises(Refusal, match="no use for"):
        read(*rows, given={question.key: "partner"})
    assert asked(*rows, given={question.key: "nonsense"}).key == question.key


def test_cells_under_no_heading_are_asked_about_by_their_letter():
    assert asked("Us,,Them,Score", "Ann & Bob,Ed,Cy & Di,10-7").key == "column-b"
    rows = TEAMS, "Cy & Di,Ann & Bob,10-7,L"
    assert results(read(*rows, given={asked(*rows).key: "won-or-lost"})) == [WON]


def test_rows_that_agree_need_no_question_about_other_columns():
    assert results(read(f"{PLAYERS},Luck", *(f"{row},3" for row in ROUND))) == [WON]
    assert results(read(f"{SIDES},Luck", "Ann,Bob,10,Cy,Di,7,3", "Cy,Di,7,Ann,Bob,10,1")) == [WON]


def test_a_header_in_other_words_is_learnt_a_column_at_a_time():
    rows, given = ("Unser Verein", "Datum,Wir,Ihr,Punkte", f"2025-03-04,{GAME}"), {}
    for answer in "date", "team-1", "team-2", "score":
        given[asked(*rows, given=given).key] = answer
    sheet = read(*rows, remembered=read(*rows, given=given).to_remember)
    assert (results(sheet), sheet.games[0].played_on) == ([WON], date(2025, 3, 4))


def test_a_row_of_scores_after_a_blank_is_not_taken_for_a_grids_header():
    assert asked("Wir,Ihr,Notiz,Eins,Zwei", "Ann & Bob,Cy & Di,,10,7").key == "column-wir"


def test_any_column_can_be_given_another_meaning():
    rows = f"{TEAMS},Final", "Ann & Bob,Cy & Di,5-5,10-7"
    given = {"column-final": "score"}
    assert asked(*rows, given=given).key == "column-score"
    assert results(read(*rows, given=given | {"column-score": "ignore"})) == [WON]


def test_low_scores_are_points_or_games_won_or_hands():
    rows = TEAMS, "A & B,C & D,2-1", "A & B,C & D,0-2"
    assert "points, or games won?" in asked(*rows).text
    assert scores(read(*rows, given={"scores": "points"})) == [(2, 1), (0, 2)]
    won = read(*rows, given={"scores": "games-won"})
    assert scores(won) == [(1, 0), (0, 1), (1, 0), (0, 1), (0, 1)]
    assert not any(game.has_points for game in won.games)
    with pytest.raises(Refusal, match="the rows are hands"):
        read(*rows, given={"scores": "hands"})
    assert scores(read(TEAMS, "A & B,C & D,4-4", "A & C,B & D,11-2")) == [(4, 4), (11, 2)]


def test_a_sheet_with_every_game_from_both_sides_is_asked_about():
    rows = TEAMS, GAME, "Cy & Di,Ann & Bob,7-10"
    key = asked(*rows).key
    assert [len(read(*rows, given={key: times}).games) for times in ("once", "twice")] == [1, 2]


def dated(*days):
    return f"Date,{TEAMS}", *(f"{day},{GAME}" for day in days)


def days_of(sheet):
    return [str(game.played_on) for game in sheet.games]


def test_the_year_is_asked_for_and_remembered_only_while_the_sheet_grows():
    question = asked(*dated("Mar 4", "11 March"))
    assert question.choices[1] == ("2025", "4 Mar 2025 to 11 Mar 2025")
    kept = read(*dated("Mar 4"), given={"year": "2025"}).to_remember
    assert days_of(read(*dated("Mar 4", "Mar 11"), remembered=kept)) == ["2025-03-04", "2025-03-11"]
    assert asked(f"Date,{TEAMS}", "Mar 4,Ann & Cy,Bob & Di,10-1", remembered=kept).key == "year"


def test_a_season_without_years_can_run_over_new_year():
    rows = dated("Sep 9", "Nov 4", "Dec 30", "Jan 6", "Feb 29")
    assert days_of(read(*rows, given={"year": "2023-24"}))[2:4] == ["2023-12-30", "2024-01-06"]
    assert "2025" not in dict(asked(*rows).choices)


def test_the_order_of_a_date_is_asked_for_and_remembered():
    question = asked(*dated("3/4/2025"))
    assert dict(question.choices) == {"month-first": "4 March", "day-first": "3 April"}
    kept = read(*dated("3/4/2025"), given={"dates": "day-first"}).to_remember
    assert days_of(read(*dated("5/6/2025"), remembered=kept)) == ["2025-06-05"]
    both = read(*dated("3/4"), given={"dates": "month-first", "year": "2025"})
    assert days_of(both) == ["2025-03-04"]


def test_who_played_for_a_team_with_a_substitute_is_asked_night_by_night():
    teams = {"Aces": [("Ann", "Sue"), ("Ann", "Bob"), ("Sue", "Bob")]}
    rows = [f"Week,{TEAMS}", *(f"{week},Aces,Cy & Di,10-{n}" for n, week in enumerate("1123"))]
    assert asked(*rows, teams=teams).key == "team-aces-row-2"
    given = {"team-aces-row-2": "ann+bob"}
    assert asked(*rows, teams=teams, given=given).key == "team-aces-row-4"
    sheet = read(*rows, teams=teams, given=given | {"team-aces-row-4": "ann+sue,onward"})
    assert [game.sides[0][1] for game in sheet.games] == ["Bob", "Bob", "Sue", "Sue"]
    grown = asked(*rows, "4,Aces,Cy & Di,10-9", teams=teams, remembered=sheet.to_remember)
    assert grown.key == "team-aces-row-6"
    assert "ann" not in str(sheet.to_remember)


def test_a_question_crosses_from_the_readers_process():
    question = asked(*dated("Mar 4"))
    assert pickle.loads(pickle.dumps(Unanswered(question))).question == question


def nights(*rows, **options):
    found = read(*rows, **options).nights
    return [(str(n.played_on or n.name), {t.name: t.points for t in n.totals}) for n in found]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (
            "Name,Week 1,Week 2,Week 3,Total|Ann,54,61,,115|Bob,49,0,,49|Total,103,61",
            "Week 1",
            "Week 2",
        ),
        ("Rank,,Wk 1 (3/4),Wk 2 (3/11)|1,Ann,54,61|2,Bob,49,x|3,Sub,40,40", "Week 1", "Week 2"),
        ("Player,3/4/25,3/18/25,Avg|Ann,54,61,57.5|Bob,49,-,49", "2025-03-04", "2025-03-18"),
        ("Week,Name,Points|1,Ann,54|,Bob,49|2,Ann,61", "Week 1", "Week 2"),
        ("Week,Round,Name,Points|1,1,Ann,50|1,2,Ann,4|1,1,Bob,49|2,1,Ann,61", "Week 1", "Week 2"),
        ("Week,Table,Name,R1,R2|1,1,Ann,50,4|1,1,Bob,49,bye|2,1,Ann,60,1", "Week 1", "Week 2"),
    ],
)
def test_totals_are_read_however_they_are_laid_out(text, first, second):
    assert nights(*text.split("|")) == [(first, {"Ann": 54, "Bob": 49}), (second, {"Ann": 61})]


def test_a_cards_own_total_confirms_it_or_else_other_columns_are_asked_about():
    header = "Name,Game 1,Game 2,Bonus,Total"
    assert nights(header, "Ann,10,7,1,17") == [("None", {"Ann": 17})]
    assert asked(header, "Ann,10,7,1,18").key == "column-bonus"
    sheet = read(header, "Ann,10,7,1,18", given={"column-bonus": "ignore"})
    assert sheet.doubts == ("Row 2: the points add up to 17, not 18. The total is used.",)


def test_bare_numbers_and_a_lone_total_are_asked_about():
    rows = "Name,1,2", "Ann,10,7"
    assert nights(*rows, given={asked(*rows).key: "games"}) == [("None", {"Ann": 17})]
    assert [name for name, _ in nights(*rows, given={"numbers": "nights"})] == ["Week 1", "Week 2"]
    assert nights("Name,Points", "Ann,54", given={"totals": "night"}) == [("None", {"Ann": 54})]
    with pytest.raises(Refusal, match="these are standings"):
        read("Name,Points", "Ann,540", given={"totals": "season"})


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (("Ann,54", "ann,50"), "Row 3: “Ann” already has row 2"),
        (("Ann,#REF!",), "Row 2: “#REF!” is a formula's error"),
        (("Ann,lots",), "Row 2: the score “lots” is not a whole number"),
    ],
)
def test_a_total_that_cannot_be_read_names_its_row(rows, cause):
    with pytest.raises(Refusal, match=cause):
        read("Name,Week 1", *rows)


def test_too_many_totals_are_refused():
    header = "Name," + ",".join(f"Week {week}" for week in range(400))
    with pytest.raises(Refusal, match="more than 20,000 totals"):
        read(header, *(f"P{n}" + ",5" * 400 for n in range(51)))
