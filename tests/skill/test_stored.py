"""What is stored for points lost and the daily deals, on either database."""

import asyncio
from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest

from bot.core.model import Person, ServerSettings
from bot.core.runtime.background import Background
from bot.core.runtime.shards import Shards
from bot.core.runtime.timing import DAY
from bot.core.runtime.workers import Workers
from bot.daily.days import Dailies
from bot.daily.model import EVERYWHERE
from bot.league.model import ALL_TIME, Entrant
from bot.league.scorekeeping import Signature, correct, void
from bot.skill.figures import skill_size
from bot.skill.judging import Judging
from bot.skill.model import Loss
from bot.tables import seating
from bot.tables.dealer import Dealer
from bot.tables.model import Table
from euchre.game import Game
from euchre.house_rules import STANDARD
from storage import privacy
from storage.core import preferences
from storage.daily import dailies
from storage.db.connect import connected
from storage.skill import figures as skill
from storage.skill import judging, reports
from tests.skill.stored_games import FIRST_DAY, NOW, played, tables_on
from tests.support.erasure import everything
from tests.support.postgres import needs_postgres, scratch_database

PEOPLE = [Person(7000 + seat, name) for seat, name in enumerate(("Adi", "Bea", "Chi", "Dab"))]


async def ranked_hand(tables, guild_id, players=4):
    rules = STANDARD.changed({"hands": 1, "players": players})
    table = Table(guild_id=guild_id, channel_id=5, game=Game(rules))
    for person in PEOPLE[:players]:
        table = seating.sit(table, person)
    return await played(tables, table)


async def judge(db, shard=0, shards=1):
    """A judge for a process that holds this shard, and the function that runs it dry."""
    link = SimpleNamespace(trouble=None, gateway_answers=lambda *_: asyncio.sleep(0, True))
    held, tasks = Shards(db, lambda: NOW, 5, link), Background()
    held.connected(shard, shards)
    await held.renew()
    part = Judging(tables_on(db), held, tasks, enabled=True)

    async def run():
        await part.sweep()
        await tasks.stop(grace=120)

    return run


async def test_a_judged_game_is_read_back_every_way_and_erased(database):
    db, tables, adi = database, tables_on(database), PEOPLE[0].id
    table = await ranked_hand(tables, guild_id=1)
    assert await judging.awaits(db, table.id, adi)
    await (await judge(db))()
    assert not await judging.awaits(db, table.id, adi)
    report = await reports.report_of(db, table.id)
    assert [player.name for player in report.players] == ["Adi", "Bea", "Chi", "Dab"]
    assert set(await skill.of_season(db, 1, 1)) == set(report.players)
    assert await skill.in_league(db, 1, adi) == [report.players[0].loss]
    assert await skill.of_person(db, adi) == {table.id: report.players[0].loss}
    assert not await skill.of_night(db, 1, 1)
    assert not await judging.night_awaits(db, 1, since=0)
    worst = max(report.players, key=lambda player: player.loss.points)
    choices = await skill.latest_choices(db, worst.user_id, 99)
    assert sum(choice.cost for choice in choices) == pytest.approx(worst.loss.points)
    costliest = max(choices, key=lambda choice: choice.cost)
    assert await reports.costliest(db, table.id, worst.user_id, 1) == [costliest]
    async with db.transaction() as tx:
        await privacy.erase_person(tx, adi)
    assert len((await reports.report_of(db, table.id)).players) == 3
    await privacy.erase_server(db, 1)
    assert not await db.fetch("SELECT 1 FROM judged_players UNION SELECT 1 FROM judged_choices")


@pytest.mark.parametrize("players", [2, 3])
async def test_points_lost_are_kept_apart_for_each_size(database, players):
    db, adi = database, PEOPLE[0].id
    table = await ranked_hand(tables_on(db), guild_id=1, players=players)
    await (await judge(db))()
    report = await reports.report_of(db, table.id)
    assert [player.name for player in report.players] == ["Adi", "Bea", "Chi"][:players]
    assert set(await skill.of_season(db, 1, 1, players)) == set(report.players)
    assert await skill.in_league(db, 1, adi, players) == [report.players[0].loss]
    assert not await skill.of_season(db, 1, 1) and not await skill.in_league(db, 1, adi)
    assert [await skill_size(db, 1, 1, viewer) for viewer in (adi, 1)] == [players] * 2


