from itertools import combinations
from random import Random
from statistics import fmean, pstdev

import pytest

from euchre.cards import PACK, left_bower, right_bower
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.league.company import Company, SharedGames
from euchre.league.play import HandCounts, play_of, total
from euchre.league.rating import rating_changes
from euchre.league.standings import Measure, Ranking, night_ranking, rank
from euchre.league.tally import Tally, count_game
from euchre.refusal import Refusal
from tests.support.games import dealt, played, random_rules, random_states


def ranked(ranking=None, **tallies):
    names = dict(enumerate(tallies))
    table = rank(dict(enumerate(tallies.values())), names, ranking or Ranking())
    return [(row.rank, row.name) for row in table]


@pytest.mark.parametrize(
    ("ratings", "score", "change"),
    [
        ((1500, 1500, 1500, 1500), (10, 9), 12),
        ((1700, 1500, 1300, 1500), (0, 10), -12),
        ((1500, 1500, 1500, 1500), (7, 7), 0),
        # A lead of 400 is odds of ten to one.
        ((1900, 1500), (10, 0), 24 / 11),
        ((2100, 1500, 1800, 1400, 1800, 1600), (10, 0), 24 / 11),
        ((2000, 1500, 1800, 1500), (10, 0), 24 / 11),
        ((2000, 1500, 1800, 1500), (0, 10), -240 / 11),
    ],
)
def test_a_side_is_rated_as_the_mean_of_its_players(ratings, score, change):
    assert rating_changes(ratings, score) == pytest.approx((change, -change))


@pytest.mark.parametrize(
    ("ratings", "score", "changes"),
    [
        ((1500, 1500, 1500), (4, 10, 7), [-12, 12, 0]),
        ((1500, 1500, 1500), (8, 8, 2), [6, 6, -12]),
        ((1900, 1500, 1500), (5, 10, 2), [-108 / 11, 186 / 11, -78 / 11]),
    ],
)
def test_three_players_are_rated_pair_by_pair(ratings, score, changes):
    assert rating_changes(ratings, score) == pytest.approx(changes)


def test_of_three_players_a_shared_top_score_is_a_tie_and_second_is_a_loss():
    tallies = {}
    count_game(tallies, (1, 2, 3), (8, 8, 2))
    count_game(tallies, (1, 2, 3), (10, 7, 2))
    assert [tally.form for tally in tallies.values()] == ["TW", "TL", "LL"]


def test_a_game_counts_for_both_partners_and_against_both_opponents():
    tallies = {}
    count_game(tallies, (1, 2, 3, 4), (10, 6))
    count_game(tallies, (1, 3, 2, 4), (8, 8))
    one, four = tallies[1], tallies[4]
    assert (one.wins, one.losses, one.ties, one.points, one.form) == (1, 0, 1, 18, "WT")
    assert (four.wins, four.losses, four.ties, four.average, four.rating) == (0, 1, 1, 7, 1488)


def test_a_rating_is_provisional_for_ten_games():
    assert Tally(games=9).provisional
    assert not Tally(games=10).provisional


def test_the_rating_after_every_game_is_kept_without_drift():
    rng, tally, seen = Random(1), Tally(), [1500]
    for change in [24, -24, *(rng.uniform(-24, 24) for _ in range(500))]:
        tally.add(10, 0, change)
        seen.append(round(tally.rating))
    assert (tally.ratings(), tally.form) == (seen, "WWWWW")


@pytest.mark.parametrize(
    ("measure", "leader"),
    [
        (Measure.AVERAGE, "sharp"),
        (Measure.POINTS, "keen"),
        (Measure.WINS, "steady"),
        (Measure.WIN_RATE, "lucky"),
        (Measure.RATING, "strong"),
    ],
)
def test_the_chosen_measure_ranks(measure, leader):
    table = ranked(
        Ranking(measure),
        sharp=Tally(2, 1, 1, 30),
        keen=Tally(20, 2, 18, 100),
        steady=Tally(9, 6, 3, 80),
        lucky=Tally(1, 1, 0, 10),
        strong=Tally(4, 3, 1, 36, rating=1540),
    )
    assert table[0] == (1, leader)


