"""Score sheets into a league, and a league out as score sheets."""

import asyncio
import csv
import io
import json
from contextlib import asynccontextmanager

import pytest

from bot.league import exporting, scorekeeping
from bot.league.comparing import compare
from bot.league.importing import store_sheet
from bot.league.links import link
from bot.league.model import Entrant
from bot.league.previews import KEPT_MINUTES, Draft, Previews
from bot.league.scorekeeping import correct, void
from bot.league.seasons import start_season
from bot.league.standings import standings
from bot.tables.terms import Terms
from euchre.league.sheets import MAX_BYTES, read_sheet
from euchre.refusal import Refusal
from storage.db.connect import connected
from storage.db.database import Unavailable
from storage.league.staging import Interrupted
from tests.league.leagues import (
    CLUB,
    NOW,
    RIVAL,
    column,
    dump,
    entrant,
    finish,
    load,
    long_sheet,
    record,
    sheet,
    signed,
    table_of,
)
from tests.support.shared import SHARED, needs_shared

FIRST = "2024-03-01,1,Wes & Xi,Yan & Zed,10,4"
DRAFT = Draft(b"sheet", 1, 1)
SECOND = "2024-03-08,1,Wes & Yan,Xi & Zed,6,10"


async def exported(db, guild=CLUB, **options):
    files = exporting.export(db, guild, await standings(db, guild), **options)
    return {name: data async for name, data in files}


async def staged_rows(db):
    return (await db.fetch("SELECT COUNT(*) FROM league_results"))[0][0]


class Stalling:
    """The real database, which keeps an import waiting once it has written some of its games."""

    def __init__(self, db):
        self.db, self.fetch = db, db.fetch
        self.stalled, self.go_on = asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def transaction(self):
        if await staged_rows(self.db) >= 100:
            self.stalled.set()
            await self.go_on.wait()
        async with self.db.transaction() as tx:
            yield tx


async def half_stored(db):
    """An import of 250 games that has stopped partway, and the event that lets it go on."""
    slow = Stalling(db)
    task = asyncio.create_task(store_sheet(slow, CLUB, long_sheet(250)))
    await slow.stalled.wait()
    return task, slow.go_on


@needs_shared
async def test_the_real_tournament_imports_to_its_known_totals_and_only_once(database):
    tournament = read_sheet((SHARED / "scoresheets/tournament.csv").read_bytes())
    expected = json.loads((SHARED / "scoresheets/tournament.expected.json").read_text())
    assert len((await store_sheet(database, CLUB, tournament)).ids) == 36
    assert not (await store_sheet(database, CLUB, tournament)).ids
    table = await table_of(database)
    assert {row["name"]: {key: row[key] for key in expected["Alder"]} for row in table} == expected


async def test_a_preview_stores_nothing_and_says_who_is_new(database):
    await finish(database)
    await record(database, "Martha Xi Yan Zed")
    before = await dump(database)
    found = await compare(database, CLUB, sheet(",,ann & Marta,Xi & Wes,10,4"))
    assert (found.guests, found.known["ann"].user_id) == (["Marta", "Wes"], 1)
    assert ["“Marta” looks like “Martha”" in doubt for doubt in found.doubts] == [True]
    assert await dump(database) == before


async def test_a_sheet_that_has_grown_adds_only_its_new_rows_even_in_a_new_season(database):
    await load(database, FIRST)
    await start_season(database, CLUB, None)
    imported = await load(database, FIRST, SECOND)
    assert (len(imported.ids), imported.comparison.already_stored) == (1, 1)
    assert await column(database, "points") == {"Xi": 10, "Zed": 10, "Wes": 6, "Yan": 6}


async def test_games_are_rated_by_date_and_round_however_the_sheet_is_sorted(database):
    rows = [FIRST, "2024-03-01,2,Wes & Xi,Yan & Zed,3,10", "2024-03-01,10,Wes & Xi,Yan & Zed,9,9"]
    await load(database, SECOND, *reversed(rows))
    assert (await column(database, "form"))["Wes"] == "WLTL"


async def test_importing_again_undoes_no_correction_and_says_so(database):
    first, second = (await load(database, FIRST, SECOND)).ids
    await correct(database, CLUB, first, signed(), score=(10, 9))
    await void(database, CLUB, second, signed())
    again = await load(database, FIRST, SECOND)
    assert not again.ids
    assert [doubt.split(".")[0] for doubt in again.comparison.doubts] == [
        f"Row 2 is game {first}, which now has other players or another score",
        f"Row 3 is game {second}, which is void",
    ]


async def test_a_score_retyped_in_the_sheet_is_a_doubt(database):
    [game] = (await load(database, FIRST)).ids
    found = await compare(database, CLUB, sheet("2024-03-01,1,Zed & Yan,Xi & Wes,5,10"))
    assert len(found.games) == 1
    assert f"Row 2 is game {game} with another score" in found.doubts[0]


async def test_a_game_is_known_again_under_a_linked_name_or_if_it_was_recorded(database):
    await load(database, FIRST)
    await link(database, CLUB, "Wes", entrant("@Ann"))
    await record(database, "Vic Xi Yan Zed", (10, 5))
    for row in (FIRST.replace("Wes", "Ann"), "2027-01-15,,Xi & Zed,Vic & Yan,5,10"):
        again = await load(database, row)
        assert (again.ids, again.comparison.already_stored) == (range(0), 1)


async def test_a_sheet_that_seats_one_person_under_two_names_stores_nothing(database):
    await load(database, FIRST)
    await link(database, CLUB, "Wes", entrant("@Ann"))
    with pytest.raises(Refusal, match="Row 3: “Wes” and “Ann” are linked as one person"):
        await load(database, SECOND, "2024-03-09,1,Wes & New,Ann & Zed,10,0")
    assert await staged_rows(database) == 1


