"""Arranging a lobby by tapping, and being told what becomes of it."""

from bot.core.runtime.timing import MINUTE
from bot.tables.model import Status
from tests.support.club import text
from tests.tables.gathering.steps import (
    choose,
    names,
    open_seats,
    pinged,
    post_with,
    private,
    set_rules,
)


async def test_seats_and_the_computers_are_chosen_by_menu(club):
    adi, barbara, chi, _ = club.members
    await club.seat([adi, barbara, chi])
    assert "no seat" in text(await club.forge(club.members[3], club.board(), "e1:seats:1"))
    await open_seats(club, barbara)
    await choose(barbara, private(club, barbara), "partner", str(adi.id))
    assert names(await club.table()) == ["Adi", "Chi-Chih", "Barbara", None]
    await choose(barbara, private(club, barbara), "swap", "0")
    before = names(await club.table())
    assert before == ["Barbara", "Chi-Chih", "Adi", None]
    await club.tap(barbara, private(club, barbara), "Shuffle")
    after = names(await club.table())
    assert after != before and set(after) == set(before)
    await choose(barbara, private(club, barbara), "level", "simple")
    await club.say(chi, "table start")
    assert (await club.table()).level == "simple"


async def test_new_terms_wait_for_the_ok_of_those_who_had_sat(club):
    adi, barbara, chi, dabbala = club.members
    await club.seat([adi, barbara])
    lobby = club.board()
    assert "whoever opened" in text(await club.tap(barbara, lobby, "Rules"))
    await club.tap(adi, lobby, "Rules")
    await choose(adi, private(club, adi), "preset", "quick")
    old = post_with(club, "OK")
    assert pinged(old) == {barbara.id} and "Points to win: 5" in old.content
    stale = old.components[0].children[0].custom_id
    await set_rules(club, adi, best_of=["best_of=3"])
    assert "changed again" in text(await club.forge(barbara, old, stale))
    assert "waits for OK" in await club.say(adi, "table start")

    await club.restart()
    for member in (chi, dabbala):
        await club.say(member, "join")
    assert (await club.table()).status is Status.LOBBY
    await club.tap(barbara, post_with(club, "OK"), "OK")
    table = await club.table()
    assert (table.status, table.rules.points, table.terms.best_of) == (Status.PLAYING, 5, 3)


async def test_whoever_opened_it_frees_seats_and_may_keep_the_computers(club):
    adi, barbara, chi, _ = club.members
    await club.seat([adi, barbara, chi])
    lobby = club.board()
    assert "whoever opened" in text(await club.forge(chi, lobby, f"e1:free:1:{adi.id}"))
    await club.tap(club.organiser, lobby, "Rules")
    await club.tap(club.organiser, private(club, club.organiser), "Seats")
    await choose(club.organiser, private(club, club.organiser), "free", str(adi.id))
    await open_seats(club, barbara)  # who is next in line
    await choose(barbara, private(club, barbara), "free", str(chi.id))
    await club.tap(barbara, private(club, barbara), "Keep the computers")
    await club.tap(barbara, lobby, "Fill with computers")
    assert names(await club.table()) == [None, "Barbara", None, None]
    assert "keep the computers" in await club.say(chi, "join")


async def test_two_friends_may_be_opponents(club):
    adi, barbara, *_ = club.members
    await club.say(adi, "join")
    await club.say(barbara, "join", seat="South")
    await club.tap(barbara, club.board(), "Fill with computers")
    await club.tap(barbara, private(club, barbara), "Opponents")
    assert names(await club.table()) == ["Adi", "Barbara", None, None]


async def test_those_who_waited_are_alerted_when_it_fills_and_told_if_it_closes(club):
    adi, *others = club.members
    await club.say(adi, "join")
    await club.wait(15 * MINUTE + 1)
    closed = club.posts()[-1]
    assert pinged(closed) == {adi.id} and "nobody else joined" in closed.content
    assert "nobody else joined" in club.board().content
    await club.tap(adi, closed, "Play")
    await club.wait(2 * MINUTE)
    await club.seat(others)
    [alert] = (message for message in club.posts() if "table is full" in message.content)
    assert adi.id in pinged(alert) and not alert.flags.silent
    await club.play(until=lambda table: table.game.hand.public.contract)
    assert alert.id not in [message.id for message in club.posts()]


async def test_a_fifth_and_a_sixth_meet_at_a_second_table(club):
    await club.seat()
    for name in ("Eve", "Femi"):
        member = club.add_member(name)
        await member.slash(club.channel, "euchre")
        seated = text(await club.tap(member, private(club, member), "Second table"))
    [thread] = club.channel.threads
    assert thread.mention in seated
    assert names(await club.table(thread)) == ["Eve", "Femi", None, None]
