"""Which scores a game can have."""

from itertools import product

import pytest

from euchre.cards import Suit
from euchre.house_rules import HouseRules
from euchre.league.reported_score import check_score
from euchre.refusal import Refusal
from euchre.scoring import Contract, score_tricks


def reachable(rules, *, stopped, knockout):
    """Each score and loners by side that a game can end with, found by scoring every hand."""
    hands = set() if rules.stick_the_dealer else {(0, 0, 0, 0)}
    for maker, alone, tricks in product((0, 1), (False, True), range(6)):
        for defender in {None, 1 - maker if alone and rules.defend_alone else None}:
            result = score_tricks(Contract(maker, next(iter(Suit)), alone, defender), tricks, rules)
            made = alone and tricks == 5
            hands.add((*result.added_to((0, 0)), made and maker == 0, made and maker == 1))
    ends, games = set(), {(0, 0, 0, 0)}
    for played in range(12):
        over = {g for g in games if (played >= rules.hands if rules.hands else max(g[:2]) >= 5)}
        over -= {game for game in over if knockout and game[0] == game[1]}
        ends |= {g for g in (games if stopped else over) if not (knockout and g[0] == g[1])}
        games = {tuple(map(sum, zip(g, h, strict=True))) for g in games - over for h in hands}
    return ends


def accepted(rules, score, loners, **how):
    try:
        check_score(rules, score, loners, **how)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("length", [{"points": 5}, {"hands": 2}])
@pytest.mark.parametrize(
    "house", [{}, {"stick_the_dealer": False}, {"euchred_loner": 3}, {"defend_alone": True}]
)
def test_a_score_is_accepted_just_when_some_game_ends_with_it(length, house):
    rules, scores = HouseRules(**length, **house), list(product(range(10), repeat=2))
    for stopped, knockout in product((False, True), repeat=2):
        how = {"stopped": stopped, "knockout": knockout}
        ends = reachable(rules, **how)
        assert {s for s in scores if accepted(rules, s, None, **how)} == {e[:2] for e in ends}
        assert ends == {
            (*score, ours, theirs)
            for score, ours, theirs in product(scores, range(3), range(3))
            if accepted(rules, score, (ours, 0, 0, theirs), **how)
        }


@pytest.mark.parametrize(
    ("rules", "score", "loners", "cause"),
    [
        ({}, (9, 7), None, "goes on until a side reaches 10"),
        ({}, (10, 11), None, "ends as soon as one side reaches 10"),
        ({}, (3, 10**30), None, "at most 13"),
        ({}, (13, 2), (0, 0, 0, 0), "only a loner can take a side to 13"),
        ({}, (10, 3), (0, 1, 0, 0), "1 loner has at least 4 points, not 3"),
        ({}, (10, -1), None, "negative"),
        ({"hands": 8}, (4, 3), None, "at most 7 hands, and the game has 8"),
        ({"hands": 8}, (12, 6), (0, 0, 0, 0), "at least 9 hands with 0 loners made"),
    ],
)
def test_a_refusal_names_the_cause(rules, score, loners, cause):
    with pytest.raises(Refusal, match=cause):
        check_score(HouseRules(**rules), score, loners)


def test_a_renege_against_a_loner_is_worth_four_where_it_is_penalised():
    assert accepted(HouseRules(misplays="penalise"), (13, 2), (0, 0, 0, 0))
