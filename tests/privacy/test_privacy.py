"""Seeing and erasing what is stored."""

import pytest

from bot.core.runtime.timing import DAY
from bot.demo.simulator import words_of
from bot.tables.model import Reason, Status
from bot.tables.pace import Pace
from tests.support.club import text
from tests.support.erasure import erase, everything


@pytest.mark.slow
async def test_erasing_takes_the_person_out_and_leaves_the_others_results(club):
    adi, barbara, *_ = club.members
    await adi.user.slash("notify", when="always")
    await adi.user.slash("practice", level="simple")
    await adi.user.slash("leave")
    await club.seat(points=1)
    game = (await club.play()).id
    await club.wait(60)
    before = await club.say(barbara, "standings")
    facts = text(await adi.user.slash("privacy"))
    assert "at 2 tables" in facts and "always" in facts and "results in 1 game" in facts
    await erase(club, adi)
    assert "Nothing." in words_of(club.dms(adi)[-1])
    stored = await everything(club.db)
    assert not any(str(trace) in stored for trace in ("Adi", adi.id, adi.user.dm_channel.id))
    after = await club.say(barbara, "standings")
    assert next(line for line in after.splitlines() if "**Barbara** 👈" in line) in before
    club.deny("attach_files")
    assert "**Someone**" in await club.say(barbara, "review", game=game)


async def test_erasing_waits_for_a_live_game(club):
    adi = club.members[0]
    await club.seat()
    await club.say(adi, "leave")
    assert "game 1, which is still open" in text(await erase(club, adi))
    assert "Adi" in await everything(club.db)


@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.slow
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(new_club, while_down):
    club = await new_club(pace=Pace(board=0, sweep=DAY))
    await club.say(club.organiser, "settings", points=1)
    await club.seat()
    await club.play()
    table = await club.seat()
    if while_down:
        club.env.backend.subscribers.clear()
    club.env.backend.remove_guild(club.guild.id)
    await (club.restart() if while_down else club.env.settle())
    table = await club.tables.get(table.id)
    assert (table.status, table.reason) == (Status.PAUSED, Reason.REMOVED)
    assert "I was removed from the server" in club.hand(club.members[0]).content
    await club.wait(29 * DAY)
    assert str(club.guild.id) in await everything(club.db)
    await club.wait(3 * DAY)
    stored = await everything(club.db)
    assert str(club.guild.id) not in stored and "Barbara" not in stored
