"""Nobody can hold a table hostage, and nobody present is played for."""

import pytest

from bot.demo.simulator import words_of
from bot.tables.model import Presence, Status
from euchre.actions import Move, Order, Pass
from tests.support.club import labels


def alerts(club, member):
    """The ids of the DMs that made a sound."""
    return {m.id for m in club.dms(member) if not m.flags.suppress_notifications}


async def test_a_slow_player_gets_one_nudge_and_then_a_stand_in(stacked_club):
    club, barbara = stacked_club, stacked_club.members[1]
    await club.seat()
    first = club.hand(barbara)
    await club.wait(19)
    assert alerts(club, barbara) == {first.id}
    await club.wait(2)
    [nudge] = club.dms(barbara)
    assert nudge.id != first.id and "Your turn" in nudge.content and "Pass" in labels(nudge)
    await club.wait(158)
    assert alerts(club, barbara) == {nudge.id} and (await club.table()).decision == 1
    await club.wait(3)
    assert (await club.table()).game.hand.moves == (Move(1, Order()),)
    assert "stand-in plays for Barbara, who timed out" in words_of(club.board())
    await club.tap(barbara, club.hand(barbara), "I'm back")
    assert "stand-in" not in words_of(club.board()) + words_of(club.hand(barbara))


@pytest.mark.parametrize(("when", "at_once", "later"), [("always", 1, 2), ("never", 0, 0)])
async def test_notify_chooses_the_alerts(stacked_club, when, at_once, later):
    club, chi = stacked_club, stacked_club.members[2]
    await chi.user.slash("notify", when=when)
    await club.seat()
    dealt, heard = club.hand(chi).id, set()
    await club.by_button(club.members[1], Pass())
    heard |= {alert for alert in alerts(club, chi) if alert > dealt}
    assert len(heard) == at_once
    await club.wait(60)
    assert len(heard | {alert for alert in alerts(club, chi) if alert > dealt}) == later
    assert club.hand(chi).flags.suppress_notifications == (when == "never")


async def test_with_closed_dms_the_nudge_is_a_mention(stacked_club):
    club = stacked_club
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.seat()
    await club.wait(170)
    nudges = [message for message in club.posts() if "it is your turn" in message.content]
    assert [message.mentions[0].name for message in nudges] == ["Barbara"]


async def test_coming_back_before_the_stand_in_moves_keeps_the_turn(stacked_club):
    club, barbara = stacked_club, stacked_club.members[1]
    await club.seat(turn_seconds=30)
    await club.wait(30.5)
    assert (await club.table()).holder(1).presence is Presence.AWAY
    await club.say(barbara, "hand")
    await club.wait(10)
    assert (await club.table()).decision == 1
    await club.say(barbara, "pass")
    assert (await club.table()).game.hand.moves == (Move(1, Pass()),)


async def test_leaving_and_rejoining_buys_no_time_and_no_new_cards(stacked_club):
    club, barbara = stacked_club, stacked_club.members[1]
    before = await club.seat(turn_seconds=60)
    await club.wait(30)
    await club.say(barbara, "leave")
    await club.say(barbara, "join")
    assert (await club.table()).game == before.game
    assert "J♥ hearts" in words_of(club.hand(barbara))
    await club.wait(32)
    assert (await club.table()).decision == 2


async def test_a_leaver_is_played_for_and_keeps_the_result(club):
    adi = club.members[0]
    await club.seat(points=1)
    assert "result is still yours" in await club.say(adi, "leave")
    await adi.slash(club.guild.create_text_channel("elsewhere"), "join")
    assert (await club.play()).status is Status.FINISHED
    assert "Adi" in await club.say(club.members[1], "standings")
    assert [message.content for message in club.dms(adi)] == [
        "You are no longer playing in game 1."
    ]


async def test_with_the_clock_off_nobody_is_played_for(club):
    await club.seat(turn_seconds=0)
    await club.wait(3600)
    table = await club.table()
    assert table.decision == 1 and table.present(1)


async def test_an_idle_lobby_closes(club):
    await club.say(club.members[0], "join")
    await club.wait(15 * 60 + 1)
    assert await club.table() is None
    assert "nobody else joined" in words_of(club.board()) and not labels(club.board())


async def test_a_deserted_table_pauses_then_closes(club):
    adi = club.members[0]
    await club.seat(turn_seconds=30)
    await club.wait(200)
    paused = await club.table()
    assert paused.status is Status.PAUSED and "everyone has gone" in words_of(club.board())
    await club.wait(600)
    assert (await club.table()).decision == paused.decision
    await club.tap(adi, club.hand(adi), "I'm back")
    assert (await club.table()).status is Status.PLAYING
    await club.say(adi, "leave")
    await club.wait(15 * 60 + 1)
    assert await club.table() is None


@pytest.mark.parametrize("down_for", [20, 7200])
async def test_downtime_is_given_back(club, down_for):
    await club.seat(turn_seconds=90)
    await club.wait(61)  # to just after a heartbeat
    await club.restart(down_for=down_for)
    await club.wait(28)
    assert (await club.table()).present(1)
    await club.wait(4)
    assert not (await club.table()).present(1)


async def test_a_restart_between_hands_or_on_a_computers_turn_goes_on(club):
    await club.say(club.members[0], "join")
    await club.say(club.members[0], "table start", level="simple")
    for moment in (lambda table: table.game.turn == 1, lambda table: table.game.turn is None):
        before = await club.play(until=moment)
        await club.restart(down_for=600)
        await club.wait(1)
        assert (await club.table()).decision == before.decision + 1
