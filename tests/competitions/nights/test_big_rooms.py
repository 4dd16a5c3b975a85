"""Pairing and screens at sizes that are too dear to play out."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

from bot.competitions.chart import next_places
from bot.competitions.model import Attendee, Booking, Competition
from bot.competitions.results import results_of
from bot.competitions.scene import NightScene
from bot.competitions.screens.match.cards import match_list
from bot.competitions.screens.night.in_person import chart, guest_list
from bot.competitions.screens.night.overview import overview
from bot.competitions.screens.night.results import results_screen
from bot.competitions.terms import CompetitionKind, CompetitionTerms, Pairing
from bot.core.model import Person
from bot.league.model import Entrant, Entry, LeagueResult
from bot.tables.model import Table
from bot.tables.seating import sit
from euchre.game import Game
from euchre.house_rules import HouseRules
from storage.league import players, results, seasons
from tests.support.club import StackedDealer
from tests.support.message_limits import AWKWARD_NAMES, assert_fits

SNOWFLAKE = 2**62
NIGHT = Competition(
    id=1, guild_id=1, channel_id=1, kind=CompetitionKind.NIGHT, terms=CompetitionTerms(hands=100)
)


@pytest.mark.parametrize("computers", [False, True])
@pytest.mark.parametrize("people", [6, 7, 9, 11, 12, 14, 15])
def test_six_rounds_bring_no_partner_twice_and_share_out_being_left_over(people, computers):
    names, places = dict.fromkeys(range(1, people + 1), "Sam"), []
    for number in range(6):
        places += next_places(
            replace(NIGHT, round=number, terms=CompetitionTerms(computers=computers)),
            names,
            places,
            [],
        )
    assert len(places) == 6 * people
    assert all(place.number for place in places) == (computers or people == 12)
    sides = {}
    for place in places:
        if place.number:
            sides.setdefault((place.round, place.number, place.seat % 2), set()).add(place.user_id)
    assert max(Counter(frozenset(side) for side in sides.values() if len(side) > 1).values()) == 1
    left_over = Counter(place.user_id for place in places if place.left_over)
    assert max(left_over[n] for n in names) - min(left_over[n] for n in names) <= 1


def test_three_among_computers_change_partners():
    names, places = dict.fromkeys((1, 2, 3), "Sam"), []
    for number in range(6):
        places += next_places(
            replace(NIGHT, round=number, terms=CompetitionTerms(computers=True)), names, places, []
        )
    assert sorted(place.user_id for place in places if place.seat == 1) == [1, 1, 2, 2, 3, 3]
    assert {place.number for place in places} == {1}


@pytest.mark.parametrize(
    ("people", "name"), [(67, "Sam"), (99, "Sam"), *product((67, 200), AWKWARD_NAMES)]
)
def test_the_overview_has_room_for_every_table(people, name):
    names = dict.fromkeys(range(1, people + 1), name)
    places = next_places(NIGHT, names, [], [])
    dealt = Game(HouseRules(hands=100), opening_score=(400, 400)).deal(StackedDealer().shuffle())
    games, bookings = {}, []
    for number in range(1, people // 4 + 1):
        here = tuple(place for place in places if place.number == number)
        games[number] = Table(id=number, game=dealt)
        for place in here:
            games[number] = sit(games[number], Person(place.user_id, name), place.seat)
        bookings.append(
            Booking(
                round=1,
                number=number,
                places=here,
                thread_id=SNOWFLAKE + number,
                table_ids=(number,),
                live=True,
            )
        )
    byes = tuple(place for place in places if not place.number)
    night = replace(NIGHT, round=1, guild_id=SNOWFLAKE, bookings=tuple(bookings), byes=byes)
    screen = overview(NightScene(night, games, [Attendee(n, name, 0) for n in names]))
    assert_fits(screen)
    words = screen.body + "".join(name + value for name, value in screen.fields)
    assert re.findall(r"Table (\d+)", words) == [str(booking.number) for booking in bookings]
    assert words.count("👉") == len(bookings)


async def record(db, names, games):
    """Each game is its players' places in `names`, a score, and the loners made in each seat."""
    async with db.transaction() as tx:
        season = await seasons.lock(tx, 1)
        ids = [(await players.enrol(tx, 1, Entrant(n, at))).id for at, n in enumerate(names, 1)]
        rows = [
            LeagueResult(
                n, Entry(tuple(ids[s] for s in seats), score), str(n), night_id=1, loners=loners
            )
            for n, (seats, score, loners) in enumerate(games, 1)
        ]
        await results.insert(tx, 1, season, await results.new_positions(tx, 1, len(rows)), rows)
    return await results_of(db, NIGHT)


