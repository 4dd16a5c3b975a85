"""House rules as a typed list."""

from random import Random

import pytest

from euchre.house_rules import PRESETS, STANDARD, HouseRules
from euchre.refusal import Refusal
from euchre.rule_list import completions, read_rules, write_rules
from tests.support.games import any_rules


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        (
            "joker, pack 32, no stick the dealer",
            {"joker": True, "pack": 32, "stick_the_dealer": False},
        ),
        (" Benny;32 cards,, ", {"joker": True, "pack": 32}),
        ("no trump", {"no_trump": True}),
        ("No-trump, Partner’s best.", {"no_trump": True, "partners_best": True}),
        (
            "stick_the_dealer:False, misplays=penalize",
            {"stick_the_dealer": False, "misplays": "penalise"},
        ),
        ("Lead against a loner: left of loner", {"loner_lead": "left of loner"}),
        ("3 players, 11 points", {"players": 3, "points": 11}),
        ("points 7, three handed, quick", {"players": 3, "points": 7}),
        ("", {}),
    ],
)
def test_a_list_may_be_written_many_ways(typed, rules):
    assert read_rules(typed) == HouseRules(**rules)


def test_a_list_changes_the_rules_that_it_is_given_unless_it_names_a_preset():
    base = HouseRules(no_trump=True, hands=8, go_under=True)
    assert read_rules("without no trump, joker, points 5", base) == HouseRules(
        joker=True, points=5, go_under=True
    )
    assert read_rules("british", base) == PRESETS["british"]
    assert read_rules("standard", base) == STANDARD


def test_what_is_written_reads_back_as_the_rules_in_force():
    rng = Random(0)
    for rules in (*PRESETS.values(), *(any_rules(rng) for _ in range(200))):
        expected = rules.changed({"hands": rules.hands}).in_force
        assert read_rules(write_rules(rules)) == expected


def test_only_departures_that_apply_are_written():
    assert write_rules(STANDARD) == "standard"
    rules = HouseRules(players=2, stick_the_dealer=False, partners_best=True, pack=32)
    assert write_rules(rules) == "players 2, no stick the dealer, pack 32"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("jokker", "no house rule called `jokker`. Did you mean `joker`?"),
        ("shoot the moon", "Put commas between the rules, as in `joker, pack 32"),
        ("joker no trump", "Put commas"),
        ("pack 30", "Pack must be 24, 28 or 32. Write it like `pack 24`."),
        ("points -5", "Points to win must be a number from 1 to 100"),
        ("misplays", "Misplays must be block or penalise"),
        ("joker, no joker", "both `joker` and `no joker`"),
        ("quick, british", "both `points 5` and `points 11`"),
        ("joker, no trump", "Choose one of them"),
        ("points 5, hands 8", "Choose one of them"),
        ("x" * 6000, f"`{'x' * 60}`"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_is_refused_with_the_cause(typed, words):
    with pytest.raises(Refusal) as refused:
        read_rules(typed)
    assert words in str(refused.value)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("jo", ["joker"]),
        ("ben", ["joker"]),
        ("joker, pac", ["joker, pack 28", "joker, pack 32"]),
        ("stick", ["no stick the dealer"]),
        ("points 11", ["points 11"]),
        ("joker, no tr", []),
        ("two-handed, partners", []),
        ("nonsense, jo", []),
    ],
)
def test_the_last_item_is_completed_with_changes_that_can_be_made(typed, offered):
    assert completions(typed) == offered


def test_a_rule_that_is_on_is_offered_off():
    assert completions("no tr", HouseRules(no_trump=True))[-1] == "without no trump"
