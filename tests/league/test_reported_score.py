"""Which scores a game can have."""

from itertools import product
from operator import add

import pytest

from euchre.cards import Suit
from euchre.game import Game
from euchre.house_rules import PRESETS, HouseRules
from euchre.league.reported_score import check_score
from euchre.refusal import Refusal
from euchre.scoring import Contract, score_tricks


def reachable(rules, *, stopped, knockout):
    """Each score and loners by side that a game can end with, found by scoring every hand."""
    variant, no_loners = rules.variant, rules.variant.no_score
    hands = set() if rules.stick_the_dealer else {(variant.no_score, no_loners)}
    for maker, alone, tricks in product(variant.sides, {False, variant.has_partners}, range(6)):
        may_defend = rules.defend_any or (alone and rules.defend_alone)
        for defender in {None, 1 - maker if may_defend else None}:
            contract = Contract(maker, next(iter(Suit)), alone, defender, variant)
            score = score_tricks(contract, tricks, rules).added_to(variant.no_score)
            hands.add((score, tuple(alone and tricks == 5 and s == maker for s in variant.sides)))

    def is_over(score, played):
        return played >= rules.hands if rules.hands else Game(rules, opening_score=score).over

    def added(game, hand):
        return tuple(tuple(map(add, *pair)) for pair in zip(game, hand, strict=True))

    ends, games = set(), {(variant.no_score, no_loners)}
    for played in range(19):
        level = {game for game in games if knockout and game[0][0] == game[0][1]}
        over = {game for game in games - level if is_over(game[0], played)}
        ends |= (games if stopped else over) - level
        later = {added(game, hand) for game in games - over for hand in hands}
        games = {game for game in later if max(game[0]) < 10}
    return ends


def accepted(rules, score, loners, **how):
    try:
        check_score(rules, score, loners, **how)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("length", [{"points": 5}, {"hands": 2}])
@pytest.mark.parametrize(
    "house",
    [
        {},
        {"stick_the_dealer": False},
        {"euchred_loner": 3},
        {"defend_alone": True},
        {"defend_any": True},
        {"win_by_two": True},
        {"players": 2},
        {"players": 6, "euchred_loner": 4},
    ],
)
def test_a_score_is_accepted_just_when_some_game_ends_with_it(length, house):
    rules, scores = HouseRules(**length, **house), list(product(range(10), repeat=2))
    counts = list(product(range(3 if rules.variant.has_partners else 1), repeat=2))
    for stopped, knockout in product((False, True), repeat=2):
        how = {"stopped": stopped, "knockout": knockout}
        ends = reachable(rules, **how)
        assert {s for s in scores if accepted(rules, s, None, **how)} == {s for s, _ in ends}
        with_loners = {
            (score, loners)
            for score, loners in product(scores, counts)
            if accepted(rules, score, loners + (0,) * (rules.players - 2), **how)
        }
        # Winning by two, a few counts of loners pass that no order of the hands allows.
        assert ends <= with_loners if rules.win_by_two else ends == with_loners


@pytest.mark.parametrize("length", [{"points": 4}, {"points": 4, "win_by_two": True}, {"hands": 2}])
def test_every_score_that_three_players_can_end_with_is_accepted(length):
    rules = HouseRules(players=3, **length)
    ends = reachable(rules, stopped=False, knockout=False)
    assert ends and all(accepted(rules, score, None) for score, _ in ends)


@pytest.mark.parametrize(
    ("rules", "score", "loners", "cause"),
    [
        ({}, (9, 7), None, "goes on until a side reaches 10"),
        ({}, (10, 11), None, "ends as soon as one side reaches 10"),
        ({}, (3, 10**30), None, "at most 13"),
        ({}, (13, 2), (0, 0, 0, 0), "only a loner can take a side to 13"),
        ({}, (10, 3), (0, 1, 0, 0), "1 loner has at least 4 points, not 3"),
        ({}, (10, -1), None, "negative"),
        (PRESETS["british"].as_dict(), (10, 7), None, "goes on until a side reaches 11"),
        ({"win_by_two": True}, (10, 9), None, "goes on until one side is two ahead"),
        ({"win_by_two": True}, (17, 11), None, "as soon as a side with 10 or more is two ahead"),
        ({"players": 2}, (12, 3), None, "at most 11"),
        ({"players": 3}, (10, 4, 10), None, "10–4–10: the game goes on until one side is ahead"),
        ({"players": 6}, (10, 4), (0, 0, 0, 0, 0, 1), "1 loner has at least 5 points"),
        ({"hands": 8}, (4, 3), None, "at most 7 hands, and the game has 8"),
        ({"hands": 8}, (12, 6), (0, 0, 0, 0), "at least 9 hands with 0 loners made"),
    ],
)
def test_a_refusal_names_the_cause(rules, score, loners, cause):
    with pytest.raises(Refusal, match=cause):
        check_score(HouseRules(**rules), score, loners)


def test_a_renege_against_a_loner_is_worth_four_where_it_is_penalised():
    assert accepted(HouseRules(misplays="penalise"), (13, 2), (0, 0, 0, 0))
