"""Neither a game's length, one lucky night nor the order of entry buys a rank."""

import json

import pytest

from bot.league.history import find_player, history
from bot.league.importing import store_sheet
from bot.league.model import ALL_TIME
from bot.league.seasons import find_season, set_ranking
from bot.league.standings import count_season, standings
from bot.league.undoing import undo_import
from bot.skill.model import Accuracy, Loss
from bot.tables.kinds import Kind
from euchre.house_rules import HouseRules
from euchre.league.standings import Measure, Ranking
from storage.db.connect import connected, sqlite_path
from storage.db.postgres import Postgres
from storage.db.sqlite import SQLite
from storage.skill import figures as skill
from tests.league.leagues import CLUB, NOW, column, entrant, finish, load, record, sheet, table_of
from tests.league.organising import ask, organise, store
from tests.storage.snapshot import RELEASED

RELEASED_SERVER = 1456074443980800032
WEEK_1 = [f"2025-03-04,,Ann & Bob,Cy & Di,{points},10" for points in (2, 3, 4)]
WEEK_2 = [f"2025-03-11,,Ann & Bob,Cy & Di,10,{points}" for points in (2, 3, 4)]


@pytest.mark.parametrize("measure", [None, Measure.AVERAGE, Measure.POINTS])
async def test_losing_a_long_game_does_not_lead_those_who_won_two(database, measure):
    long_game = await finish(database, rules=HouseRules(points=60))
    assert min(long_game.game.score) > 25
    for _ in range(2):
        await record(database, "Wes Xi Yan Zed", (10, 5))
    await set_ranking(database, CLUB, measure, None)
    table = await table_of(database)
    assert [row["name"] for row in table[:2]] == ["Wes", "Yan"]
    [ann] = (row for row in table if row["name"] == "Ann")
    assert (ann["games"], ann["points"], abs(ann["rating"] - 1500)) == (1, 0, 12)
    assert (ann["rank"] is None) == (measure is not None)


async def test_a_night_or_a_match_counts_for_points_at_any_length(database):
    night = await finish(database, rules=HouseRules(hands=8), kind=Kind.NIGHT, night_id=7)
    match = await finish(database, rules=HouseRules(points=5), kind=Kind.TOURNAMENT, match_id=7)
    assert (await column(database, "points"))["Ann"] == night.game.score[0] + match.game.score[0]


async def test_a_visitors_lucky_night_does_not_lead_the_regulars(club):
    scores = ["10-6", "10-6", "6-10"] * 12
    regulars = [f"2025-03-04,{n},Ann & Bob,Cy & Di,{score}" for n, score in enumerate(scores, 1)]
    visit = [f"2025-03-11,{n},Vera & Guest,Guest & Guest,10-0" for n in range(1, 13)]
    await store(club, *regulars, *visit)
    table = await standings(club.db, club.guild.id)
    assert [row.rank for row in table.rows] == [1, 1, 3, 3, None]
    assert max(table.rows, key=lambda row: row.tally.rating).name == "Vera"
    page = await ask(club, club.members[0], "standings")
    assert "1. Ann (rated" in page.content
    assert "A rank takes 15 games" in page.embeds[0].footer.text
    await organise(club, "ranking", minimum_games=1)
    assert "1. Vera (rated" in await club.say(club.members[0], "standings")
    assert "half as many games as anyone" in await organise(club, "ranking", minimum_games=0)


@pytest.mark.parametrize("weeks", [(WEEK_1, WEEK_2), (WEEK_2, WEEK_1)])
async def test_ratings_form_and_history_follow_the_date_played(database, weeks):
    for week in weeks:
        await store_sheet(database, CLUB, sheet(*week))
        for season in (1, ALL_TIME):
            await count_season(database, CLUB, season, checkpoint_every=1)
    for season in (1, ALL_TIME):
        assert (await column(database, "rating", season=season))["Ann"] == 1506
        assert (await column(database, "form", season=season))["Ann"] == "LLWWW"
    past = await history(database, CLUB, (await find_player(database, CLUB, entrant("Ann"))).id)
    assert [game.result.played_on.day for game in past.games] == [11] * 3 + [4] * 3