async def test_a_seasons_sums_follow_a_void_a_new_judge_and_an_erasure(database):
    db, tables, adi = database, tables_on(database), PEOPLE[0].id
    first, second = [(await ranked_hand(tables, guild_id=1)).id for _ in range(2)]
    signature = Signature(Entrant("Organiser", 1), NOW, "A slip")

    async def store(game, loss):
        async with db.transaction() as tx:
            await judging.store(tx, game, 0, {adi: loss}, [])

    async def sums():
        return [(player.name, player.loss) for player in await skill.of_season(db, 1, ALL_TIME)]

    for _ in range(2):  # as two processes may
        await store(first, Loss(1, 1, 2, 9))
    await void(db, 1, second, signature)
    await store(second, Loss(1, 4, 0, 16))
    assert await sums() == [("Adi", Loss(1, 1, 2, 9))]
    await correct(db, 1, second, signature, [Entrant("A guest"), None, None, None])
    assert await sums() == [("Adi", Loss(2, 5, 2, 25))]
    await void(db, 1, first, signature)
    assert await sums() == [("Adi", Loss(1, 4, 0, 16))]
    async with db.transaction() as tx:
        for name in ("tables", "skill_totals"):
            await tx.execute(f"UPDATE {name} SET judge_version = judge_version - 1")
    assert await sums() == []
    await store(second, Loss(1, 0, 3, 9))
    async with db.transaction() as tx:
        await tx.execute("DELETE FROM league_players WHERE user_id = $1", adi)  # as a substitute
    assert await sums() == [("Adi", Loss(1, 0, 3, 9))]
    async with db.transaction() as tx:
        await privacy.erase_person(tx, adi)
    assert not await db.fetch("SELECT 1 FROM skill_totals")


@needs_postgres
@pytest.mark.slow
async def test_each_process_judges_only_the_games_of_its_own_shard():
    async with scratch_database() as url, connected(url) as first, connected(url) as second:
        games = [await ranked_hand(tables_on(first), shard << 22 | 1) for shard in (0, 1)]
        runs = [await judge(db, shard, 2) for shard, db in enumerate((first, second))]
        await runs[0]()
        waiting = [await judging.awaits(first, game.id, PEOPLE[0].id) for game in games]
        assert waiting == [False, True]
        await runs[1]()
        assert not await judging.awaiting(first, 1, [0], 10)


async def test_a_streak_is_of_days_in_a_row_and_each_day_has_one_try(database):
    db, tables, adi, dealer = database, tables_on(database), PEOPLE[0], Dealer(Random(1))
    days, streaks = Dailies(tables, Workers(1, queue=0), Background()), []
    for number in (0, 2, 3):
        deals, day = [dealer.shuffle() for _ in range(4)], FIRST_DAY + timedelta(number)
        async with db.transaction() as tx:
            await dailies.create(tx, day, ends_at := NOW + (number - 2.5) * DAY, deals)
            await dailies.share(tx, await dailies.on_day(tx, EVERYWHERE, day), 1, ends_at)
        daily = await dailies.latest(db, 1)
        table = await played(tables, *await days.new_try(daily, adi))
        streaks.append(await dailies.streak(db, daily, adi.id))
    assert streaks == [1, 1, 2] and await days.today(1) == daily
    with pytest.raises(dailies.AlreadyTried):
        await tables.open(*await days.new_try(daily, adi))
    [score] = await dailies.scores(db, daily)
    assert sum(score.points) == table.game.score[0] - table.game.score[1]
    assert await dailies.secret_tables(db, NOW) == {table.id}
    assert await dailies.entered_by(db, daily.id, adi.id) == daily
    assert await dailies.live_try(db, adi.id) is None
    async with db.transaction() as tx:
        await preferences.set_server_settings(tx, 1, ServerSettings(standings_channel_id=9))
    assert await dailies.to_post(db, NOW, None) == [(daily, 9, 1)]
    async with db.transaction() as tx:
        await privacy.erase_person(tx, adi.id)
    await dailies.drop_old_erasures(db, daily.ends_at)  # when the date goes on further west
    assert await dailies.tried_and_erased(db, daily, adi.id)
    assert "Adi" not in await everything(db)
    await dailies.drop_old_erasures(db, daily.ends_at + DAY / 2)
    assert not await dailies.tried_and_erased(db, daily, adi.id)
