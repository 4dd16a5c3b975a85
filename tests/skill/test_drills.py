"""Drills and **Why did you do that?**, through the real client."""

import pytest

from bot.core.runtime.timing import DAY, HOUR
from bot.demo.simulator import buttons_of, words_of
from bot.skill import drilling
from bot.tables.pace import Pace
from tests.league.organising import choose
from tests.support.club import open_club, text
from tests.support.erasure import erase, everything
from tests.support.forms import reply
from tests.support.judging import SHORT_HAND

PACE = Pace(board=0, sweep=6 * HOUR)


async def ask(club, member):
    door = reply(await member.slash(club.channel, "euchre"))
    return reply(await club.tap(member, door, "Drills"))


async def answer(club, member, question, *, right):
    drill_id = int(buttons_of(question)[0].custom_id.split(":")[2])
    drill = (await drilling.find(club.db, member.id, drill_id)).as_asked()
    return reply(await club.tap(member, question, str(drill.answer if right else drill.tempting)))


@pytest.mark.slow
async def test_a_mistake_comes_back_in_other_suits_until_it_is_mastered(database_url):
    async with open_club(database_url, shuffles=[SHORT_HAND], pace=PACE, judging=True) as club:
        adi, barbara, *_ = club.members
        await club.deal(hands=1)
        await club.say(barbara, "order")  # with a certain loner
        assert "From your game" not in (await ask(club, barbara)).content, "it is still in play"
        await club.play()
        await club.wait(PACE.sweep)
        assert "From your game" not in (await ask(club, adi)).content
        first = await ask(club, barbara)
        assert first.flags.ephemeral and "From your game 1" in first.content
        assert "Adi" not in words_of(first) and "make hearts trump" not in first.content
        stale = buttons_of(first)[0].custom_id
        missed = await answer(club, barbara, first, right=False)
        assert "Better: order up alone" in missed.content and "back tomorrow" in missed.content
        assert "You have answered" in text(await club.forge(barbara, missed, stale))
        assert "is gone" in text(await club.forge(adi, club.board(), stale))
        for days, then in ((1, "once more"), (3, "Right")):
            assert "Drill: " in (await ask(club, barbara)).content
            await club.wait(days * DAY)
            again = await ask(club, barbara)
            assert "missed before" in again.content
            assert then in (await answer(club, barbara, again, right=True)).content
        await club.wait(4 * DAY)
        assert "Drill: " in (await ask(club, barbara)).content
        assert "1 drill" in text(await barbara.user.slash("privacy"))
        await erase(club, barbara)
        assert str(barbara.id) not in await everything(club.db)


async def test_someone_with_no_mistakes_gets_each_theme_in_turn_or_the_one_they_choose(club):
    adi = club.members[0]
    first = await ask(club, adi)
    assert "Drill: ordering up" in first.content and first.attachments
    marked = await answer(club, adi, first, right=True)
    assert marked.content.startswith("✅ **Right") and "comes back" not in marked.content
    second = reply(await club.tap(adi, marked, "Next drill"))
    assert "Drill: calling next" in second.content
    chosen = await choose(club, await answer(club, adi, second, right=False), "The discard", adi)
    assert "Drill: the discard" in chosen.content and not club.posts()


async def test_a_computer_explains_its_move_only_once_the_hand_is_over(new_club):
    club = await new_club(shuffles=[SHORT_HAND])
    adi = club.members[0]
    table = await club.deal([adi], level="club")
    await club.play(until=lambda table: table.game.hand.public.trick)
    assert "not a computer's choice" in text(await club.forge(adi, club.board(), "e1:why:1:0:0"))
    table = await club.play(until=lambda table: table.game.turn is None)
    review = reply(await adi.slash(club.channel, "review"))
    why = (await choose(club, review, "🤖 Chip: order up alone", adi)).content
    assert "Why did 🤖 Chip order up alone?" in why and "5 trumps (with both bowers)" in why
    own = next(number for number, move in enumerate(table.game.hand.moves) if move.seat == 0)
    assert "not a computer's" in text(await club.forge(adi, review, f"e1:why:1:0:{own}"))
