"""No deadline runs while people cannot be told, and the host's clock decides nothing."""

import logging
import re
from datetime import timedelta

import discord
import pytest

from bot.core.runtime.timing import DAY, HOUR, MINUTE
from bot.hosting.health import why_unhealthy
from bot.tables.model import Status
from bot.tables.pace import HOLD, LOBBY_IDLE, MOTION, Pace
from euchre.actions import Pass
from storage.daily import dailies
from tests.competitions.nights.evening import Evening
from tests.competitions.nights.hall import Hall
from tests.competitions.tournaments.cup import Cup
from tests.support.club import PACE, text

SWEEP = 5
FAULTS = "process", *(pytest.param(f, marks=pytest.mark.slow) for f in ("gateway", "api", "server"))


def fail(club, method="*", path="*", status=503):
    club.env.inject_error(method, path, status=status, code=0, times=None)


async def away(club, fault, seconds):
    """An outage of that kind, from beginning to end."""
    guild = club.bot.get_guild(club.guild.id)

    def event(*arguments):
        with club.env._bot_scope():
            club.bot.dispatch(*arguments)

    if fault == "process":
        await club.restart(down_for=seconds)
    elif fault == "api":
        fail(club)
        await club.wait(seconds)
        club.env.backend.faults.clear()
        await club.wait(PACE.sweep)
    else:
        event(*("shard_disconnect", 0) if fault == "gateway" else ("guild_unavailable", guild))
        await club.wait(seconds)
        event(*("shard_resumed", 0) if fault == "gateway" else ("guild_available", guild))
    await club.wait(0)


async def everyone_is_present(club):
    table = await club.table()
    return table.status is Status.PLAYING and all(map(table.present, range(4)))


@pytest.mark.slow
@pytest.mark.parametrize(("path", "status"), [("*", 503), ("*", 401), ("/channels/*", 503)])
async def test_turn_clocks_stand_still_while_the_api_fails(new_club, caplog, path, status):
    club = await new_club(pace=Pace(board=0, sweep=SWEEP))
    await club.seat(turn_seconds=30)
    fail(club, path=path, status=status)
    await club.by_button(club.members[1], Pass())
    await club.wait(2 * MINUTE)
    assert await everyone_is_present(club)
    assert why_unhealthy(club.bot).startswith("Discord")
    warnings = [record.message for record in caplog.records if record.levelno == logging.WARNING]
    assert sum("Clocks stand still" in each for each in warnings) == 1
    club.env.backend.faults.clear()
    await club.wait(20)
    assert await everyone_is_present(club)
    await club.wait(50)
    assert why_unhealthy(club.bot) is None and not (await club.table()).present(2)


@pytest.mark.slow
async def test_an_outage_that_nothing_has_met_yet_takes_no_turn(new_club):
    club = await new_club(pace=Pace(board=0, sweep=SWEEP))
    await club.seat(turn_seconds=60)
    await club.wait(25)  # the reminder has gone, and nothing more is owed
    fail(club)
    await club.wait(2 * MINUTE)
    club.env.backend.faults.clear()
    await club.wait(30)
    assert await everyone_is_present(club)
    await club.wait(40)
    assert not (await club.table()).present(1)


@pytest.mark.slow
async def test_a_turn_waits_for_its_prompt_though_other_requests_go_through(new_club):
    club = await new_club(pace=Pace(board=0, sweep=SWEEP))
    await club.seat(turn_seconds=30)
    fail(club, path=f"/channels/{club.members[2].user.dm_channel.id}/*")
    await club.by_button(club.members[1], Pass())
    await club.wait(90)
    assert await everyone_is_present(club)
    assert club.services.link.answered_at > club.services.clock() - 30, "others' clocks run"
    club.env.backend.faults.clear()
    await club.wait(70)
    assert not (await club.table()).present(2)


async def false_report(club):
    """A night with a score of 10–0 waiting, and a function that says if a dispute is taken."""
    hall = Hall(club, 4)
    hall.keep_workers_busy()
    await hall.open()
    await hall.organise("round")
    ours, theirs = (hall.on_discord(side) for side in hall.chart(1)[1])
    await hall.report(ours[0], 10, 0)
    await hall.catch_up()

    async def dispute():
        await club.tap(theirs[0], hall.notice(1), "Dispute")
        [booking] = (await hall.stored()).bookings
        return not booking.games and booking.reports[0].disputed

    return hall, dispute


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_score_can_be_disputed_after_an_outage(club, fault):
    _, dispute = await false_report(club)
    await away(club, fault, 11 * MINUTE)
    await club.wait(8 * MINUTE)
    assert await dispute()


async def test_an_undisputed_score_stands_after_ten_minutes_of_service(club):
    hall, _ = await false_report(club)
    await club.wait(5 * MINUTE)
    await away(club, "process", HOUR)
    await club.wait(4 * MINUTE)
    assert not (await hall.stored()).bookings[0].games
    await club.wait(2 * MINUTE)
    assert (await hall.stored()).bookings[0].games


