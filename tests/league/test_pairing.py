from collections import Counter
from itertools import combinations
from random import Random

import pytest

from euchre.league.pairing import MAX_PLAYERS, MAX_ROUNDS, Round, chart, next_round
from euchre.league.pairing.history import History
from euchre.league.pairing.lookahead import Lookahead
from euchre.refusal import Refusal


def partners(rounds):
    tables = [table for past in rounds for table in past.tables]
    return Counter(frozenset(pair) for a, b, c, d in tables for pair in ((a, c), (b, d)))


def opponents(rounds):
    tables = [table for past in rounds for table in past.tables]
    return Counter(frozenset((x, y)) for a, b, c, d in tables for x in (a, c) for y in (b, d))


def bye_spread(rounds, players):
    byes = Counter(player for past in rounds for player in past.byes)
    return max(byes[player] for player in players) - min(byes[player] for player in players)


def everyone(past):
    return sorted([*past.byes, *(player for table in past.tables for player in table)])


def drawn_by_lot(players, rounds, random):
    season = []
    for _ in range(rounds):
        drawn = random.sample(players, random.randint(4, len(players)))
        spare = len(drawn) % 4
        tables = tuple(tuple(drawn[n : n + 4]) for n in range(spare, len(drawn), 4))
        season.append(Round(tables, tuple(drawn[:spare])))
    return season


def night_of(players, season=(), *, rounds=6, seed=0):
    night = []
    for _ in range(rounds):
        night.append(next_round(players, night, season, seed=seed))
    return night


def assert_promises_kept(night, players):
    assert all(everyone(past) == sorted(players) for past in night)
    assert all(len(past.byes) == len(players) % 4 for past in night)
    assert max(partners(night).values()) == 1
    assert max(opponents(night).values()) <= (3 if len(players) == 8 else 2)
    assert bye_spread(night, players) <= 1


@pytest.mark.parametrize("size", range(6, 33))
def test_six_rounds_keep_the_promises_whatever_the_season_and_seed(size):
    random = Random(size)
    players = [random.getrandbits(62) for _ in range(size)]
    season = drawn_by_lot([*players, 1, 2, 3], 40, random)
    night = []
    for _ in range(6):
        night.append(next_round(players, night, season, seed=random.getrandbits(32)))
    assert_promises_kept(night, players)


@pytest.mark.parametrize("size", [6, 7, 8, 9, 10, 12])
def test_the_tightest_rooms_never_reach_a_dead_end(size):
    for seed in range(8):
        assert_promises_kept(chart(size, 6, seed=seed), range(size))


def test_a_whole_night_can_be_found_from_its_start_at_every_size():
    # The base of the argument in lookahead.py, on which "for any seed" rests.
    for size in range(6, MAX_PLAYERS + 1):
        ahead = Lookahead(History(range(size), []), 6, 3 if size == 8 else 2)
        assert ahead.way_through(), size


def test_a_round_that_leads_to_a_dead_end_is_not_approved():
    # After these, the partners left for 0 to 2 are each other, and three cannot pair off.
    def shifted(by):
        mates = [3 + (player + by) % 5 for player in range(3)]
        one, other = sorted(set(range(3, 8)) - set(mates))
        return (0, 1, mates[0], mates[1]), (2, one, mates[2], other)

    night = History(range(8), [Round(shifted(by), ()) for by in range(4)])
    assert Lookahead(night, 1, 6).approves(shifted(4))
    assert not Lookahead(night, 2, 6).approves(shifted(4))


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (5, 5), (8, 7)])
def test_a_small_room_partners_everyone_before_anyone_twice(size, rounds):
    night = chart(size, rounds)
    assert partners(night) == dict.fromkeys(map(frozenset, combinations(range(size), 2)), 1)
    assert bye_spread(night, range(size)) == 0


def test_four_players_go_round_evenly():
    assert set(partners(chart(4, 9)).values()) == {3}


def test_the_seed_decides_and_the_order_of_arrival_does_not():
    assert night_of(range(13), seed=5, rounds=2) == night_of(range(12, -1, -1), seed=5, rounds=2)
    assert chart(13, 2, seed=5) != chart(13, 2, seed=6)


def test_a_second_night_brings_new_partners():
    first = chart(24, 3)
    assert not partners(first).keys() & partners(night_of(range(24), first, rounds=3)).keys()


def test_the_season_decides_opponents_too():
    first = chart(24, 2)
    assert not opponents(first).keys() & opponents(night_of(range(24), first, rounds=1)).keys()


def test_tonight_outweighs_the_season():
    season = [Round(((0, 1, 2, 3),), ()), Round(((0, 1, 3, 2),), ())] * 50
    tonight = [Round(((0, 2, 1, 3),), ())]
    assert frozenset((0, 1)) not in partners([next_round(range(4), tonight, season)])


def test_byes_go_round_over_the_season():
    season = []
    for seed in range(4):
        season += night_of(range(13), season, rounds=3, seed=seed)
    assert bye_spread(season, range(13)) == 1


@pytest.mark.parametrize("size", [4, 6, 8, 12, 14])
@pytest.mark.parametrize("late_by", [1, 3])
def test_a_latecomer_plays_at_once(size, late_by):
    for seed in range(3):
        night = chart(size, late_by, seed=seed)
        assert 99 not in next_round([*range(size), 99], night, seed=seed).byes


def test_comings_and_goings_bring_no_partner_twice():
    random = Random(1)
    for seed in range(5):
        night = []
        for _ in range(6):
            present = random.sample(range(18), random.randint(12, 18))
            night.append(next_round(present, night, seed=seed))
            assert everyone(night[-1]) == sorted(present)
        assert max(partners(night).values()) == 1


def test_those_left_when_most_go_home_are_still_seated():
    night = chart(8, 4)
    assert everyone(next_round(range(4), night)) == [0, 1, 2, 3]


def test_the_largest_room_is_seated():
    assert_promises_kept(chart(MAX_PLAYERS, 2), range(MAX_PLAYERS))


@pytest.mark.parametrize(
    ("players", "rounds", "cause"),
    [
        (3, 6, "at least 4 players, not 3"),
        (-1, 6, "at least 4 players, not -1"),
        (MAX_PLAYERS + 1, 6, "at most 200 players"),
        (10**30, 6, "at most 200 players"),
        (8, 0, "1 to 50 rounds"),
        (8, MAX_ROUNDS + 1, "1 to 50 rounds"),
    ],
)
def test_a_chart_past_the_limits_is_refused(players, rounds, cause):
    with pytest.raises(Refusal, match=cause):
        chart(players, rounds)


def test_checking_in_twice_takes_one_seat():
    with pytest.raises(Refusal, match="at least 4 players, not 3"):
        next_round([1, 2, 3, 3], [])
