"""An announcement keeps its buttons only for as long as they work."""

import pytest

from bot.core.runtime.timing import DAY, MINUTE
from tests.competitions.nights.hall import Hall
from tests.competitions.tournaments.cup import Cup
from tests.support.club import labels
from tests.support.forms import send, send_score


@pytest.fixture
async def hall(club):
    """Its one table has reported 10–2."""
    hall = Hall(club, 4)
    hall.keep_workers_busy()
    await hall.open()
    await hall.organise("round")
    hall.winners, hall.losers = map(hall.on_discord, hall.chart(1)[1])
    await hall.report(hall.winners[0], 10, 2)
    assert labels(hall.notice(1)) == ["Confirm 10–2", "Dispute"]
    return hall


async def report_again(hall, member, first, second):
    form = await hall.club.tap(member, await hall.card(member, "Table 1"), "Enter another")
    await send_score(member, form, first, second)


def offered(club):
    """The buttons of every message but the overview."""
    return [label for post in club.posts() if not post.embeds for label in labels(post)]


def now_of(club, message):
    return next(post for post in club.posts() if post.id == message.id)


@pytest.mark.parametrize("how", ["time", "restart", "agreement", "organiser", "card"])
async def test_a_notice_says_that_its_score_stands_however_it_came_to(club, hall, how):
    notice = hall.notice(1)
    if how == "agreement":
        await report_again(hall, hall.losers[0], 10, 2)
    elif how == "organiser":
        await hall.enter(1, 10, 2)
    elif how == "card":
        await club.tap(hall.losers[0], await hall.card(hall.losers[0], "Table 1"), "Confirm")
    else:
        if how == "restart":
            await club.restart()
        await club.wait(12 * MINUTE)
    await hall.catch_up()
    notice = now_of(club, notice)
    assert "**10–2**" in notice.content and "It stands, as game" in notice.content
    assert not labels(notice)


async def test_only_the_latest_report_can_be_answered(club, hall):
    first = hall.notice(1)
    await report_again(hall, hall.winners[0], 10, 3)
    second = hall.notice(1)
    assert now_of(club, first).content.endswith("and replaced.")
    assert [label for label in offered(club) if "Confirm" in label] == ["Confirm 10–3"]
    await club.tap(club.organiser, await hall.card(club.organiser, "Table 1"), "Throw it out")
    assert now_of(club, second).content.endswith("and thrown out.")
    assert offered(club) == ["Where do I sit?", "Report score"]


async def test_a_night_leaves_its_charts_and_no_buttons_though_discord_is_unwell(club, hall):
    await hall.organise("round")
    assert [bool(labels(post)) for post in hall.said("take your seats")] == [False, True]
    await hall.enter(1, 10, 2)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await club.wait(11 * MINUTE)
    await hall.organise("close")
    club.env.backend.faults.clear()
    await club.wait(5 * MINUTE)
    assert hall.chart(1) and hall.chart(2) and not offered(club)
    assert (await hall.stored()).settled


async def test_a_notice_that_is_too_old_to_edit_is_deleted(club, hall):
    notice = hall.notice(1)
    path = f"/channels/*/messages/{notice.id}"
    club.env.inject_error("PATCH", path, status=400, code=30046, times=None)
    await club.wait(11 * MINUTE)
    assert notice.id not in [post.id for post in club.posts()]


async def test_a_call_follows_its_match_and_a_restart_posts_nothing(club):
    cup = Cup(club, 2)
    await cup.start()
    assert offered(club) == ["Ready to play", "Report score"]
    first, second = cup.teams["Aces"]
    for member in first, second:
        await cup.tap(member, "My match", "Ready")
    assert f"<@{second.id}>" not in cup.said("can you play now?")[0].content
    await club.wait(32 * MINUTE)
    assert not labels(cup.said("can you play now?")[0])

    await cup.do(1, "Both forfeit")
    assert not offered(club)
    await cup.do(1, "Take the forfeit back")
    assert labels(cup.said("taken the forfeit back")[0]) == ["Ready to play", "Report score"]

    calls = [post.id for post in club.posts() if not post.embeds]
    await cup.crash(down_for=DAY)
    assert [post.id for post in club.posts() if not post.embeds] == calls
    await cup.enter(1, 10, 4)
    assert not offered(club)


async def test_an_invitation_that_is_taken_back_cannot_be_accepted(club):
    cup = Cup(club, 2)
    await cup.organise("open")
    captain, partner = cup.teams["Aces"]
    await send(captain, await cup.tap(captain, "Enter a team"), name="Aces", partner=partner)
    assert "Accept" in offered(club)
    await cup.tap(captain, "Leave")
    assert not offered(club)
