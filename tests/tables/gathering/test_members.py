"""A server's tables are for its members, even from a DM."""

from datetime import timedelta

import pytest

from bot.tables.model import Presence
from tests.support.club import text
from tests.tables.gathering.steps import skip_to_end


@pytest.fixture
async def after_a_game(club):
    await club.seat(points=1)
    await skip_to_end(club)
    return club


def time_out(club, member):
    until = club.env.now() + timedelta(hours=1)
    club.env.backend.edit_member(club.guild.id, member.id, {"timed_out_until": until.isoformat()})


async def test_someone_removed_or_timed_out_cannot_start_a_rematch_from_their_dm(after_a_game):
    club = after_a_game
    adi, barbara, chi, _ = club.members
    club.guild.remove_member(adi)
    time_out(club, barbara)
    assert "no longer in that server" in text(await club.tap(adi, club.hand(adi), "Rematch"))
    assert "timed out" in text(await club.tap(barbara, club.hand(barbara), "Rematch"))
    assert await club.table() is None

    club.env.inject_error("GET", f"/guilds/{club.guild.id}/members/{chi.id}", status=403, code=0)
    assert "You sit" in text(await club.tap(chi, club.hand(chi), "Rematch")), "a failed look-up"
    assert "no longer in that server" in text(await club.tap(adi, club.dms(adi)[-1], "Accept"))


async def test_someone_found_to_have_gone_gets_a_stand_in_and_one_timed_out_may_finish(club):
    adi, barbara, *_ = club.members
    await club.seat()
    time_out(club, barbara)
    club.guild.remove_member(adi)
    dm = f"/channels/{adi.user.dm_channel.id}/messages*"
    for method in ("POST", "PATCH"):
        club.env.inject_error(method, dm, status=403, code=50278, times=None)
    await club.tap(barbara, club.hand(barbara), "Pass")
    table = await club.table()
    assert table.decision == 2
    assert table.sitter(adi.id).presence is Presence.LEFT
