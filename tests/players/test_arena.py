import json

import pytest

from bot.cli.main import main
from euchre.players.duplicate import MatchHand, Rates, summarise


def arena(capsys, *arguments):
    assert main(["arena", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_equal_players_cancel_exactly(capsys):
    result = arena(capsys, "club", "club", "--deals=20", "--jobs=1", "--rules=kitchen table")
    assert (result["net"], result["error"]) == (0, 0)
    assert result["rates"][0] == result["rates"][1]


def test_the_club_player_beats_the_simple_one_from_either_chair(capsys):
    first = arena(capsys, "club", "simple", "--deals=60", "--jobs=1")
    second = arena(capsys, "simple", "club", "--deals=60", "--jobs=1")
    assert first["net"] == -second["net"] > 4 * first["error"] > 0
    assert first["rates"] == second["rates"][::-1]


def test_a_match_depends_on_its_seed_and_not_on_the_jobs(capsys):
    match = "club", "simple", "--deals=12"
    result = arena(capsys, *match, "--seed=5", "--jobs=1")
    assert arena(capsys, *match, "--seed=5", "--jobs=2") == result
    assert arena(capsys, *match, "--seed=6", "--jobs=1")["rates"] != result["rates"]


def test_the_error_is_taken_over_deals_and_rates_over_hands_and_calls():
    summary = summarise(
        [
            [
                MatchHand(4, 0, alone=True, euchred=False),
                MatchHand(2, 1, alone=False, euchred=True),
            ],
            [
                MatchHand(-2, 0, alone=False, euchred=True),
                MatchHand(0, None, alone=False, euchred=False),
            ],
        ]
    )
    assert (summary.deals, summary.net, summary.error) == (2, 1, 2)
    assert summary.rates == (Rates(0.5, 0.5, 0.5), Rates(0.25, 0, 1))


def test_the_report_names_both_players(capsys):
    assert main(["arena", "club", "simple", "--deals=2", "--jobs=1"]) == 0
    heading, _, first, second, _ = capsys.readouterr().out.splitlines()
    assert heading.startswith("club v simple: ") and heading.endswith("over 2 duplicate deals")
    assert (first.split()[0], second.split()[0]) == ("club", "simple")


@pytest.mark.parametrize("option", ["--deals=1", "--deals=1000001", "--jobs=0", "--jobs=257"])
def test_a_number_out_of_range_is_refused_by_name(capsys, option):
    assert main(["arena", "club", "simple", option]) == 1
    assert f"{option.split('=')[0]} must be a number from" in capsys.readouterr().err


@pytest.mark.parametrize("rules", ["two-handed", "three-handed", "six-handed", "british, pack 32"])
def test_every_game_can_be_played_and_its_cards_cancel(capsys, rules):
    result = arena(capsys, "simple", "simple", "--deals=12", "--jobs=1", f"--rules={rules}")
    assert (result["net"], result["error"]) == (0, 0)
    first, second = (rates["calls"] for rates in result["rates"])
    assert second == pytest.approx(first * (2 if rules == "three-handed" else 1)) and first


@pytest.mark.parametrize(
    ("rules", "words"),
    [("jokr", "Did you mean `joker`"), ("joker, no trump", "cannot be played with")],
)
def test_rules_that_cannot_be_played_are_refused(capsys, rules, words):
    assert main(["arena", "club", "simple", f"--rules={rules}"]) == 1
    assert words in capsys.readouterr().err