async def test_a_score_does_not_stand_in_an_outage_that_has_only_just_begun(club):
    hall, dispute = await false_report(club)
    [booking] = (await hall.stored()).bookings
    await club.wait(booking.reports[0].stands_at - club.services.clock() - 1)
    await club.services.link.ask_again()
    fail(club)
    await club.wait(3 * MINUTE)
    club.env.backend.faults.clear()
    assert await dispute()


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
async def test_a_rounds_limit_leaves_out_an_outage(club, fault):
    evening = Evening(club, 4)
    await evening.open(hands=8, minutes=20)
    await evening.organise("round")
    await away(club, fault, 25 * MINUTE)
    [booking] = (await evening.stored()).bookings
    table = await club.play(
        table=await club.tables.get(booking.table_id), until=lambda t: t.game.hands_played
    )
    assert table.status is Status.PLAYING and table.stop_at == booking.due_at
    assert 18 * MINUTE < table.stop_at - club.services.clock() < 22 * MINUTE


@pytest.mark.slow
async def test_a_hand_that_ends_before_the_outage_is_given_back_is_not_the_last(club):
    evening = Evening(club, 4)
    await evening.open(hands=8, minutes=20)
    await evening.organise("round")
    [booking] = (await evening.stored()).bookings
    club.services.sweeper.stop()  # as while the database is out of reach
    await club.wait(25 * MINUTE)
    table = await club.play(
        table=await club.tables.get(booking.table_id), until=lambda t: t.game.hands_played
    )
    assert table.status is Status.PLAYING and table.stop_at == booking.due_at


async def test_a_round_in_person_ends_on_time_since_it_is_played_without_the_bot(club):
    hall = Hall(club, 4)
    hall.keep_workers_busy()
    await hall.open(minutes=20)
    await hall.organise("round")
    [before] = (await hall.stored()).bookings
    await away(club, "process", 5 * MINUTE)
    assert (await hall.stored()).bookings[0].due_at == before.due_at


@pytest.mark.parametrize("fault", FAULTS[:2])
async def test_a_ready_check_outlasts_an_outage_and_calls_nobody_twice(club, fault):
    cup = Cup(club, 2)
    await cup.start()
    first, *others = club.members
    await cup.tap(first, "My match", "Ready")
    await away(club, fault, 40 * MINUTE)
    await club.wait(25 * MINUTE)
    [call] = cup.said("can you play now?")
    ends_at = int(re.search(r"<t:(\d+):", call.content)[1])
    assert 2 * MINUTE < ends_at - club.services.clock() < 8 * MINUTE
    for member in others:
        await club.tap(member, call, "Ready")
    await cup.catch_up()
    assert (await club.table(club.channel.threads[-1])).status is Status.PLAYING


async def test_a_quiet_bot_notices_that_the_api_is_down(club):
    fail(club)
    await club.wait(3 * MINUTE)
    assert why_unhealthy(club.bot) == "Discord answers 503"
    club.env.backend.faults.clear()
    await club.wait(2 * MINUTE)
    assert why_unhealthy(club.bot) is None


async def test_a_night_is_forgotten_only_after_a_day_in_which_the_bot_was_there(new_club):
    club = await new_club(pace=Pace(board=0, sweep=2 * HOUR))
    evening = Evening(club, 4)
    await evening.open()
    await away(club, "process", 2 * DAY)
    await club.wait(20 * HOUR)
    assert not (await evening.stored()).closed
    await club.wait(8 * HOUR)
    assert (await evening.stored()).closed


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_lobby_and_its_held_seat_outlast_an_outage(club, fault):
    adi, barbara, *_ = club.members
    await club.say(adi, "euchre", **{"with": barbara})
    await away(club, fault, 20 * MINUTE)
    await club.wait(HOLD - 2 * MINUTE)
    assert (await club.table()).held_for(barbara.id)
    await club.wait(LOBBY_IDLE)
    assert await club.table() is None


async def test_a_motion_outlasts_an_outage(club):
    await club.seat(turn_seconds=0)
    await club.say(club.members[0], "table pause")
    await away(club, "process", 2 * MOTION)
    await club.wait(MOTION - MINUTE)
    await club.say(club.members[1], "table pause")
    assert (await club.table()).status is Status.PAUSED


@pytest.mark.parametrize(
    ("wrong_by", "restart"), [(-HOUR, False), (30 * DAY, False), (2 * DAY, True)]
)
async def test_a_wrong_host_clock_changes_nothing(club, monkeypatch, wrong_by, restart):
    evening = Evening(club, 4)
    await evening.open(present=())
    await club.seat(turn_seconds=90)
    await club.wait(49)  # to just after a heartbeat
    utcnow = discord.utils.utcnow
    for name in "discord.utils.utcnow", "bot.core.api.clock.utcnow":
        monkeypatch.setattr(name, lambda: utcnow() + timedelta(seconds=wrong_by))
    if restart:
        await club.restart()
    await club.wait(38)
    assert await everyone_is_present(club)
    await club.wait(MINUTE - 30)
    assert not (await club.table()).present(1)
    assert not (await evening.stored()).closed


@pytest.mark.slow
async def test_the_daily_deals_go_by_discords_date(new_club, monkeypatch):
    club = await new_club(seed=26)  # which soon finds its deals
    for name in "discord.utils.utcnow", "bot.core.api.clock.utcnow":
        monkeypatch.setattr(name, lambda: club.env.now() + timedelta(30))
    assert text(await club.members[0].slash(club.channel, "daily"))
    assert (await dailies.latest(club.db, club.guild.id)).day == club.env.now().date()
