"""Perfect charts, and winners moving up."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from euchre.league.pairing import Round, chart, perfect_chart, perfect_round, winners_move_up
from scripts.whist_starters import first_round

WON, LOST = (10, 4), (4, 10)
THREE_TABLES = Round(((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)), ())


def met(rounds, seats):
    tables = [table for each in rounds for table in each.tables]
    return Counter(frozenset((table[a], table[b])) for table in tables for a, b in seats)


def partners(rounds):
    return met(rounds, [(0, 2), (1, 3)])


def groups(seating):
    return [set(table) for table in seating.tables]


@pytest.mark.parametrize("size", [size for size in range(4, 46) if size % 4 < 2])
def test_a_full_chart_has_every_partner_once_and_every_opponent_twice(size):
    night = chart(size, size - 1 + size % 4, seed=size)
    pairs = list(map(frozenset, combinations(range(size), 2)))
    assert partners(night) == dict.fromkeys(pairs, 1)
    assert met(night, [(0, 1), (1, 2), (2, 3), (3, 0)]) == dict.fromkeys(pairs, 2)
    assert all(sorted(sum(each.tables, each.byes)) == list(range(size)) for each in night)


def test_the_search_finds_the_stored_chart():
    order = list(range(12))
    Random(0).shuffle(order)
    found = tuple(tuple(order[player] for player in table) for table in first_round(12))
    assert perfect_chart(range(12))[0].tables == found


def test_a_night_follows_the_perfect_chart_until_its_players_change():
    players, night = list(range(100, 113)), []
    for _ in range(13):
        night.append(perfect_round(players[::-1], night, seed=4))
    assert night == perfect_chart(players, seed=4)
    assert perfect_round([*players[1:], 999], night[:2], seed=4) is None
    assert perfect_round(players[1:], night[:2], seed=4) is None
    assert perfect_round(range(14), []) is None


def test_winners_go_up_and_the_first_tables_losers_go_to_the_last():
    after = winners_move_up(range(1, 13), [THREE_TABLES], [WON, LOST, WON])
    assert groups(after) == [{1, 3, 6, 8}, {5, 7, 9, 11}, {10, 12, 2, 4}]


def test_a_late_arrival_takes_the_place_of_one_who_left():
    present = {*range(1, 14)} - {7}
    after = winners_move_up(sorted(present), [THREE_TABLES], [WON, LOST, WON])
    assert groups(after) == [{1, 3, 6, 8}, {5, 13, 9, 11}, {10, 12, 2, 4}]


def test_a_late_arrival_plays_and_the_bye_falls_on_the_last_table():
    after = winners_move_up(range(1, 14), [THREE_TABLES], [WON, LOST, WON])
    assert (groups(after)[2], after.byes) == ({10, 12, 2, 13}, (4,))


def test_a_tie_is_settled_by_lot():
    tops = (
        groups(winners_move_up(range(1, 13), [THREE_TABLES], [WON, (7, 7), None], seed=seed))[0]
        for seed in range(10)
    )
    assert set(map(frozenset, tops)) == {frozenset({1, 3, 5, 7}), frozenset({1, 3, 6, 8})}


@pytest.mark.parametrize("steady", [True, False])
def test_moving_up_seats_everyone_parts_partners_and_shares_byes(steady):
    for size in range(4, 24):
        random, night, scores = Random(size), [], []
        for _ in range(8):
            present = range(size) if steady else random.sample(range(size), random.randint(4, size))
            night.append(now := winners_move_up(present, night, scores, seed=size))
            scores = [random.choice([WON, LOST, None]) for _ in now.tables]
            assert sorted(sum(now.tables, now.byes)) == sorted(present)
            assert len(now.byes) == len(present) % 4
            assert set(partners(night[-2:]).values()) == {1}
            byes = [sum(player in each.byes for each in night) for player in present]
            assert not steady or max(byes) - min(byes) <= 1
