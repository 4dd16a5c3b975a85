"""Faults on our own side: damaged games, failing chores and a clock that races a move."""

import asyncio
from functools import partial

import pytest

from bot.demo.simulator import words_of
from bot.tables import deadlines, moves
from bot.tables.model import Status
from euchre.actions import Move, Pass
from tests.support.club import PACE, text


async def damage(club, table):
    async with club.db.transaction() as tx:
        await tx.execute("UPDATE log SET entry = 'deal Jh' WHERE table_id = $1", table.id)
    await club.restart()


async def test_a_damaged_game_is_set_aside_and_its_players_are_told_and_free(club, caplog):
    elsewhere = club.guild.create_text_channel("elsewhere")
    others = [club.add_member(f"Guest {number}") for number in range(4)]
    await club.seat(others, elsewhere, points=1)
    await damage(club, await club.seat())
    await club.wait(2 * PACE.sweep + 1)
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == [
        "Game 2 will not replay and has been set aside"
    ]
    caplog.clear()
    await club.restart()
    [notice] = [post for post in club.posts() if "damaged" in post.content]
    assert {user.id for user in notice.mentions} == {member.id for member in club.members}
    barbara = club.members[1]
    assert "Game 2 is damaged" in text(await club.tap(barbara, club.hand(barbara), "Pass"))
    assert (await club.seat()).status is Status.PLAYING
    assert (await club.play(members=others, channel=elsewhere)).status is Status.FINISHED


async def test_a_damaged_practice_game_is_told_by_dm(club, caplog):
    adi = club.members[0]
    await adi.user.slash("practice", level="simple")
    await damage(club, await club.tables.of_person(adi.id))
    await club.wait(2 * PACE.sweep + 1)
    caplog.clear()
    assert sum("damaged" in words_of(message) for message in club.dms(adi)) == 1


async def test_a_failing_chore_holds_up_no_other(club, caplog):
    done = []

    async def fail():
        raise ZeroDivisionError

    async def succeed():
        done.append(club.services.clock())

    club.services.sweeper.chores += [fail, succeed]
    await club.wait(PACE.sweep + 1)
    assert done == [club.services.sweeper.swept_at]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("clock_first", [True, False])
async def test_a_move_racing_the_clock_counts_once_and_keeps_its_player_here(club, clock_first):
    table, tables = await club.seat(turn_seconds=30), club.tables
    barbara = club.members[1]

    def run_out(found):
        return deadlines.attend(found, deadlines.expires_at(table), tables.dealer)

    if not clock_first:
        await club.wait(20)  # so that the next player's time is not up at the same moment
    move = partial(
        moves.by_person,
        user_id=barbara.id,
        action=Pass(),
        interaction_id=1,
        decision=table.decision,
    )
    racers = [tables.change(table.id, move), tables.change(table.id, run_out)]
    await asyncio.gather(*reversed(racers) if clock_first else racers)
    await club.wait(5)
    table = await club.table()
    assert table.game.hand.moves == (Move(1, Pass()),)
    assert table.present(1) and table.present(2)


async def test_an_old_copy_of_a_finished_table_is_not_told_again(club):
    old = await club.seat(points=1)
    await club.play()
    await club.wait(PACE.sweep + 1)
    before = len(club.env.http_requests)
    club.services.delivery.watch(old)
    await club.wait(PACE.sweep)
    assert {request.method for request in club.env.http_requests[before:]} <= {"GET"}
