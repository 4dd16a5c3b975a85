"""A slow bot and an unavailable server cost nobody anything."""

import asyncio
import gc

import discord
import pytest

from bot.core.api.budget import Budget, Priority
from bot.core.runtime.load import Load, LoadLevel, LoadReading
from bot.core.runtime.timing import HOUR, MINUTE
from bot.demo.simulator import words_of
from bot.tables.model import Status
from bot.tables.pace import SLOW_TURN
from euchre.actions import Pass
from storage.db.database import Conflict
from storage.tables import tables as stored

CALM, STRAINED = LoadReading(0.1, 0, 0, 0.1), LoadReading(0.9, 0.01, 0, 0.1)
OVERLOADED = LoadReading(1, 0.5, 0, 0.1)


def levels(load, reading, count):
    return [(load.follow(reading), load.level)[1] for _ in range(count)]


def test_the_level_rises_in_order_and_comes_back_more_slowly():
    load = Load(lambda: 0, 45)
    assert levels(load, STRAINED, 6) == [1, 2, 3, 4, 4, 4]
    assert levels(load, OVERLOADED, 6) == [6, 6, 6, 6, 6, 7]
    assert levels(load, CALM, 22)[2::3] == [6, 5, 4, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("reading", "level"),
    [
        (STRAINED, LoadLevel.WAITING_BY_HAND),
        (CALM._replace(lag=0.08), LoadLevel.WAITING_BY_HAND),
        (CALM._replace(backlog=5), LoadLevel.BOARD_BY_HAND),
        (CALM._replace(busy=0.95), LoadLevel.BOARD_BY_HAND),
        (CALM._replace(busy=0.99), LoadLevel.NO_PICTURES),
        (CALM._replace(lag=0.2), LoadLevel.NO_PICTURES),
    ],
)
def test_the_last_picture_goes_only_when_the_processor_cannot_keep_up(reading, level):
    load = Load(lambda: 0, 45)
    load.level = LoadLevel.WAITING_BY_HAND
    assert levels(load, reading, 5)[-1] is level


def test_after_one_long_pause_a_busy_bot_soon_has_its_pictures_back():
    load = Load(lambda: 0, 45)
    levels(load, STRAINED, 4)
    assert levels(load, OVERLOADED, 1) == [LoadLevel.NO_PICTURES]
    assert levels(load, CALM._replace(busy=0.7, lag=0.07), 3)[-1] is LoadLevel.BOARD_BY_HAND


def test_a_full_request_budget_thins_the_board_and_keeps_the_prompts_picture():
    load = Load(lambda: 0, 45)
    assert set(levels(load, CALM._replace(demand=1.2), 10)) == {LoadLevel.BOARD_BY_TRICK}
    assert set(levels(load, CALM._replace(demand=1.05), 10)) == {LoadLevel.BOARD_BY_TRICK}
    assert set(levels(load, CALM._replace(backlog=4), 10)) == {LoadLevel.BOARD_BY_TRICK}
    assert levels(load, CALM._replace(demand=0.95), 9)[-1] is LoadLevel.NORMAL


@pytest.mark.parametrize(
    ("level", "board_edits", "pictured"),
    [
        (LoadLevel.BOARD_BY_TRICK, 6, True),
        (LoadLevel.WAITING_BY_HAND, 5, True),
        (LoadLevel.BOARD_BY_HAND, 1, True),
        (LoadLevel.NO_PICTURES, 1, False),
    ],
)
async def test_prompts_and_the_record_of_a_hand_are_never_given_up(
    club, level, board_edits, pictured
):
    await club.seat()
    club.services.load.level, board, prompts = level, club.board(), []

    async def by_button(member, action, channel):
        prompts.append(bool(club.hand(member).attachments))
        await club.by_button(member, action)
        prompted = "Your turn" in club.hand(member).content
        assert not prompted or (await club.table()).on_turn.user_id == member.id

    def edits():
        return sum(
            r.method == "PATCH" and r.path.endswith(str(board.id)) for r in club.env.http_requests
        )

    before = edits()
    await club.play(until=lambda table: table.decision == 2)
    await club.play(by_button, until=lambda table: table.game.hand.public.tricks[3:])
    await club.play(until=lambda table: table.game.turn is None)
    assert set(prompts) == {pictured} and edits() - before == board_edits
    assert "**5.**" in club.board().embeds[0].description
    assert all("is over" in club.hand(member).content for member in club.members)


@pytest.mark.parametrize(("level", "edits"), [(LoadLevel.NORMAL, 4), (LoadLevel.FULL, 1)])
async def test_a_busy_bot_that_has_restarted_edits_only_the_next_players_hand(club, level, edits):
    await club.seat()
    await club.play(club.by_button, until=lambda table: table.game.hand.public.tricks)
    await club.restart()
    club.services.load.level, before = level, len(club.env.http_requests)
    await club.play(club.by_button, until=lambda table: table.game.hand.public.trick)
    paths = [r.path for r in club.env.http_requests[before:] if r.method == "PATCH"]
    on_turn = (await club.table()).on_turn.user_id
    assert [m.id for m in club.members if "Your turn" in club.hand(m).content] == [on_turn]
    assert len(set(paths)) == edits + (level is LoadLevel.NORMAL)  # a picture is a second request


