"""What a sheet's headers and rows mean, and which slips are repaired, doubted or refused."""

from datetime import date

import pytest

from euchre.league.sheets import name_key, similar_names
from euchre.refusal import Refusal
from tests.league.sheet_texts import PLAYERS, ROUND, TEAMS, WON, read, results


def changed(**rows):
    """The round above, with `row2=...` and so on in place of its rows."""
    return PLAYERS, *(rows.get(f"row{number}", row) for number, row in enumerate(ROUND, 2))


@pytest.mark.parametrize(
    "text",
    [
        "Team 1,Team 2,Score|Ann & Bob,Cy & Di,10-7",
        "team_a,TEAM B,Result|Ann and Bob,Cy/Di,10 – 7",
        'Us,Them,Us Score,Them Score|Ann+Bob,"Cy, Di",10 pts,7',
        "Team,Score,Team,Score|Ann & Bob,10,Cy & Di,7",
        "Team 2,Score,Team 1,Score|Cy & Di,7,Ann & Bob,10",
        "Team,Opponents,Points For,Points Against|Ann & Bob,Cy & Di,10,7",
        "Winners,Losers,Score|Ann & Bob,Cy & Di,7-10",
        "Winner 1,Winner 2,Loser 1,Loser 2,Winning Score,Losing Score|Ann,Bob,Cy,Di,10,7",
        "Team 1,Team 2,Score,Winner|Cy & Di,Ann & Bob,10-7,Team 2",
        "Team 1,Team 2,Score,Winners|Cy & Di,Ann & Bob,10-7,Bob & Ann",
        "Player 1,Player 3,Player 2,Player 4,Score 1,Score 2|Ann,Cy,Bob,Di,10,7",
        "Player 1,Player 2,Score,Player 1,Player 2,Score|Ann,Bob,10,Cy,Di,7",
        "Player,Partner,Points,Player,Partner,Points|Ann,Bob,10,Cy,Di,7",
        "Player 1,Partner 1,Player 2,Partner 2,Score|Ann,Bob,Cy,Di,10:7",
        "Player 1,Player 2,Opponent 1,Opponent 2,Score,Opp Score|Ann,Bob,Cy,Di,10,7",
        "A1,B1,A2,B2,ScoreA,ScoreB|Ann,Cy,Bob,Di,10,7",
        "T1P1,T1P2,T2P1,T2P2,T2 Pts,T1 Pts|Ann,Bob,Cy,Di,7,10",
        "Team One Player A,Team One Player B,Team Two Player A,Team Two Player B,Score"
        "|Ann,Bob,Cy,Di,10-7",
        "North,East,South,West,N/S,E/W|Ann,Cy,Bob,Di,10,7",
        "Player,Partner,Opponent 1,Opponent 2,Score,Opponent Score|Ann,Bob,Cy,Di,10,7",
        "Player,Partner,Opponents,For,Against|Ann,Bob,Cy & Di,10,7",
        "Name,Partner,Opponents,Points|Ann,Bob,Cy & Di,10|Cy,Di,Ann & Bob,7",
        "Name,Partner,Opp 1,Opp 2,Hand 1,Hand 2|Ann,Bob,Cy,Di,6,4|Cy,Di,Ann,Bob,,7",
        "Name,Partner,Opp 1,Opp 2,Score,Against|Ann,Bob,Cy,Di,10,7|Cy,Di,Ann,Bob,7,10",
        "Round,Table,Name,Points|1,1,Ann,10|1,1,Cy,7|1,1,Bob,10|1,1,Di,7",
        "Round,Table,Name,Partner,Points|1,1,Ann,Bob,10|,,Cy,Di,7|,,Bob,Ann,10|,,Di,Cy,7",
    ],
)
def test_each_layout_gives_the_game(text):
    assert results(read(*text.split("|"))) == [WON]


def test_numbered_players_are_partnered_with_a_doubt():
    sheet = read("Player 1,Player 2,Player 3,Player 4,Score", "Ann,Bob,Cy,Di,10-7")
    assert sheet.doubts == ("The columns “Player 1” and “Player 2” are read as partners.",)


def test_a_key_is_the_same_in_both_layouts_and_from_either_side():
    other = read("Round,Us,Them,Score", "Round 1,DI & cy,Bob & Ann,7-10")
    assert read(*changed()).games[0].key == other.games[0].key


def test_a_key_never_changes_since_stored_games_hold_it():
    sheet = read(f"Date,Round,{TEAMS}", "2025-03-04,1,Ann & Bob,Cy & Di,10-7")
    assert sheet.games[0].key == "da152529191da3712fd5ab6a-1"


def test_keys_tell_different_games_apart():
    rows = ["1,1,A&B,C&D,10-7", "1,1,A&B,C&D,7-10", "1,1,A&C,B&D,10-7", "1,2,A&B,C&D,10-7"]
    rows.append("2,1,A&B,C&D,10-7")
    assert len({read(f"Week,Round,{TEAMS}", row).games[0].key for row in rows}) == 5


