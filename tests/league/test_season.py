"""A season of nights: totals with and without games, the best N, the grid and the export."""

import csv
import io
from datetime import date

import pytest

from bot.core.runtime.timing import HOUR
from bot.demo.simulator import words_of
from bot.league import scorekeeping
from bot.league.exporting import export
from bot.league.importing import store_sheet
from bot.league.links import link
from bot.league.nights import season_nights, set_totals
from bot.league.seasons import set_ranking, start_season
from bot.league.standings import standings
from bot.league.undoing import undo_import
from euchre.league.nights import NightKey, Total
from euchre.league.sheets import read_sheet
from euchre.league.sheets.questions import Unanswered
from euchre.league.standings import Measure
from euchre.refusal import Refusal
from storage import privacy
from storage.league import players
from storage.league.privacy import about_person
from tests.competitions.nights.evening import Evening
from tests.competitions.nights.hall import Hall
from tests.league.leagues import (
    CLUB,
    NOW,
    RIVAL,
    column,
    dump,
    entrant,
    finish,
    load,
    record,
    seated,
)
from tests.league.organising import ask, choose, confirm, lines_of, organise, store
from tests.league.sheet_texts import read
from tests.support.club import labels

CARDS = "Name,Game 1,Game 2"


async def add(db, *rows, **given):
    return (await store_sheet(db, CLUB, read(*rows), given=given)).comparison.totals


async def grid(db, guild=CLUB, season=1):
    """Each night's title, and its totals by name."""
    nights, roster = await season_nights(db, guild, season), await players.roster(db, guild)
    return {
        night.key.title: {roster[player].name: own.points for player, own in night.scores.items()}
        for night in nights
    }


async def test_a_grid_that_grows_adds_its_new_weeks_and_asks_before_changing_one(database):
    assert await add(database, "Name,Week 2", "Ann,61", "Bob,52") == 2
    assert await add(database, "Name,Week 1,Week 2", "Ann,54,61", "Bob,,52", "Cy,,40") == 2
    before, changed = await grid(database), ("Name,Week 2", "Ann,62", "Bob,52")
    assert list(before) == ["Week 1", "Week 2"]
    with pytest.raises(Unanswered, match="Row 2 gives “Ann” 62, not 61"):
        await add(database, *changed)
    assert await add(database, *changed, changed="keep") == 0
    assert await add(database, *changed, changed="replace") == 1
    assert (await grid(database))["Week 2"] == {"Ann": 62, "Bob": 52, "Cy": 40}
    await undo_import(database, CLUB, 3, None, NOW)
    assert await grid(database) == before


async def test_each_undated_card_is_a_night_unless_it_is_one_that_is_stored(database):
    first, second = ("Ann,10,7", "Bob,4,9", "Cy,5,5"), ("Ann,10,7", "Bob,3,3", "Cy,8,8")
    assert [await add(database, CARDS, *rows) for rows in (first, second, first)] == [3, 3, 0]
    mended = CARDS, *first[:2], "Cy,5,6"
    with pytest.raises(Unanswered, match="already has the night “Night 1”"):
        await add(database, *mended)
    assert await add(database, *mended, **{"same-night": "new"}) == 3
    assert list(await grid(database)) == ["Night 1", "Night 2", "Night 3"]


async def test_a_new_season_has_its_own_week_one_but_not_the_old_ones_again(database):
    old = "Name,Week 1", "Ann,54", "Bob,49"
    await add(database, *old)
    assert (await start_season(database, CLUB, None))[1].number == 2
    assert await add(database, *old) == 0
    assert await add(database, "Name,Week 1", "Ann,54", "Bob,30") == 2
    await set_ranking(database, CLUB, None, None, 1)
    assert await column(database, "rank") == {"Ann": 1, "Bob": 2}
    ever = await standings(database, CLUB, "all time")
    assert [row.tally.nights.total for row in ever.rows] == [108, 79]


async def test_totals_count_for_total_points_once_and_make_no_game_or_rating(database):
    await load(
        database, "2025-03-04,1,Ann & Bob,Cy & Di,10,4", "2025-03-11,1,Ann & Bob,Cy & Di,6,10"
    )
    rated = await column(database, "rating")
    await add(
        database, "Date,Name,Points", "2025-03-04,Ann,30", "2025-03-04,Ed,25", changed="replace"
    )
    assert await column(database, "rating") == rated
    await set_ranking(database, CLUB, Measure.POINTS, None)
    assert await column(database, "points") == {"Ann": 36, "Ed": 25, "Bob": 16, "Cy": 14, "Di": 14}
    ed = [(await column(database, figure))["Ed"] for figure in ("rank", "games", "rating")]
    assert (ed, (await column(database, "points_a_game"))["Ann"]) == ([2, 0, None], 8)


async def test_an_evening_in_person_is_one_night_and_a_pick_up_game_is_none(database):
    await finish(database)
    evening = NOW + 14 * HOUR  # 22:00 on 15 January
    for hours in 0, 3, 8, 24:
        people = seated("Wes Xi Yan Zed")
        await scorekeeping.record(database, CLUB, people, (10, hours % 7), evening + hours * HOUR)
    nights = await grid(database)
    assert {title: totals["Wes"] for title, totals in nights.items()} == {
        "15 Jan 2027": 30,
        "16 Jan 2027": 10,
    }