async def test_boards_that_fill_the_budget_leave_a_share_for_reminders_and_idle_messages():
    budget, served = Budget(500), []

    async def request(priority):
        await budget.spend(priority)
        served.append(priority)

    budget.pause(0.5)
    asked = [Priority.IDLE, Priority.REMINDER, *[Priority.BOARD] * 30, Priority.PROMPT]
    requests = [asyncio.create_task(request(priority)) for priority in asked]
    await asyncio.gather(*requests)
    assert served[0] is Priority.PROMPT
    assert (served.index(Priority.REMINDER), served.index(Priority.IDLE)) == (9, 19)


async def test_a_table_that_stalls_reminds_its_player_and_catches_up_only_its_board(club):
    await club.seat()
    club.services.load.level = LoadLevel.FULL
    table = await club.play(until=lambda table: len(table.game.hand.public.trick) == 2)
    club.services.load.level = LoadLevel.NORMAL
    board, hands = words_of(club.board()), [club.hand(m) for m in club.members]
    await club.wait(SLOW_TURN + 1)
    assert words_of(club.board()) != board
    for member, was in zip(club.members, hands, strict=True):
        hand = club.hand(member)
        unchanged = (hand.id, hand.content) == (was.id, was.content)
        assert unchanged == (member.id != table.on_turn.user_id)


async def test_no_interaction_is_kept_once_it_has_been_answered(club):
    await club.seat()
    await club.play(until=lambda table: table.game.hand.public.tricks)
    gc.collect()
    kept = [each for each in gc.get_objects() if isinstance(each, discord.Interaction)]
    assert not [each for each in kept if each.client is club.bot]


async def test_a_full_bot_declines_new_tables_and_times_nobody_out(club):
    await club.seat(turn_seconds=30)
    levels(club.services.load, OVERLOADED, 6)
    elsewhere = club.guild.create_text_channel("elsewhere")
    answer = await club.organiser.slash(elsewhere, "join")
    assert "too busy for a new table" in answer.response.message.content
    await club.wait(MINUTE - 1)
    assert (await club.table()).present(1)
    await club.by_button(club.members[1], Pass())
    assert (await club.table()).decision == 2


async def test_turn_clocks_stand_still_while_the_server_is_unavailable(club):
    await club.seat(turn_seconds=90)
    guild = club.bot.get_guild(club.guild.id)
    await club.wait(30)
    club.dispatch("GUILD_DELETE", id=str(guild.id), unavailable=True)
    await club.wait(HOUR)
    with club.env._bot_scope():
        club.bot.dispatch("guild_available", guild)
    await club.wait(58)
    table = await club.table()
    assert table.status is Status.PLAYING and table.present(1)
    await club.wait(4)
    assert not (await club.table()).present(1)


@pytest.mark.slow
async def test_one_person_has_at_most_two_places_in_the_queue_for_reviews(club):
    adi, barbara, *_ = club.members
    await club.seat()
    await club.play(until=lambda table: table.game.turn is None)
    workers = club.services.workers
    with workers.share_of(adi.id), workers.share_of(adi.id):
        assert "still working" in await club.say(adi, "review")
        assert "Game 1, hand 1" in await club.say(barbara, "review")
    assert "Game 1, hand 1" in await club.say(adi, "review")


async def test_an_earlier_copy_is_brought_up_to_date_without_its_log(club):
    await club.seat()
    early = await club.play(until=lambda table: table.decision == 5)
    late = await club.play(until=lambda table: len(table.game.hands) == 2)
    async with club.db.transaction() as tx:
        await tx.execute("UPDATE log SET entry = 'unreadable' WHERE decision <= 5")
    assert await stored.load(club.db, late.id, early) == late


async def test_batches_that_share_a_commit_succeed_or_fail_each_by_itself(database):
    async def write(name, expected):
        async with database.batch() as tx:
            if not await tx.execute("UPDATE notes SET value = $1 WHERE value = $2", name, expected):
                raise Conflict
            await tx.execute("INSERT INTO counters VALUES ($1, 0)", name)

    async with database.transaction() as tx:
        await tx.execute_many("INSERT INTO notes VALUES ($1, $1)", [("a",), ("b",), ("c",)])
        await tx.execute("INSERT INTO counters VALUES ('taken', 0)")
    writes = write("first", "a"), write("stale", "z"), write("taken", "b"), write("last", "c")
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [isinstance(outcome, Conflict) for outcome in outcomes] == [False, True, True, False]
    notes = await database.fetch("SELECT value FROM notes ORDER BY name")
    assert [value for (value,) in notes] == ["first", "b", "last"]
    assert not await database.fetch("SELECT 1 FROM counters WHERE name = 'stale'")
