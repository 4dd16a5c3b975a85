"""Matches, fixtures, tables and brackets of fixed teams."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from euchre.league.teams.draw import TournamentFormat, TournamentPlan, draw_tournament
from euchre.league.teams.fixtures import round_robin
from euchre.league.teams.match import Match
from euchre.league.teams.table import team_table
from euchre.refusal import Refusal

ROUND_ROBIN, KNOCKOUT, BOTH = TournamentFormat
SIZES = range(2, 65)
WON, LOST, TIED = (10, 4), (6, 10), (7, 7)


def plan(format, teams, **terms):
    return TournamentPlan(format, tuple(range(teams)), **terms)


def won_by(team, match):
    score = WON if match.teams[0] == team else WON[::-1]
    return replace(match, scores=(score,) * (match.best_of // 2 + 1))


def played_out(plan, choose=min, played=(), **withdrawals):
    """Every match, each won by the team that `choose` picks from its two."""
    played = list(played)
    while not (draw := draw_tournament(plan, played, **withdrawals)).over:
        played += [won_by(choose(match.teams), match) for match in draw.matches if not match.over]
    return played


@pytest.mark.parametrize(
    ("best_of", "knockout", "scores", "over", "winner"),
    [
        (1, False, [], False, None),
        (1, False, [LOST], True, 8),
        (1, False, [TIED], True, None),
        (1, True, [TIED], False, None),
        (1, True, [TIED, WON], True, 7),
        (3, False, [WON, LOST], False, None),
        (3, False, [WON, WON], True, 7),
        (3, False, [WON, TIED], False, None),
        (3, False, [WON, TIED, TIED], True, 7),
        (3, False, [WON, TIED, LOST], True, None),
        (3, True, [WON, TIED, LOST], False, None),
        (5, True, [LOST, LOST, WON, WON], False, None),
        (5, True, [LOST, LOST, WON, LOST], True, 8),
    ],
)
def test_a_match_ends_when_it_cannot_be_caught_up(best_of, knockout, scores, over, winner):
    match = Match(1, (7, 8), knockout, best_of, tuple(scores))
    assert (match.over, match.winner, match.tied) == (over, winner, over and winner is None)


def test_a_game_after_the_deciding_one_does_not_count():
    match = Match(1, (7, 8), best_of=3, scores=(WON, WON, LOST))
    assert (match.counted, match.games_won, match.points) == ((WON, WON), (2, 0), (20, 8))


def test_a_forfeit_loses_whatever_the_score_and_two_are_no_tie():
    match = Match(1, (7, 8), best_of=3, scores=(WON,), forfeited=frozenset({7}))
    assert (match.over, match.winner) == (True, 8)
    both = replace(match, forfeited=frozenset({7, 8}))
    assert [(row.losses, row.match_points) for row in team_table([7, 8], [both])] == [(1, 0)] * 2


def test_every_round_robin_has_each_pair_meet_once_in_the_fewest_rounds():
    for size in SIZES:
        rounds = round_robin(size)
        matches = [match for each in rounds for match in each.matches]
        assert sorted(tuple(sorted(pair)) for pair in matches) == [*combinations(range(size), 2)]
        assert len(rounds) == size - 1 + size % 2
        for each in rounds:
            assert sorted(sum(each.matches, each.byes)) == list(range(size))
        assert sorted(team for each in rounds for team in each.byes) == [*range(size)] * (size % 2)
        first = Counter(one for one, _ in matches)
        assert {first[team] for team in range(size)} <= {(size - 1) // 2, size // 2}


def test_in_every_bracket_the_best_seeds_get_the_byes_and_meet_last():
    for size in SIZES:
        knockout = plan(KNOCKOUT, size)
        bracket = draw_tournament(knockout, played_out(knockout)).bracket
        byes = [slot.winner for slots in bracket.rounds for slot in slots if slot.bye]
        assert sorted(byes) == list(range(2 ** (size - 1).bit_length() - size))
        for slots in bracket.rounds:
            assert sorted(slot.winner for slot in slots) == list(range(len(slots)))
            assert all(sum(slot.teams) == 2 * len(slots) - 1 for slot in slots if slot.match)


def test_in_every_bracket_all_but_the_champion_lose_once():
    for size in SIZES:
        knockout = plan(KNOCKOUT, size, knockout_best_of=(1, 3, 5)[size % 3])
        draw = draw_tournament(knockout, played_out(knockout, Random(size).choice))
        losers = [team for match in draw.matches for team in match.teams if team != match.winner]
        assert sorted(losers + draw.champions) == list(range(size))
        assert (len(draw.champions), draw.unseated) == (1, [])


def test_in_every_bracket_a_reversed_result_unseats_just_the_matches_that_it_led_to():
    for size in SIZES:
        knockout, random = plan(KNOCKOUT, size), Random(size)
        played = played_out(knockout, random.choice)
        wrong = random.choice(played)
        led_to, last = [], wrong
        for match in sorted(played, key=lambda match: match.round):
            if match.round > last.round and last.winner in match.teams:
                led_to.append(last := match)
        right = won_by(sum(wrong.teams) - wrong.winner, wrong)
        redrawn = draw_tournament(knockout, [right if m is wrong else m for m in played])
        assert redrawn.unseated == led_to
        assert redrawn.over == (not led_to)
        same_winner = replace(wrong, scores=tuple((a + 1, b + 1) for a, b in wrong.scores))
        kept = draw_tournament(knockout, [same_winner if m is wrong else m for m in played])
        assert kept.unseated == []


def test_every_bracket_finishes_whoever_withdraws_and_unseats_nothing():
    for size in SIZES:
        knockout, random = plan(KNOCKOUT, size), Random(size)
        played, gone = [], []
        while not (draw := draw_tournament(knockout, played, gone)).over:
            waiting = [match for match in draw.matches if not match.over]
            assert not {team for match in waiting for team in match.teams} & set(gone)
            played += [won_by(random.choice(match.teams), match) for match in waiting]
            gone += random.sample(sorted(set(range(size)) - set(gone)), size // 8)
        assert (len(draw.champions), draw.unseated) == (1, [])


def test_when_both_teams_forfeit_the_next_opponent_has_a_bye():
    nobody = Match(1, (1, 2), knockout=True, forfeited=frozenset({1, 2}))
    draw = draw_tournament(plan(KNOCKOUT, 4), [nobody])
    assert not draw.over
    draw = draw_tournament(plan(KNOCKOUT, 4), [nobody, Match(1, (3, 0), True, scores=(WON,))])
    assert (draw.over, draw.champions) == (True, [3])


def test_level_teams_are_parted_by_their_meeting_then_difference_then_points():
    def ranks(*results):
        matches = [Match(1, (one, other), scores=((a, b),)) for one, other, a, b in results]
        return [f"{row.rank}{row.team}" for row in team_table("ABCD", matches)]

    assert ranks(("B", "A", 10, 9), ("A", "C", 10, 0)) == ["1B", "2A", "3D", "4C"]
    assert ranks(("A", "C", 12, 9), ("B", "D", 10, 0)) == ["1B", "2A", "3C", "4D"]
    assert ranks(("A", "C", 10, 8), ("B", "D", 11, 9)) == ["1B", "2A", "3D", "4C"]
    assert ranks(("A", "B", 10, 5), ("B", "C", 10, 5), ("C", "A", 10, 5))[:3] == ["1A", "1B", "1C"]
    assert ranks(("C", "D", 7, 7), ("B", "A", 10, 9)) == ["1B", "2C", "2D", "4A"]


def test_the_top_of_a_round_robin_goes_on_and_a_correction_there_unseats_the_final():
    both = plan(BOTH, 6, knockout_best_of=3)
    assert draw_tournament(both).bracket is None
    *league, final = played_out(both, max)
    assert (len(league), final.teams, final.best_of) == (15, (5, 4), 3)
    assert draw_tournament(both, [*league, final]).champions == [5]

    def corrected(winner, loser):
        changed = [won_by(winner, m) if {*m.teams} == {winner, loser} else m for m in league]
        return draw_tournament(both, [*changed, final])

    assert corrected(3, 4).unseated == [final]
    swapped = corrected(4, 5)
    assert (swapped.bracket.seeds, swapped.unseated, swapped.champions) == ((4, 5), [], [5])


def test_a_withdrawn_team_keeps_its_results_forfeits_the_rest_and_does_not_qualify():
    both = plan(BOTH, 4)
    first = next(match for match in draw_tournament(both).matches if 0 in match.teams)
    draw = draw_tournament(both, played_out(both, min, [won_by(0, first)], withdrawn=[0]), [0])
    last = draw.table[-1]
    assert (last.team, last.rank, last.wins, last.losses, last.points) == (0, None, 1, 2, 10)
    assert draw.bracket.seeds == (1, 2)


def test_a_team_that_leaves_the_knockout_changes_no_seed():
    both = plan(BOTH, 5, qualifiers=4)
    league = [match for match in played_out(both) if not match.knockout]
    bracket = draw_tournament(both, league, withdrawn_from_knockout=[0]).bracket
    assert (bracket.seeds, bracket.rounds[1][0].teams) == ((0, 1, 2, 3), (3, None))


@pytest.mark.parametrize(
    ("teams", "terms", "cause"),
    [
        (1, {}, "2 to 64 teams, not 1"),
        (65, {}, "2 to 64 teams, not 65"),
        (4, {"knockout_best_of": 2}, "1, 3 or 5 games, not 2"),
        (4, {"qualifiers": 5}, "at most all 4 teams"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(teams, terms, cause):
    with pytest.raises(Refusal, match=cause):
        plan(BOTH, teams, **terms)