@pytest.mark.parametrize("file_bytes", [MAX_BYTES, 300], ids=["one file", "several"])
async def test_an_export_adds_nothing_at_home_and_rebuilds_the_table_elsewhere(
    database, file_bytes
):
    awkward = ["=1+1", "Bye", "007", 'Smith, "Jo" & Co', "-", "李明", "Total", "ann"]
    for names in (awkward[:4], awkward[4:], awkward[:4]):
        await scorekeeping.record(database, CLUB, [*map(Entrant, names)], (10, 0), NOW)
    for seed in range(4):
        table = await finish(database, seed=seed)
    await finish(database, terms=Terms(casual=True))
    first, _ = (await load(database, FIRST, SECOND)).ids
    await void(database, CLUB, table.id, signed())
    await correct(database, CLUB, first, signed(), score=(0, 10))
    await link(database, CLUB, "Wes", entrant("@Bob"))

    files, before = await exported(database, file_bytes=file_bytes), await table_of(database)
    rows = list(
        csv.DictReader(io.StringIO(files.pop("season-1-standings.csv").decode("utf-8-sig")))
    )
    assert [int(row["Points"]) for row in rows] == [row["points"] for row in before]
    assert "'=1+1" in [row["Name"] for row in rows]
    assert "'=1+1" in files.pop("season-1-nights.csv").decode()
    assert (len(files) > 1) == (file_bytes < MAX_BYTES)
    for data in files.values():
        await store_sheet(database, RIVAL, read_sheet(data))
    assert await table_of(database, RIVAL) == before

    await scorekeeping.record(
        database, CLUB, [Entrant("Renamed", 3), *map(Entrant, "XYZ")], (1, 0), 0
    )
    for data in files.values():
        assert not (await store_sheet(database, CLUB, read_sheet(data))).ids


async def test_an_export_keeps_each_players_loners(database):
    header = "Name,Partner,Opponent 1,Opponent 2,Round,Total,Successful Loners\n"
    rows = "A,B,C,D,1,10,1\nB,A,C,D,1,10,2\nC,D,A,B,1,4,3\nD,C,A,B,1,4,0"
    await store_sheet(database, CLUB, read_sheet((header + rows).encode()))
    [game] = read_sheet((await exported(database))["season-1-games.csv"]).games
    assert (game.sides, game.loners, game.round) == ((("A", "B"), ("C", "D")), (1, 2, 3, 0), "1")


async def test_a_half_stored_import_is_invisible_and_games_go_on_beside_it(database):
    task, go_on = await half_stored(database)
    await finish(database)
    assert set(await column(database, "games")) == {"Ann", "Bob", "Cy", "Di"}
    go_on.set()
    await task
    assert sum((await column(database, "games")).values()) == 4 * 251


async def test_an_import_cut_off_by_a_crash_shows_nothing_and_can_be_run_again(database):
    task, _ = await half_stored(database)
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
    assert await table_of(database) == []
    await store_sheet(database, CLUB, long_sheet(250))
    assert await staged_rows(database) == 250
    assert sum((await column(database, "games")).values()) == 4 * 250


async def test_a_link_during_an_import_stops_it_whole(database):
    await record(database, "Wes Xi Yan Zed")
    task, go_on = await half_stored(database)
    await link(database, CLUB, "Wes", entrant("@Ann"))
    go_on.set()
    with pytest.raises(Interrupted):
        await task
    assert set(await column(database, "games")) == {"Ann", "Xi", "Yan", "Zed"}
    assert await staged_rows(database) == 1
    assert "Guest" not in await dump(database)


async def test_one_sheet_confirmed_twice_at_once_is_stored_once(database, database_url):
    big = long_sheet(300)
    taps = await asyncio.gather(*(store_sheet(database, CLUB, big) for _ in range(2)))
    assert sorted(len(tap.ids) for tap in taps) == [0, 300]
    async with connected(database_url) as other:
        racing = (store_sheet(process, RIVAL, big) for process in (database, other))
        await asyncio.gather(*racing, return_exceptions=True)
    assert await table_of(database, RIVAL) == await table_of(database)


async def test_a_stored_sheet_is_reported_stored_even_if_the_recount_fails(database, monkeypatch):
    async def out_of_reach(*_):
        raise Unavailable("the database is out of reach")

    with monkeypatch.context() as patch:
        patch.setattr("storage.league.checkpoints.load", out_of_reach)
        assert len((await load(database, ",1,A & B,C & D,10,4")).ids) == 1
    assert len(await table_of(database)) == 4


def test_a_preview_is_its_own_servers_and_lasts_a_stated_time():
    previews = Previews()
    ticket = previews.keep(CLUB, DRAFT, NOW)
    assert previews.get(CLUB, ticket, NOW + 60) == DRAFT
    ticket = previews.keep(CLUB, DRAFT, NOW)
    for guild, now in ((RIVAL, NOW), (CLUB, NOW + KEPT_MINUTES * 60)):
        with pytest.raises(Refusal, match="expired"):
            previews.get(guild, ticket, now)


def test_the_oldest_previews_make_way_when_memory_is_short():
    previews, data = Previews(), Draft(bytes(MAX_BYTES), 1, 1)
    tickets = [previews.keep(guild, data, NOW) for guild in range(5)]
    assert previews.get(1, tickets[1], NOW) == data
    with pytest.raises(Refusal, match="expired"):
        previews.get(0, tickets[0], NOW)