@pytest.mark.parametrize(
    ("header", "game"), [(TEAMS, ["Ann & Bob,Cy & Di,10-7"]), (PLAYERS, ROUND)]
)
def test_a_sheet_that_grows_by_an_identical_game_adds_one_key(header, game):
    once, twice = read(header, *game), read(header, *game, *game)
    assert once.games[0].key == twice.games[0].key != twice.games[1].key
    assert twice.doubts == (
        f"Rows 2 and {2 + len(game)} have the same players and score. Each counts as a game.",
    )


def test_a_date_written_once_a_night_is_carried_down():
    sheet = read(f"Date,{TEAMS}", "2025-03-04,A&B,C&D,10-7", ",A&C,B&D,10-2")
    assert [game.played_on for game in sheet.games] == [date(2025, 3, 4)] * 2
    assert sheet.repairs == ("Row 3: “Date” is taken from above.",)


def test_a_blank_among_dates_written_on_every_row_stays_blank():
    rows = "2025-03-04,A&B,C&D,10-7", "2025-03-04,A&C,B&D,10-2", ",A&D,B&C,10-3"
    assert read(f"Date,{TEAMS}", *rows).games[2].played_on is None


@pytest.mark.parametrize(
    "rows",
    [
        (*changed(), "1,Ed,Bye,Bye,Bye,7"),
        (*changed(), "1,Ed,Flo,BYE,,10"),
        (*changed(), "1,Ed,,,,7"),
        (*changed(), "1,Ed,-,-,-,sat out"),
        (TEAMS, "Ann & Bob,Cy & Di,10-7", "Ed & Flo,Bye,10-0"),
        (TEAMS, "Ann & Bob,Cy & Di,10-7", "Ed & Flo,Bye & Bye,10-0"),
    ],
)
def test_a_bye_is_not_a_game(rows):
    sheet = read(*rows)
    assert (results(sheet), sheet.byes) == ([WON], 1)


@pytest.mark.parametrize(
    ("rows", "repair"),
    [
        (changed(row2="1,ANN ,Bob,Cy,Di,10"), "Row 2: “ANN ” is read as “Ann”"),
        (changed(row2="1,Anne,Bob,Cy,Di,10"), "Row 2: “Anne” is read as “Ann”"),
        (changed(row3="1,Bob,,Di,Cy,10"), "Row 3: a blank is read as “Ann”"),
        (changed(row4="1,Cy,Di,Cy,Bob,7"), "Row 4: “Cy” is read as “Ann”"),
        (changed(row4="1,Cy,Ann,Di,Bob,7"), "Row 4: “Ann” is read as “Di”"),
        (changed(row4="1,Cy,Di,A,Bob,7", row5="1,Di,Cy,Bob,A,7"), "Row 4: “A” is read as “Ann”"),
        (changed(row5="2,Di,Cy,Bob,Ann,7"), "Row 5: the round is changed"),
        (changed(row5="1,Di,Cy,Bob,Ann,"), "Row 5: the score of “Cy” and “Di” is read as 7"),
        (changed(row5=""), "Rows 2, 3 and 4: “Di” has no row"),
        ((*changed(), ROUND[0]), "Row 6 repeats row 2"),
        (
            (f"{PLAYERS},Hand 1", "1,Ann,Bob,Cy,Di,1,10", f"{ROUND[1]},10", *ROUND[2:]),
            "Row 2: the score of “Ann” and “Bob” is read as 10, not 1",
        ),
    ],
)
def test_a_slip_that_the_other_rows_settle_is_repaired_and_reported(rows, repair):
    sheet = read(*rows)
    assert results(sheet) == [WON]
    assert sheet.repairs[0].startswith(repair)


def test_two_regulars_are_not_chosen_between():
    earlier = [f"2{row[1:]}" for row in ROUND] + [f"3{r[1:]}".replace("Ann", "Anne") for r in ROUND]
    rows = changed(row4="1,Cy,Di,Anne,Bob,7", row5="1,Di,Cy,Bob,Anne,7")
    with pytest.raises(Refusal, match=r"Rows 2, 3, 4 and 5: .* whether “Ann” or “Anne” played"):
        read(*rows, *earlier)


def test_two_rows_do_not_invent_a_player_in_place_of_a_regular():
    rows = changed(row3="1,Bob,Anb,Di,Cy,10", row4="1,Cy,Di,A,Bob,7", row5="1,Di,Cy,Bob,A,7")
    assert results(read(*rows, *(f"2{row[1:]}" for row in ROUND))) == [WON, WON]


