"""A game with a clock of hours: its thread, and its alerts."""

import pytest

from bot.core.runtime.timing import DAY, HOUR, MINUTE
from bot.demo.simulator import words_of
from bot.tables.model import Status
from bot.tables.pace import Pace
from tests.support.club import text
from tests.tables.gathering.steps import names, pinged, post_with, set_rules


@pytest.fixture
async def club(new_club):
    return await new_club(pace=Pace(board=0, sweep=HOUR))


def alerts(club, member, after):
    return [m for m in club.dms(member) if m.id > after.id and not m.flags.silent]


async def test_a_slow_lobby_waits_a_day_in_a_thread_and_leaves_the_channel_free(club):
    adi, barbara, chi, dabbala = club.members
    await club.say(adi, "table new", turn_seconds=DAY)
    [thread] = club.channel.threads
    assert thread.mention in await club.say(barbara, "join"), "typed at once, as friends do"
    await club.wait(HOUR)
    await club.tap(chi, post_with(club, "Join"), "Join")
    await club.say(dabbala, "join")
    assert names(await club.table()) == ["Dabbala", None, None, None]
    await club.wait(DAY - MINUTE)
    assert names(await club.table(thread)) == ["Adi", "Barbara", "Chi-Chih", None]
    await club.wait(2 * MINUTE)
    assert pinged(club.posts(thread)[-1]) == {adi.id, barbara.id, chi.id}


async def test_a_lobby_that_turns_slow_moves_to_a_thread_if_the_bot_may_make_one(club):
    adi, barbara, *_ = club.members
    await club.seat([adi, barbara])
    await set_rules(club, adi, turn_seconds=[f"turn_seconds={HOUR}"])
    [thread] = club.channel.threads
    assert await club.table() is None
    assert names(await club.table(thread)) == ["Adi", "Barbara", None, None]
    assert pinged(post_with(club, "OK", thread)) == {barbara.id}

    club.deny("create_public_threads")
    await club.say(adi, "table new", turn_seconds=DAY)
    assert (await club.table()).slow


async def test_every_turn_alerts_a_reminder_comes_and_a_timeout_is_announced(club):
    _, barbara, chi, _ = club.members
    await club.seat(turn_seconds=4 * HOUR)
    [thread] = club.channel.threads
    seen = club.hand(chi)
    await barbara.user.slash("pass")
    [seen] = alerts(club, chi, seen)
    await club.wait(3 * HOUR - MINUTE)
    assert not alerts(club, chi, seen)
    await club.wait(2 * MINUTE)
    [seen] = alerts(club, chi, seen)
    assert "A stand-in takes over" in seen.content
    await club.wait(HOUR)
    assert "You timed out" in alerts(club, chi, seen)[-1].content
    announced = post_with(club, "I'm back", thread)
    assert pinged(announced) == {chi.id}
    await club.tap(chi, announced, "I'm back")
    assert (await club.table(thread)).present(2)


async def test_a_request_to_pause_reaches_the_other_side_and_lasts_a_turn(club):
    adi, barbara, _, dabbala = club.members
    await club.seat(turn_seconds=4 * HOUR)
    [thread] = club.channel.threads
    await club.say(adi, "table pause")
    [request] = (message for message in club.posts(thread) if message.mentions)
    assert pinged(request) == {barbara.id, dabbala.id}
    await club.wait(4 * HOUR - MINUTE)
    [request] = (message for message in club.posts(thread) if message.mentions)
    assert "paused" in text(await club.tap(dabbala, request, "Agree to pause"))
    assert (await club.table(thread)).status is Status.PAUSED


async def test_a_slow_game_keeps_quiet_during_a_quick_one_but_for_its_last_reminder(club):
    _, barbara, chi, dabbala = club.members
    await club.seat(turn_seconds=HOUR)

    def slow_alerts(member, after):
        return [m for m in alerts(club, member, after) if "Game 1" in words_of(m)]

    seen = club.hand(chi), club.hand(dabbala)
    await club.seat([chi, dabbala], turn_seconds=HOUR - 1)
    await club.say(chi, "table start", level="simple")
    await barbara.user.slash("pass")
    assert not slow_alerts(chi, seen[0])
    await club.wait(46 * MINUTE)
    [reminder] = slow_alerts(chi, seen[0])
    await club.tap(chi, reminder, "Pass")
    assert not slow_alerts(dabbala, seen[1])
    await club.say(club.organiser, "table end")
    assert slow_alerts(dabbala, seen[1])
