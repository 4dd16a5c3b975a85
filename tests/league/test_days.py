"""Which day a game belongs to, in history, exports and the check for repeats."""

from datetime import UTC, datetime

import pytest

from bot.demo.simulator import words_of
from bot.league.comparing import compare
from bot.league.days import zone_named
from storage.db.connect import sqlite_path
from storage.db.postgres import Postgres
from storage.db.sqlite import SQLite
from tests.league.leagues import CLUB, load, sheet
from tests.league.organising import ask, import_sheet, organise, teams
from tests.storage.snapshot import RELEASED
from tests.support.club import open_club


async def exported_days(club):
    _, games, _ = (await ask(club, club.organiser, "league export")).attachments
    return [line[:10] for line in (await games.read()).decode().splitlines()[1:]]


async def test_an_evening_in_toronto_is_not_tomorrow(either_club):
    club, row = either_club, "{},3,A & B,C & D,10-6"
    await club.wait(77 * 60)  # 01:17 on 1 January in UTC, and 20:17 the day before in Toronto
    await organise(club, "record", **teams("A", "B", "C", "D"))
    assert "1 game already stored" in words_of(await import_sheet(club, row.format("2025-12-31")))

    assert "no time zone “Mars”" in await club.say(club.organiser, "settings", time_zone="Mars")
    [zone] = await club.organiser.autocomplete(club.channel, "settings", "time_zone", "toron")
    assert "America/Toronto" in await club.say(club.organiser, "settings", time_zone=zone["value"])
    assert "31 Dec 2025" in await club.say(club.members[0], "history", guest="A")
    assert await exported_days(club) == ["2025-12-31"]
    assert "1 game already stored" in words_of(await import_sheet(club, row.format("2025-12-31")))
    next_day = words_of(await import_sheet(club, row.format("2026-01-01")))
    assert "1 new game" in next_day
    assert "players and score of game 1, but not its date" in next_day


async def test_a_released_sheets_date_stays_put_in_auckland(database_url):
    def game(number, *moment):
        at = datetime(*moment, tzinfo=UTC).timestamp()
        return (
            f"INSERT INTO league_results VALUES ({number}, 1456074443980800028, 1, {number},"
            f" 1, 2, 3, 4, 10, 7, 1, 0, 'key-{number}', {at}, NULL, NULL, NULL, NULL);"
        )

    # As schema 3 holds two sheets' dates, and a game recorded a moment after noon.
    added = (
        game(50, 2025, 3, 4, 12),
        game(51, 1969, 7, 1, 12),
        game(52, 2025, 6, 4, 12, 0, 0, 250000),
    )
    path = sqlite_path(database_url)
    released = await (SQLite.open(path) if path else Postgres.open(database_url))
    async with released.transaction() as tx:
        await tx.execute_script((RELEASED / "schema-3.sql").read_text("utf-8") + "\n".join(added))
        await tx.execute("UPDATE leagues SET last_position = 52")
        await tx.execute("DELETE FROM tables")
    await released.close()
    async with open_club(database_url) as club:
        async with club.db.transaction() as tx:
            for table in ("s", "_seasons", "_players", "_results", "_participants"):
                await tx.execute(f"UPDATE league{table} SET guild_id = $1", club.guild.id)
        await club.say(club.organiser, "settings", time_zone="auckland")
        assert (await exported_days(club))[:3] == ["1969-07-01", "2025-03-04", "2025-06-05"]
        assert "4 Mar 2025" in await club.say(club.members[0], "history", game=50)
        again = await import_sheet(club, "2025-03-04,,Adi & Chi-Chih,Barbara & Dabbala,10-7")
        assert "1 game already stored" in words_of(again)
        assert "0–5` Barbara" in await club.say(club.members[0], "standings", season="all time")


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("new york", "America/New_York"), ("EUROPE/london ", "Europe/London"), ("utc", "UTC")],
)
def test_a_zone_is_known_by_its_name_or_its_city(typed, zone):
    assert zone_named(typed) == zone


@pytest.mark.parametrize(
    ("stored", "rows", "new"),
    [
        (["2025-03-04,"], ["2025-03-04,1"], []),
        (["2025-03-04,1"], ["2025-03-04,"], []),
        (["2025-03-04,1"], ["2025-03-04,2"], [2]),
        (["2025-03-04,"], ["2025-03-04,1", "2025-03-04,2"], [3]),
        (["2025-03-04,", "2025-03-04,2"], ["2025-03-04,2", "2025-03-04,1"], []),
        ([",Week 1"], [',"Week 1, round 2"', ',"Week 2, round 2"'], [3]),
        ([",1"], ["2025-03-04,1"], [2]),
    ],
)
async def test_a_game_is_known_again_when_it_gains_or_loses_a_round(database, stored, rows, new):
    game = ",A & B,C & D,10,7"
    await load(database, *(when + game for when in stored))
    found = await compare(database, CLUB, sheet(*(when + game for when in rows)))
    assert [game.row for game in found.games.values()] == new
