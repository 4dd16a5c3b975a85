"""When Discord says no: play goes on, messages catch up, and a refusal is not asked for again."""

from fnmatch import fnmatch

import pytest

from bot.core.runtime.timing import HOUR, MINUTE
from bot.demo.simulator import words_of
from bot.tables.model import Reason, Status

BOARD_EDITS = "/channels/{0.channel.id}/messages/*"


def requests(club, path, method="*"):
    made = club.env.http_requests
    return sum(fnmatch(each.method, method) and fnmatch(each.path, path) for each in made)


def to_channel(club):
    return requests(club, f"/channels/{club.channel.id}/*")


def refuse(club, path, status, code, method="*", times=None):
    club.env.inject_error(method, path, status=status, code=code, times=times)


def gateway(club, event):
    """simcord's gateway never drops, so this raises the events that discord.py would."""
    with club.env._bot_scope():
        club.bot.dispatch(event, 0)


async def moves(club, count, how=None):
    start = (await club.table()).decision
    return await club.play(how, until=lambda table: table.decision >= start + count)


def board_is_current(club, table):
    ids = [button.custom_id for row in club.board().components for button in row.children]
    return f"e1:hand:{table.id}:{table.decision}" in ids


async def test_a_deleted_board_or_hand_is_posted_again_once(club):
    await club.seat()
    idle = club.members[3]
    before = len(club.posts())
    for message in (club.board(), club.hand(idle)):
        club.env.backend.delete_message(message.channel.id, message.id)
    table = await moves(club, 1)
    assert len(club.posts()) == before and board_is_current(club, table)
    assert len(club.dms(idle)) == 1


async def test_a_board_deleted_during_other_trouble_still_comes_back(club):
    await club.seat()
    refuse(club, BOARD_EDITS.format(club), 503, 0, times=3)
    club.env.backend.delete_message(club.channel.id, club.board().id)
    table = await moves(club, 1)
    await club.wait(10)
    assert board_is_current(club, table)


async def test_a_post_deleted_before_its_retry_does_not_repeat_the_one_before(club):
    await club.seat()
    await club.play(until=lambda table: table.game.turn is None)
    before = len(club.posts())
    refuse(club, f"/channels/{club.channel.id}/messages", 404, 10008, "POST", times=1)
    await club.wait(4)
    assert len(club.posts()) == before + 1 and board_is_current(club, await club.table())


@pytest.mark.slow
async def test_lost_permission_is_told_tried_rarely_and_made_up_for(club):
    await club.seat(turn_seconds=0)
    club.deny("view_channel", "send_messages")
    refuse(club, f"/channels/{club.channel.id}/*", 403, 50001)
    before, posts = to_channel(club), len(club.posts())
    table = await club.play(until=lambda table: len(table.game.hands) == 3)
    assert all("I lack permission" in club.hand(member).content for member in club.members)
    assert to_channel(club) == before + 1
    for number in range(5):
        club.env.backend.edit_channel(club.channel.id, {"topic": f"Week {number}"})
    await club.wait(HOUR / 2)
    assert to_channel(club) == before + 4  # after 1, 6 and 21 minutes
    club.env.backend.faults.clear()
    club.deny()
    await club.env.settle()
    assert len(club.posts()) == posts + 2 and board_is_current(club, table)
    assert not any("permission" in club.hand(member).content for member in club.members)


async def test_a_deleted_channel_is_tried_once_and_the_game_ends_in_dms(club):
    table = await club.seat(points=1, turn_seconds=0)
    before = to_channel(club)
    club.env.backend.delete_channel(club.channel.id)
    await moves(club, 1)
    await club.wait(HOUR / 2)
    assert "it has been deleted" in club.hand(club.members[0]).content
    assert (await club.play()).status is Status.FINISHED
    await club.wait(2 * MINUTE)
    assert to_channel(club) == before + 1
    assert not await club.db.fetch("SELECT 1 FROM posts WHERE table_id = $1", table.id)


async def test_dms_closed_midway_are_tried_once_and_the_player_is_told_once(club):
    await club.seat(turn_seconds=0)
    await moves(club, 2, club.by_command)
    member = club.members[0]
    dm = f"/channels/{member.user.dm_channel.id}/*"
    refuse(club, dm, 403, 50007)
    before = requests(club, dm)
    await club.play(club.by_command, until=lambda table: len(table.game.hands) == 2)
    await club.restart()
    await moves(club, 4, club.by_command)
    assert requests(club, dm) == before + 1
    [told] = [r.json for r in club.env.http_requests if "I cannot DM you" in str(r.json)]
    assert told["allowed_mentions"]["users"] == [str(member.id)]
    club.env.backend.faults.clear()
    await member.user.send_dm("hand")
    shown = words_of(club.hand(member))
    await moves(club, 1, club.by_command)
    assert words_of(club.hand(member)) != shown


async def test_a_refused_bot_token_is_not_taken_for_closed_dms(club):
    await club.seat()
    refuse(club, "/channels/*", 401, 0)
    await moves(club, 1)
    club.env.backend.faults.clear()
    await club.wait(MINUTE + 1)
    assert not any("cannot DM" in post.content for post in club.posts())
    assert board_is_current(club, await club.table())


async def test_a_dead_token_is_tried_once_and_the_hand_goes_the_ordinary_way(club):
    await club.seat()
    await moves(club, 1)
    refuse(club, "/webhooks/*", 401, 50027)
    mover = club.members[1]
    before, shown = requests(club, "/webhooks/*"), words_of(club.hand(mover))
    await club.say(club.organiser, "table pause")
    assert words_of(club.hand(mover)) != shown
    await club.say(club.organiser, "table resume")
    assert words_of(club.hand(mover)) == shown
    assert requests(club, "/webhooks/*") == before + 1


async def test_after_an_hour_no_old_message_is_edited_and_no_token_is_used(club):
    await club.seat(turn_seconds=0)
    await moves(club, 2)
    await club.wait(HOUR)
    old = [club.board(), *map(club.hand, club.members)]
    old_tokens = [f"/webhooks/*/{token}*" for token in club.env.backend.interaction_tokens]

    def tally():
        edits = [requests(club, f"*/messages/{message.id}", "PATCH") for message in old]
        return edits, [requests(club, path) for path in old_tokens], len(club.posts())

    before = tally()
    table = await moves(club, 1)
    assert tally() == before
    assert board_is_current(club, table)
    assert all(len(club.dms(member)) == 1 for member in club.members)


async def test_a_long_outage_is_tried_ever_less_often(club):
    await club.seat(turn_seconds=0)
    refuse(club, f"/channels/{club.channel.id}/*", 503, 0)
    before = to_channel(club)
    table = await moves(club, 6)
    await club.wait(5 * MINUTE)
    assert to_channel(club) - before <= 16
    club.env.backend.faults.clear()
    await club.wait(31)
    assert board_is_current(club, table)


@pytest.mark.parametrize("back", ["shard_resumed", "shard_connect"])
async def test_nobody_is_timed_out_while_the_gateway_is_down(club, back):
    await club.seat(turn_seconds=90)
    await club.wait(61)  # to just after a heartbeat
    gateway(club, "shard_disconnect")
    await club.wait(HOUR)
    gateway(club, back)
    await club.wait(28)
    assert (await club.table()).present(1)
    await club.wait(4)
    assert not (await club.table()).present(1)


async def test_a_bot_that_is_not_invited_back_closes_its_tables(club):
    table = await club.seat()
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(16 * MINUTE)
    table = await club.tables.get(table.id)
    assert (table.status, table.reason) == (Status.ENDED, Reason.REMOVED)
    assert to_channel(club) < 15