async def test_a_game_entered_behind_a_checkpoint_takes_its_place(database):
    await load(database, "2030-01-01,,Ann & Bob,Cy & Di,10,2")
    await count_season(database, CLUB, 1, checkpoint_every=1)
    await record(database, "Ann Cy Bob Di", (3, 10))
    assert (await column(database, "form"))["Ann"] == "LW"


async def test_a_sheet_imported_again_with_the_right_date_moves(database):
    await load(database, *WEEK_2)
    wrong = await load(database, *(row.replace("2025", "2026") for row in WEEK_1))
    await undo_import(database, CLUB, wrong.number, None, NOW)
    await load(database, *WEEK_1)
    await load(database, ",,Ann & Bob,Cy & Di,7,7")
    assert (await column(database, "form"))["Ann"] == "LWWWT"


async def release_with(url, *changes):
    """The released database: a pick-up game to the server's 2 points, and a night's game."""
    path = sqlite_path(url)
    released = await (SQLite.open(path) if path else Postgres.open(url))
    async with released.transaction() as tx:
        await tx.execute_script((RELEASED / "schema-9.sql").read_text("utf-8"))
        for change in changes:
            await tx.execute(change)
    await released.close()


NO_NIGHT = "DELETE FROM league_results WHERE id = 2"


@pytest.mark.parametrize(
    ("changes", "ranking"),
    [
        ([NO_NIGHT], Ranking(Measure.RATING, 0)),
        ([], Ranking(Measure.AVERAGE)),
        ([NO_NIGHT, "UPDATE league_results SET plays = NULL"], Ranking(Measure.AVERAGE)),
        ([NO_NIGHT, "UPDATE tables SET match_id = 1"], Ranking(Measure.AVERAGE)),
        ([NO_NIGHT, "UPDATE league_seasons SET measure = 'WINS'"], Ranking(Measure.WINS)),
        ([NO_NIGHT, "UPDATE leagues SET season = 2"], Ranking(Measure.AVERAGE)),
    ],
    ids=["pick-up", "a night", "in person", "a match", "chosen", "archived"],
)
async def test_only_a_current_season_of_pick_up_games_moves_to_rating(
    database_url, changes, ranking
):
    await release_with(database_url, *changes)
    async with connected(database_url) as db:
        assert (await find_season(db, RELEASED_SERVER, 1)).ranking == ranking


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        ([], 10),
        (["UPDATE servers SET rules = REPLACE(rules, 'true', 'false')"], 10),
        (["UPDATE servers SET rules = REPLACE(rules, 'points\": 2', 'points\": 25')"], 1),
        (["DELETE FROM servers"], 1),
    ],
)
async def test_a_released_game_keeps_its_points_if_it_is_of_the_usual_length(
    database_url, changes, points
):
    await release_with(database_url, *changes)
    async with connected(database_url) as db:
        assert (await column(db, "points", RELEASED_SERVER))["Adi"] == points


async def test_an_upgrade_recounts_in_order_of_play_and_sums_what_was_judged(database_url):
    checkpoint = json.dumps([[1, "\\\\", 2, 2, 0, 10, 0, 1524.0, "WW"]])
    await release_with(
        database_url,
        f"UPDATE league_seasons SET counted_to = 2, tallies = '{checkpoint}'",
        "UPDATE league_results SET played_at = 5 WHERE id = 2",
        f"UPDATE tables SET judge_version = {skill.JUDGE_VERSION}",
        "DELETE FROM judged_players",
        "INSERT INTO judged_players SELECT id, 1456074443980800036, 5, 1, 2, 3 FROM tables",
    )
    async with connected(database_url) as db:
        assert (await column(db, "form", RELEASED_SERVER))["Chi-Chih"] == "LW"
        adi = Accuracy(1456074443980800036, "Adi", Loss(10, 2, 4, 6))
        assert await skill.of_season(db, RELEASED_SERVER, 1) == (adi,)
