"""Sheets that are more than four players and a score: nothing in them is dropped in silence."""

from functools import partial

import pytest

from euchre.refusal import Refusal
from tests.league import sheet_texts
from tests.league.sheet_texts import PLAYERS, ROUND, TEAMS, WON, results, scores

FORM = "Your name,Your partner,Opponent 1,Opponent 2,Our score,Their score"
NAMED = {"Salt & Pepper": [("Ann", "Bob")], "Loners": [("Cy", "Di")]}

read = partial(sheet_texts.read, skip_bad_rows=True)


@pytest.mark.parametrize(
    ("text", "odd"),
    [
        ("A1,A2,A3,B1,B2,B3,Score|Ann,Bob,,Cy,Di,-,10-7|A,B,C,D,E,F,10-2", "six-handed"),
        (f"{TEAMS},Team 3|Ann & Bob,Cy & Di,10-7,|A&B,C&D,10-2,E&F", "six-handed"),
        (f"{TEAMS}|Ann & Bob,Cy & Di,10-7|A & B & C,D & E & F,10-2", "six-handed"),
        (f'{TEAMS}|Ann & Bob,Cy & Di,10-7|"A, Bea & C","D, Eve and F",10-2', "six-handed"),
        (
            "Player 1,Player 2,Player 3,Player 4,Player Five,Score"
            "|Ann,Bob,Cy,Di,,10-7|A,B,C,D,E,1-2",
            "“E” is in the column “Player Five”",
        ),
        (f"{TEAMS}|Ann & Bob,Cy & Di,10-7|A&B,C&D,W/O", "is a forfeit"),
        (f"{TEAMS}|Ann & Bob,Cy & Di,10-7|A&B,C&D,lost", "not two numbers like 10-7."),
        (f"{TEAMS}|Ann & Bob,Cy & Di,10-7|Ann,bonus,2", "the team “Ann” is not two names"),
        (f"{TEAMS}|Ann & Bob,Cy & Di,10-7|A&B,C&a,10-2", "in the game twice"),
        (f"{TEAMS}|Ann & Bob,Cy & Di,10-7|Guest&Guest,Guest&Guest,10-2", "unnamed guests"),
        (f"Date,{TEAMS}|2025-03-04,Ann & Bob,Cy & Di,10-7|soon,A&B,C&D,10-2", "not a date"),
        ("Us,Them,Game 1,Game 2|Ann & Bob,Cy & Di,10-7,|A&B,C&D,10-2,ff", "is a forfeit"),
    ],
)
def test_an_odd_row_is_named_and_can_be_left_out(text, odd):
    sheet = read(*text.split("|"))
    [sentence] = sheet.odd_rows
    assert (results(sheet), sentence[:6], odd in sentence) == ([WON], "Row 3:", True)
    assert "into dates" not in sentence
    with pytest.raises(Refusal) as refusal:
        read(*text.split("|"), skip_bad_rows=False)
    assert str(refusal.value) == sentence


def test_a_game_whose_four_rows_disagree_is_left_out_whole():
    second = [f"2{row[1:]}" for row in ROUND]
    sheet = read(PLAYERS, *ROUND, second[0].replace("10", "9"), *second[1:])
    assert results(sheet) == [WON]
    assert sheet.odd_rows[0].startswith("Rows 6 and 7: the score of “Ann” and “Bob”")


def test_skipping_stops_at_a_limit_and_when_nothing_is_left():
    with pytest.raises(Refusal, match="Over 1,000 rows cannot be read"):
        read(TEAMS, "A&B,C&D,10-7", *["A&B,C&D,x"] * 1001)
    with pytest.raises(Refusal, match=r"Row 2: .* Row 4: .* 2 more cannot be read either"):
        read(TEAMS, *["A&B,C&D,x"] * 5)


def test_rows_that_are_hands_are_not_games():
    hands = [f"A&B,C&D,{score},1" for score in ("1-0", "0-2", "4-0", "2-0")]
    with pytest.raises(Refusal, match="“Deal #”, the rows are hands"):
        read(f"{TEAMS},Deal #", *hands)


def test_each_game_of_a_match_counts_and_the_games_won_do_not():
    sheet = read("Winners,Losers,G2,G1,G3,Score", "A&B,C&D,6-10,10-7,10-7,2-1", "E&F,G&H,,,,")
    assert scores(sheet) == [(10, 7), (6, 10), (10, 7)]
    assert len({game.key for game in sheet.games}) == 3
    assert [doubt[:8] for doubt in sheet.doubts] == ["Row 3 ha"]


@pytest.mark.parametrize("others", [0, 3], ids=["mostly reported twice", "mostly reported once"])
def test_a_game_reported_by_both_sides_counts_once(others):
    rest = [f"A{n},B{n},C{n},D{n},10,1" for n in range(others)]
    sheet = read(FORM, "Ann,Bob,Cy,Di,10,7", "Di,Cy,Ann,Bob,7,10", *rest)
    assert scores(sheet) == [(10, 7), *[(10, 1)] * others]


def test_sides_that_report_different_scores_are_doubted():
    sheet = read(FORM, "Ann,Bob,Cy,Di,10,7", "Di,Cy,Ann,Bob,8,10")
    assert "Rows 2 and 3: the two sides report different scores" in sheet.doubts[0]


def test_unnamed_guests_may_share_a_game_in_either_layout():
    rows = (
        "1,A,Guest,B,guest,10",
        "1,Guest,A,B,Guest,10",
        "1,B,Guest,A,Guest,7",
        "1,Guest,B,A,Guest,7",
    )
    by_player, by_game = read(PLAYERS, *rows), read(f"Round,{TEAMS}", "1,A & Guest,B & GUEST,10-7")
    assert [game.key for game in by_player.games] == [by_game.games[0].key]
    assert not by_player.odd_rows


def test_a_known_team_is_matched_before_its_name_is_split():
    sheet = read(f"{TEAMS},Winner", "loners,SALT & PEPPER,10-7,Salt & Pepper", teams=NAMED)
    assert (results(sheet), sheet.pairs) == ([WON], ())
    rows = "Loners,Salt & Pepper,10-7", "Salt & Pepper,Aces,10-7", "Rock & Roll,Salt & Pepper,1-7"
    with pytest.raises(Refusal, match=r"“Aces” are teams' names, enter those teams"):
        read(TEAMS, *rows)


def test_a_named_teams_game_keeps_its_key_when_the_team_changes():
    rows, changed = (TEAMS, "Loners,Salt & Pepper,10-7"), NAMED | {"Loners": [("Cy", "Ed")]}
    assert read(*rows, teams=NAMED).games[0].key == read(*rows, teams=changed).games[0].key


def test_only_names_that_are_always_together_might_be_a_team():
    sheet = read(TEAMS, "Salt & Pepper,A & B,10-7", "Salt & Pepper,A & C,10-7")
    assert sheet.pairs == (("Salt & Pepper", "Salt", "Pepper"),)
