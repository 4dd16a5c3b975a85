"""A call for players counts the free seats, and goes once there are none."""

import pytest

from bot.demo.simulator import words_of
from tests.support.forms import reply
from tests.tables.gathering.steps import call_players


def calls(club):
    return [post for post in club.posts() if " needs " in post.content and "<#" in post.content]


async def test_a_call_to_a_role_follows_its_lobby_through_a_restart(club):
    host, second, *rest = club.members
    role = club.guild.create_role("Players", mentionable=True)
    await club.say(club.organiser, "settings", players_role=role)
    await club.say(host, "join")
    await call_players(club, host)
    await club.restart()
    await club.tap(second, *calls(club), "Join")
    await club.wait(10)
    [call] = calls(club)
    assert "2 more players" in words_of(call) and f"<@&{role.id}>" in call.content
    for member in rest:
        await club.tap(member, call, "Join")
    await club.wait(10)
    assert not calls(club)


@pytest.mark.parametrize("ending", ["leave", "table start"])
async def test_a_call_to_a_thread_leaves_the_channel_with_its_lobby(club, ending):
    await club.seat()
    host = club.add_member("Latecomer")
    await club.tap(host, reply(await host.slash(club.channel, "join")), "Second table")
    assert "3 more players" in calls(club)[0].content
    await host.slash(club.channel.threads[0], ending)
    await club.wait(10)
    assert not calls(club)
