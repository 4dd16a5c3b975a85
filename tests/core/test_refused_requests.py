"""Each refusal is taken for what Discord says that it is, and its reason is logged."""

import logging

import pytest

from bot.core.runtime.timing import MINUTE
from tests.support.club import text

OPEN_DM = "/users/@me/channels"


def opens(club):
    return sum(request.path == OPEN_DM for request in club.env.http_requests)


def mentions(club):
    return [post.content.partition(" ")[2] for post in club.posts() if post.mentions]


@pytest.mark.parametrize(
    ("status", "code", "closed"),
    [(403, 50007, True), (403, 50278, True), (400, 50035, False), (403, 50013, False)],
)
async def test_only_two_codes_mean_that_dms_are_closed(club, caplog, status, code, closed):
    caplog.set_level(logging.INFO)
    adi = club.members[0]
    await club.seat(turn_seconds=0)
    path = f"/channels/{adi.user.dm_channel.id}/messages*"
    club.env.inject_error("*", path, status=status, code=code, times=None)
    await club.say(club.members[1], "pass")
    assert any("cannot DM" in words for words in mentions(club)) == closed
    logged = [
        record for record in caplog.records if f"status {status}, code {code}" in record.message
    ]
    assert {record.levelname == "ERROR" for record in logged} == {code == 50035}
    caplog.clear()
    club.env.backend.faults.clear()
    await club.wait(MINUTE + 1)
    assert ("Chi-Chih" in club.hand(adi).content) != closed


@pytest.mark.parametrize(("status", "code", "wait"), [(400, 40003, 1), (403, 20026, 15)])
async def test_a_refusal_of_the_bot_itself_stops_all_opening_for_a_while(
    club, caplog, status, code, wait
):
    barbara = club.members[1]
    club.env.inject_error("POST", OPEN_DM, status=status, code=code, times=1)
    await club.seat(turn_seconds=0)
    assert opens(club) == 1
    assert ("flagged me as spam" in caplog.text) == (code == 20026)
    caplog.clear()
    [call] = [post for post in club.posts() if post.mentions]
    assert call.content == f"<@{barbara.id}> it is your turn."
    assert "Your turn" in text(await club.tap(barbara, call, "My hand"))
    assert mentions(club) == []
    await club.wait(wait * MINUTE - 5)
    assert opens(club) == 1
    await club.wait(7 * MINUTE)
    assert all(club.dms(member) for member in club.members if member is not barbara)


async def test_a_dm_is_opened_on_joining_and_no_message_is_sent_before_the_deal(club):
    await club.say(club.members[0], "join")
    assert opens(club) == 1 and not club.dms(club.members[0])


async def test_status_says_when_the_board_could_not_be_posted(club):
    adi = club.members[0]
    await club.seat()
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50001, times=1)
    assert "I cannot post the board here: I lack permission" in await club.say(adi, "table status")
    old = club.board()
    assert "is posted" in await club.say(adi, "table status")
    assert club.board().id > old.id


async def test_the_organiser_role_counts_while_the_server_is_not_cached(club):
    role = club.guild.create_role("Stewards")
    steward = club.add_member("Sam", roles=[role])
    await club.say(club.organiser, "settings", organiser_role=role)
    # As at login, when the gateway has listed a server but not yet sent its roles.
    club.bot._connection._add_guild_from_data({"id": club.guild.id, "unavailable": True})
    assert not club.bot.get_guild(club.guild.id).roles
    assert "Saved" in await club.say(steward, "settings", points=5)
    assert "for organisers" in await club.say(club.members[0], "settings", points=6)