async def test_a_bye_costs_nothing_and_honours_are_shared(database):
    games = [((0, 1, 2, 3), (9, 4), (1, 0, 1, 0)), ((0, 4, 1, 2), (6, 8), (1, 0, 0, 1))]
    screen = results_screen(NIGHT, await record(database, ["Ann", "Bo", "Cy", "Di", "Ed"], games))
    assert screen.body.splitlines() == [
        *("**🥇 Cy** · 8.50 pts/game", "2 games: 2 won, 0 lost"),
        *("**🥈 Ed** · 8.00 pts/game", "1 game: 1 won, 0 lost"),
        *("**🥉 Ann** · 7.50 pts/game", "2 games: 1 won, 1 lost"),
        *("**4. Bo** · 5.00 pts/game", "2 games: 0 won, 2 lost"),
        *("**5. Di** · 4.00 pts/game", "1 game: 0 won, 1 lost"),
    ]
    assert dict(screen.fields) == {
        "High game": "Cy, Ann: 9 points",
        "Low score": "Di: 4.00 pts/game",
        "Loners": "Cy, Ann: 2 loners",
    }


async def test_one_lucky_game_does_not_win_a_night(database):
    games = [((0, 1, 2, 3), (9, 4), None)] * 2 + [((4, 1, 2, 0), (16, 0), None)]
    night = await record(database, ["Ann", "Bo", "Cy", "Di", "Ed"], games)
    assert [(row.rank, row.name) for row in night.rows] == [
        *enumerate(["Cy", "Ann", "Di", "Bo"], 1),
        (None, "Ed"),
    ]
    screen = results_screen(NIGHT, night)
    assert "**– Ed** · 16.00" in screen.body
    assert "A rank takes 2 games" in screen.footer
    assert dict(screen.fields)["High game"] == "Cy, Ed: 16 points"


async def test_the_results_of_a_full_room_fit_and_show_the_viewer(club):
    names = [f"{n} {AWKWARD_NAMES[n % 4]}" for n in range(200)]
    games = [(range(at, at + 4), (10, 3), (1, 1, 1, 1)) for at in range(0, 200, 4)]
    screen = results_screen(NIGHT, await record(club.db, names, games), viewer=200)
    assert_fits(screen)
    assert screen.body.endswith(" more")
    assert dict(screen.fields)["You"].startswith("**101. 199 ")


def test_a_steady_night_can_follow_the_perfect_chart():
    names, places = dict.fromkeys(range(1, 9), "Sam"), []
    terms = CompetitionTerms(pairing=Pairing.PERFECT)
    for number in range(7):
        places += next_places(replace(NIGHT, round=number, terms=terms), names, places, [])
    met = Counter(
        (a.user_id, b.user_id, a.seat % 2 == b.seat % 2)
        for a, b in combinations(places, 2)
        if (a.round, a.number) == (b.round, b.number)
    )
    assert met == {(a, b, ours): 2 - ours for a, b in combinations(names, 2) for ours in (1, 0)}


@pytest.mark.parametrize("name", ["Sam", *AWKWARD_NAMES])
def test_a_full_hall_fits_its_chart_overview_and_lists(name):
    names = {n: f"{n} {name}"[:32] for n in range(1, 201)}
    places = next_places(NIGHT, names, [], [])
    bookings = tuple(
        Booking(id=n, round=1, number=n, places=tuple(p for p in places if p.number == n))
        for n in range(1, 51)
    )
    night = replace(
        NIGHT, round=1, bookings=bookings, terms=CompetitionTerms(in_person=True, hands=8)
    )
    guests = [Attendee(-n, name) for n, name in names.items()]
    scene = NightScene(night, {}, guests)
    for screen in (
        chart(night),
        overview(scene),
        match_list(night, 0, 2),
        guest_list(night, guests, 1),
    ):
        assert_fits(screen)
    assert name != "Sam" or chart(night).body.count("Table ") == 50