def test_a_player_at_two_tables_in_one_round_is_doubted():
    sheet = read(f"Round,{TEAMS}", "1,A&B,C&D,10-7", "1,E&F,G&A,10-7", "2,A&E,C&G,10-7")
    assert sheet.doubts == ("Rows 2 and 3: “A” is at two tables in one round.",)


def test_a_game_with_one_row_where_others_have_four_is_doubted():
    rows = [f"{row},{17 - int(row.split(',')[-1])}" for row in ROUND]
    sheet = read(f"{PLAYERS},Against", *rows, "2,Ann,Cy,Bob,Di,10,3")
    assert sheet.doubts == ("Row 6: no other row tells of this game.",)


def test_a_regular_at_another_table_is_ruled_out():
    beside = ["1,Anne,E,F,G,9", "1,E,Anne,F,G,9", "1,F,G,Anne,E,3", "1,G,F,Anne,E,3"]
    rows = changed(row4="1,Cy,Di,Anne,Bob,7", row5="1,Di,Cy,Bob,Anne,7")
    assert results(read(*rows, *beside))[0] == WON


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        ((TEAMS, "A&B,C&D,10-7", "A&C,B&D,"), "Row 3 has no score and is left out."),
        ((TEAMS, "A&B,C&D,10-7", "Thanks all"), "Row 3 names no game and is left out."),
        ((TEAMS, "A&B,C&D,100-7"), "Row 2: 100–7 is an unlikely score."),
        (
            (f"{PLAYERS},Hand 1", f"{ROUND[0]},9", *ROUND[1:]),
            "Row 2: the hands add up to 9, but the total of 10 is used.",
        ),
    ],
)
def test_what_is_odd_is_doubted(rows, doubt):
    sheet = read(*rows)
    assert (len(sheet.games), sheet.doubts) == (1, (doubt,))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ((TEAMS, "", "Ann Bob,C&D,10-7"), "Row 3: the team “Ann Bob” is not two names"),
        ((TEAMS, "Ann & Bob,ann & Di,10-7"), "Row 2: “Ann” is in the game twice"),
        ((TEAMS, "Ann &,C&D,10-7"), "Row 2: a name is missing"),
        ((TEAMS, f"{'n' * 101}&B,C&D,10-7"), "Row 2: the name .* is over 100 characters"),
        (("Winner,Loser,Winner Score,Loser Score", "A&B,C&D,7,10"), "Row 2: the winners have"),
        (("Team 1,Team 2,Date", "A&B,C&D,"), "Row 1: the header lacks a score column"),
        (("Name,Partner,Round,Total",), "Row 1: the header does not name all four players"),
        ((f"Date,Played On,{TEAMS}", ",2025-03-04,A&B,C&D,10-7"), "What is the column “Played On”"),
        (changed(row2="1,Ann,Bob,Cy,Di,-1"), "Row 2: the score “-1” is not a whole number"),
        (changed(row2="1,Ann,Bob,Cy,Di,9.5"), "Row 2: the score “9.5” is not a whole number"),
        (changed(row2="1,Ann,Bob,Cy,Di,9"), "Rows 2 and 3: .* is given as both 9 and 10"),
        (changed(row4="", row5=""), "Rows 2 and 3: no row gives the score of “Cy” and “Di”"),
        (("Table,Name,Score", "1,A,7", "1,B,7", "1,C,7", "1,D,7"), "who were partners"),
        (("Table,Name,Score", "1,A,7", "1,B,7", "1,C,9"), "a table needs four rows"),
    ],
)
def test_what_cannot_be_settled_is_refused_with_row_and_cause(rows, cause):
    with pytest.raises(Refusal, match=cause):
        read(*rows)


@pytest.mark.parametrize("spelling", ["ZOË  O'NEIL", " Zoe\u0308\xa0O’Neil\u200b", "Ｚoë o'neil"])
def test_case_spaces_and_unicode_form_make_no_new_player(spelling):
    assert name_key(spelling) == "zoë o'neil"


@pytest.mark.parametrize(
    "pair",
    [
        *("Jon|John", "Cathy|Kathy", "Brian|Brain", "Myr|Myrtle", "Ann|Ann B.", "Zoe|Zoë"),
        *("Mary-Lou|Mary Lou", "Lee, Ann|Ann Lee", "Ann|\u0410nn"),
    ],
)
def test_look_alikes_are_doubted_and_kept_apart(pair):
    for new, known in (pair.split("|"), pair.split("|")[::-1]):
        assert name_key(new) != name_key(known)
        (doubt,) = similar_names([new, new], [known, "Quentin"])
        assert doubt.startswith(f"“{new}” looks like “{known}”.")
        assert similar_names([known, new], []) == [doubt]


def test_known_and_plainly_different_names_raise_no_doubt():
    assert similar_names(["JON", "Tim", "Guest 2", "🂡"], ["Jon", "John", "Tom", "Guest 1"]) == []