async def test_typed_totals_replace_or_add_to_games_and_can_be_taken_back(database):
    await record(database, "Wes Xi Yan Zed", (10, 5))
    [night] = await season_nights(database, CLUB, 1)
    wes, xi, yan, _ = night.scores
    other = NightKey(date(2027, 1, 22))
    async with database.transaction() as tx:
        await set_totals(tx, CLUB, night.key, {wes: Total(7)}, extra=True)
        await set_totals(tx, CLUB, night.key, {xi: Total(40, 2), yan: Total(1)})
        await set_totals(tx, CLUB, night.key, {yan: None})
        await set_totals(tx, CLUB, other, {xi: Total(9)})
        await set_totals(tx, CLUB, other, {xi: None})
        with pytest.raises(Refusal, match="from 0 to 999"):
            await set_totals(tx, CLUB, other, {xi: Total(-1)})
    assert await grid(database) == {"15 Jan 2027": {"Wes": 17, "Xi": 40, "Yan": 10, "Zed": 5}}


async def test_totals_follow_a_link_and_are_erased_with_the_rest(database):
    await add(database, "Name,Week 1,Week 2", "Annie,54,", "Nan,,61", "Wes,40,41")
    for guest in "Annie", "Nan":
        await link(database, CLUB, guest, entrant("@Ann"))
    with pytest.raises(Refusal, match="each have a total for “Week 1”"):
        await link(database, CLUB, "Wes", entrant("@Ann"))
    with pytest.raises(Refusal, match="Row 3: “Nan” and “Ann” are linked as one person"):
        await add(database, "Name,Week 3", "Nan,50", "Ann,51")
    assert [totals["Ann"] for totals in (await grid(database)).values()] == [54, 61]
    assert "Your totals for 2 nights." in await about_person(database, 1)
    await privacy.erase_server(database, CLUB)
    assert await dump(database) == ""


async def test_a_minimum_that_nobody_has_reached_leaves_the_season_ranked(database):
    await set_ranking(database, CLUB, None, 4)
    for names in "Ann Bob Cy Di", "Ann Bob Cy Di", "Ann Bob Cy Ed":
        await record(database, names)
    assert [name for name, rank in (await column(database, "rank")).items() if not rank] == ["Ed"]
    await record(database, "Ann Bob Cy Di")
    unranked = {name for name, rank in (await column(database, "rank")).items() if not rank}
    assert unranked == {"Di", "Ed"}


async def test_an_exported_grid_adds_nothing_at_home_and_rebuilds_the_nights_elsewhere(database):
    await add(database, "Name,Week 1,Week 2", "=Ann,54,61", "Bob,49,")
    await load(database, "2025-03-04,1,Wes & Bob,Cy & Di,10,4")
    await load(database, ",1,Wes & Bob,Cy & Di,10,6", ",2,Wes & Cy,Bob & Di,10,6")
    files = {
        name: data async for name, data in export(database, CLUB, await standings(database, CLUB))
    }
    sheet = read_sheet(files["season-1-nights.csv"])
    assert (sheet.doubts, (await store_sheet(database, CLUB, sheet)).number) == ((), None)
    await store_sheet(database, RIVAL, sheet)
    assert list((await grid(database, RIVAL)).values()) == list((await grid(database)).values())


async def test_an_online_nights_game_keeps_its_round_and_counts_even_beside_computers(club):
    evening = Evening(club, 3)
    evening.keep_workers_busy()
    await evening.open(leftovers="computers")
    await evening.organise("round")
    await evening.play_round(1)
    assert {row[0] for row in await club.db.fetch("SELECT round FROM league_results")} == {"1"}
    [totals] = (await grid(club.db, club.guild.id)).values()
    assert totals.keys() == {member.name for member in evening.members}


@pytest.mark.slow
async def test_a_season_begun_from_a_grid_goes_on_with_a_night_to_its_prize_list(club):
    hall, adi = Hall(club, 4), club.members[0]
    names = [member.name for member in hall.members]
    await hall.open()
    header = "Name," + ",".join(f"Week {week}" for week in range(1, 12))
    people = [*names, *(f"Player {letter}" for letter in "ABCDEFGHIJKLMN")]
    rows = [
        ",".join([name, *(str(60 - at - week) for week in range(11))])
        for at, name in enumerate(people)
    ]
    assert "Stored 198 totals of 11 nights" in await store(club, *rows, header=header)
    for member in hall.members:
        await organise(club, "link", guest=member.name, member=member)
    assert "Each player's best 3 count" in await organise(club, "ranking", best=3)
    for _ in range(2):
        await hall.organise("round")
        await hall.enter(1, 10, 4)
    await hall.organise("close")

    page = await ask(club, adi, "standings")
    assert lines_of(page)[:2] == ["# Total Nights", "1 177 12 Adi 👈"]
    assert (len(lines_of(page)), labels(page)) == (19, ["Nights", "Share"])
    assert "Highest night: Adi (60)" in words_of(page)
    assert "12 nights" in await club.say(adi, "stats")
    assert "after 11 nights" in await club.say(adi, "stats", guest="Player A")
    await club.tap(adi, page, "Share")
    assert "1. Adi, Total 177, Nights 12." in club.board().attachments[0].description

    page = (await club.tap(adi, page, "Nights")).response.message
    heading, row = lines_of(page)[::5][:2]
    assert heading == "#8 #9 #10 #11 #12" and row.endswith("*46 – Player A")
    night = await choose(club, page, "#12: ", adi)
    assert sum(int(line.split()[1]) for line in lines_of(night)[1:]) == 56

    _, games, nights = (await ask(club, club.organiser, "league export")).attachments
    played = csv.DictReader(io.StringIO((await games.read()).decode("utf-8-sig")))
    assert [(game["Night"], game["Round"]) for game in played] == [("12", "1"), ("12", "2")]
    assert b"Week 11,2025-12-31,Nights,Total,Best 3" in await nights.read()
    await confirm(club, "season", "Archive")
    assert "1. Adi, Total 177" in club.board().attachments[0].description