def test_wins_then_average_then_difference_break_a_tie_and_the_rest_share_a_rank():
    assert ranked(
        Ranking(Measure.POINTS),
        last=Tally(5, 2, 3, 40, 45),
        Twin=Tally(5, 2, 3, 40, 41),
        sibling=Tally(5, 2, 3, 40, 41),
        average=Tally(4, 2, 2, 40, 50),
        wins=Tally(6, 3, 3, 40, 60),
    ) == [(1, "wins"), (2, "average"), (3, "sibling"), (3, "Twin"), (5, "last")]


def test_too_few_games_are_listed_last_without_a_rank():
    table = ranked(Ranking(minimum_games=3), new=Tally(2, 2, 0, 24), old=Tally(3, 0, 3, 9))
    assert table == [(1, "old"), (None, "new")]


def test_the_minimum_is_not_negative():
    with pytest.raises(Refusal, match="from 0 to"):
        Ranking(minimum_games=-1)


def test_a_long_good_run_makes_a_better_partner_than_one_lucky_game():
    company = Company()
    company.add((1, 3, 2, 4), 0, (10, 0))
    for score in [(0, 10), (0, 10), (0, 10), (10, 0), (5, 5)]:
        company.add((2, 1, 4, 3), 1, score)
    assert company.best_partner() == SharedGames(3, wins=3, losses=1, ties=1)
    assert company.opponents() == [
        SharedGames(4, 4, 1, 1),
        SharedGames(2, 3, 1, 1),
        SharedGames(3, 1, 0, 0),
    ]


def test_a_lone_march_is_a_call_a_march_and_a_loner_made():
    game = dealt("9s Ts Qs Ks As/Jh Jd Ah Kh Qh/9c Tc Qc Kc Ac/9d Td Qd Kd Ad", "9h")
    game = played(game, "order alone, discard 9h")
    while game.turn is not None:
        game = game.after(game.turn, game.hand.legal(game.turn)[0])
    assert play_of(game, 1) == HandCounts(
        1, 1, made=1, marches=1, loners=1, loners_made=1, bowers=2
    )
    assert play_of(game, 3) == HandCounts(hands=1)


def test_every_contract_is_one_players_call_and_every_euchre_is_theirs():
    rng = Random(5)
    for _ in range(10):
        *_, game = random_states(rng, random_rules(rng))
        hands = [hand.public for hand in game.hands]
        counted = total(play_of(game, seat) for seat in range(4))
        assert counted.calls == sum(hand.contract is not None for hand in hands)
        assert counted.euchred == sum(hand.result.outcome.value == "euchre" for hand in hands)


def test_no_hands_add_up_to_nothing():
    assert play_of(Game(HouseRules()), 0) == HandCounts()


def test_the_bowers_expected_are_those_of_every_possible_deal():
    counts = []
    for upcard in PACK[:6]:  # the four suits are alike
        bowers = {right_bower(upcard.suit), left_bower(upcard.suit)}
        rest = [card in bowers for card in PACK if card != upcard]
        counts += map(sum, combinations(rest, 5))
    play = HandCounts(hands=10_000)
    mean, spread = 10_000 * fmean(counts), 2 * 100 * pstdev(counts)
    assert play.bowers_expected == pytest.approx(mean)
    assert play.bowers_usual == range(round(mean - spread), round(mean + spread) + 1)


@pytest.mark.parametrize(
    ("measure", "order"),
    [
        (Measure.AVERAGE, [(1, "Bob"), (2, "Ann"), (3, "Cy"), (None, "Di")]),
        (Measure.POINTS, [(1, "Ann"), (2, "Cy"), (3, "Bob"), (4, "Di")]),
        (Measure.WINS, [(1, "Cy"), (2, "Bob"), (3, "Ann"), (4, "Di")]),
    ],
)
def test_only_a_night_ranked_by_average_asks_for_half_the_games(measure, order):
    tallies = {
        0: Tally(games=5, wins=2, points=45),
        1: Tally(games=3, wins=3, points=33),
        2: Tally(games=5, wins=4, points=40),
        3: Tally(games=2, wins=1, points=26),
    }
    names = dict(enumerate(["Ann", "Bob", "Cy", "Di"]))
    rows = rank(tallies, names, night_ranking(measure, tallies.values()))
    assert [(row.rank, row.name) for row in rows] == order
