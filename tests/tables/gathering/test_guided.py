"""A beginner's first game, and the pause between practice hands."""

import pytest
from discord import ButtonStyle

from bot.core.runtime.timing import MINUTE
from bot.demo.simulator import buttons_of, words_of
from bot.tables.kinds import Kind
from bot.tables.model import Status
from euchre.actions import read_action
from tests.support.club import labels, text
from tests.tables.gathering.steps import to_my_turn


@pytest.mark.slow
async def test_three_set_hands_teach_each_thing_when_it_matters(club):
    adi = club.members[0]
    await adi.user.slash("practice")
    await club.tap(adi, club.hand(adi), "Learn in three hands")
    [table] = await club.tables.games_of(adi.id)
    left, _ = club.dms(adi)
    assert "no longer playing" in left.content, "each game has a message of its own"
    assert table.kind is Kind.GUIDED and not table.terms.quick_finish

    async def taught(words, move):
        nonlocal table
        table = await to_my_turn(club, await club.tables.get(table.id), adi)
        assert words in club.hand(adi).content
        if "alone" in move:
            await club.tap(adi, club.hand(adi), "Go alone")
        await club.by_button(adi, read_action(move))

    async def rest_of_hand():
        nonlocal table
        table = await club.play(
            table=await club.tables.get(table.id), until=lambda t: t.game.turn is None
        )
        return table.game.hand.public.result

    await taught("the best of the four takes that *trick*", "play Ts")
    await taught("left bower", "play Td")
    await taught("may play a trump", "play Qh")
    await rest_of_hand()
    await club.restart()
    await taught("you have none: **Pass**", "pass")
    await taught("call **spades**", "call spades")
    await taught("follow clubs", "play Ac")
    await taught("right bower", "play Js")
    await rest_of_hand()
    await taught("Go alone", "order alone")
    await taught("right bower", "play Jc")
    await rest_of_hand()
    assert table.status is Status.FINISHED and table.game.score[1] == 0
    assert club.hand(adi).content.startswith("## 🏆 You & 🤖 Bolt win")
    assert "That is euchre" in club.hand(adi).content

    await club.tap(adi, club.hand(adi), "Rematch")
    [real] = await club.tables.games_of(adi.id)
    assert real.kind is Kind.PRACTICE and real.rules.points == 10


async def test_only_the_taught_bid_is_green_and_another_is_answered(club):
    adi = club.members[0]
    await club.tap(adi, (await adi.user.slash("help")).response.message, "Learn")
    opening = next(line for line in club.hand(adi).content.splitlines() if "🎓" in line)
    table = await club.play(table=await club.tables.of_person(adi.id), until=lambda t: t.on_turn)
    assert opening in club.hand(adi).content, "the first words wait for the learner"
    table = await club.play(table=table, until=lambda t: len(t.game.hands) == 2 and t.on_turn)

    def green():
        return [b.label for b in buttons_of(club.hand(adi)) if b.style is ButtonStyle.success]

    assert green() == ["Pass"]
    await club.tap(adi, club.hand(adi), "Order up")
    assert "Not this time" in club.hand(adi).content and green() == ["Pass"]
    await adi.user.send_dm("order it up")
    assert "With no diamonds" in club.hand(adi).content
    assert (await club.tables.get(table.id)).game == table.game


async def test_practice_offers_the_level_until_the_first_move_and_remembers_it(club):
    adi = club.members[0]
    await club.tap(adi, (await adi.user.slash("euchre")).response.message, "Practice")
    table = await club.tables.of_person(adi.id)
    assert table.level == "club"
    await adi.user.select(club.hand(adi), ["simple"])
    table = await club.play(
        table=await club.tables.get(table.id), until=lambda t: t.game.turn is None
    )
    late = await club.forge(adi, club.hand(adi), f"e1:practice-level:{table.id}:club")
    assert "has begun" in text(late) and table.level == "simple"
    await adi.user.slash("leave")
    await adi.user.slash("practice")
    assert (await club.tables.of_person(adi.id)).level == "simple"


async def test_the_next_practice_hand_waits_for_a_tap(club):
    adi = club.members[0]
    await adi.user.slash("practice", level="simple")
    assert "already have a seat" in text(await adi.user.slash("practice"))
    table = await club.play(
        table=await club.tables.of_person(adi.id), until=lambda t: t.game.turn is None
    )
    await club.wait(10 * MINUTE)
    finished = club.hand(adi)
    assert "Hand 1 is over" in words_of(finished) and "Next hand" in labels(finished)
    await adi.user.send_dm("deal")
    await club.forge(adi, finished, f"e1:deal:{table.id}")  # which is then too late
    assert len((await club.tables.get(table.id)).game.hands) == 2
