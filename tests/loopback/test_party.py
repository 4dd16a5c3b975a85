"""A party goes by buttons alone, and takes only a changed hand for an answer."""

import asyncio

import discord as library
import pytest

from tests.loopback import BotProcess, Party


def buttons(*ids):
    view = library.ui.View()
    for each in ids:
        view.add_item(library.ui.Button(emoji="🃏", custom_id=each))
    return view


@pytest.fixture
def party(discord, channel):
    return Party(discord, channel, people=1, patience=60)


async def test_a_deferred_tap_is_answered_when_the_hand_changes(client, party):
    hand = client.get_partial_messageable(party.people[0].dm.id)
    await hand.send("any words", view=buttons("e1:move:1:4:pass"))
    moving = asyncio.create_task(party.move())
    got = await client.wait_for("interaction", timeout=10)
    (move,) = party.moves
    await got.response.defer()
    await got.edit_original_response(content="other words, and the same choice")
    assert not move.confirmation and not moving.done()
    await got.edit_original_response(view=None)
    assert await moving is move
    assert move.attempts == [move.confirmation]
    assert move.confirmation.answered < move.confirmed == move.confirmation.showings[1].time


async def test_a_board_needs_no_embed_and_a_summons_is_not_one(target, party):
    board = await target.send("any words", view=buttons("e1:hand:1:4"))
    await target.send(f"<@{party.people[0].id}>", view=buttons("e1:hand:1:4"))
    assert [update.message.id for update in party.boards["1"]] == [board.id]
    await target.send("any words", view=buttons("e1:rematch:1"))
    assert await party.next_prompt() is None


async def test_another_checkout_is_run_in_place_of_this_one(discord, tmp_path):
    package = tmp_path / "other" / "bot"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "__main__.py").write_text("print('the other bot')")
    bot = BotProcess(discord, tmp_path, checkout=package.parent)
    await bot.launch()
    assert (await bot.wait(), bot.log) == (0, "the other bot\n")
