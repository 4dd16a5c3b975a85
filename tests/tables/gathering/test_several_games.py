"""One quick game and several that can wait, and a move that never lands in the wrong one."""

import pytest

from bot.demo.simulator import words_of
from bot.tables.model import Status
from euchre.players import simple
from tests.support.club import labels, text
from tests.tables.gathering.steps import channel_of, play_out, skip_to_end, slow_game, to_my_turn


async def test_a_quick_game_is_played_to_its_end_while_two_slow_ones_wait(club):
    adi = club.members[0]
    slow = [await slow_game(club, adi, name) for name in ("first", "second")]
    await club.say(adi, "table new", points=1)
    await club.say(adi, "table start", level="simple")
    listed = await club.say(adi, "hand")
    assert "Your games" not in listed, "in a table's channel, that table is meant"
    quick = await play_out(club, await club.table(), adi)
    assert quick.status is Status.FINISHED
    for game in slow:
        assert (await club.tables.get(game.id)).game == game.game
    assert text(await adi.user.slash("hand")).count("your turn") == 2


async def test_there_is_room_for_one_quick_game_and_five_that_can_wait(club):
    adi = club.members[0]
    rooms = [club.guild.create_text_channel(f"room-{n}") for n in range(7)]
    assert "You sit" in await club.say(adi, "join")
    assert f"seat in <#{club.channel.id}>" in text(await adi.slash(rooms[0], "join"))
    for room in rooms[:4]:
        assert "You sit" in text(await adi.slash(room, "table new", turn_seconds=0))
    await adi.user.slash("practice")
    assert "5 slow or practice games" in text(
        await adi.slash(rooms[5], "table new", turn_seconds=0)
    )
    asked = await adi.user.slash("leave")
    assert len(labels(asked.response.message)) == 6
    await club.tap(adi, asked.response.message, "Game 2")
    assert "You sit" in text(await adi.slash(rooms[5], "table new", turn_seconds=0))


async def test_games_that_wait_for_you_are_listed_first(club):
    adi, barbara, *_ = club.members
    mine = await slow_game(club, adi, "mine")
    await club.seat([adi, barbara])
    await club.say(adi, "table start")
    listed = await adi.user.slash("hand")
    assert labels(listed.response.message) == [f"Game {mine.id}", "Game 2"]
    assert "waiting for Barbara" in text(listed)


async def test_a_typed_move_goes_to_the_last_hand_in_the_dm_or_is_asked_about(club):
    adi = club.members[0]
    first, second = [await slow_game(club, adi, name) for name in ("first", "second")]
    move = simple.choose(first.game.seat_view(first.game.turn))
    assert "Which game" in await club.say(adi, "pass"), "this channel is neither's"

    await adi.user.send_dm("hand")
    await club.tap(adi, club.dms(adi)[-1], f"Game {first.id}")
    await club.by_text(adi, move)
    assert (await club.tables.get(first.id)).decision == first.decision + 1
    await adi.user.send_dm("pass")  # the last hand's game is waiting for someone else
    assert "Which game" in words_of(club.dms(adi)[-1])
    assert (await club.tables.get(second.id)).game == second.game


async def test_a_move_typed_just_after_one_game_ends_does_not_go_to_another(club):
    adi = club.members[0]
    slow = await slow_game(club, adi, "slow")
    await club.say(adi, "table new", points=1)
    await club.say(adi, "table start", level="simple")
    await to_my_turn(club, await club.table(), adi)
    await club.say(club.organiser, "table end")
    await club.by_text(adi, simple.choose(slow.game.seat_view(slow.game.turn)))
    assert "Which game" in words_of(club.dms(adi)[-1])
    assert (await club.tables.get(slow.id)).game == slow.game


async def waiting_move(club, member):
    """A slow game elsewhere, and a function that says whether a move has landed in it."""
    slow = await slow_game(club, member, "slow")

    async def untouched():
        return (await club.tables.get(slow.id)).game == slow.game

    return slow, simple.choose(slow.game.seat_view(slow.game.turn)), untouched


@pytest.mark.parametrize("seconds_late", [1, 600])
async def test_a_command_for_the_channels_game_that_has_ended_goes_to_no_other(club, seconds_late):
    adi = club.members[0]
    slow, move, untouched = await waiting_move(club, adi)
    await club.seat(points=1)
    await skip_to_end(club)
    await club.wait(seconds_late)
    assert "Which game" in text(await club.by_command(adi, move))
    assert "Which game" in await club.say(adi, "leave")
    asked = await club.by_command(adi, move)
    assert await untouched()
    await club.tap(adi, asked.response.message, f"Game {slow.id}")
    await club.by_command(adi, move)
    assert not await untouched()


async def test_a_card_that_quick_finish_played_is_not_played_in_another_game(club):
    adi = club.members[0]
    *_, untouched = await waiting_move(club, adi)
    await club.seat(hands=1)
    table = await club.play(club.by_command, until=lambda table: table.plays_itself)
    card = table.game.hand.held[0][0]
    await club.play()
    assert "has been played for you" in await club.say(adi, "play", card=card.code)
    await club.wait(5)
    await adi.user.send_dm(card.code)
    assert "has been played for you" in words_of(club.dms(adi)[-1])
    assert await untouched()


async def test_a_move_for_a_seat_that_has_been_handed_over_goes_to_no_other_game(club):
    adi = club.members[0]
    _, move, untouched = await waiting_move(club, adi)
    await club.seat()
    await club.say(club.organiser, "table substitute", player=adi)
    await club.by_text(adi, move)
    assert "Which game" in words_of(club.dms(adi)[-1])
    assert "no seat at this table" in text(await club.by_command(adi, move))
    assert await untouched()


async def test_leaving_twice_does_not_leave_another_game(club):
    adi = club.members[0]
    slow, *_ = await waiting_move(club, adi)
    await club.seat()
    for _ in range(2):
        await club.say(adi, "leave")
    assert (await club.tables.get(slow.id)).seated(adi.id)


async def test_a_move_typed_as_a_slow_game_ends_does_not_go_to_the_quick_one(club):
    adi = club.members[0]
    slow, *_ = await waiting_move(club, adi)
    await club.say(adi, "join")
    await club.say(adi, "table start", level="simple")
    quick = await to_my_turn(club, await club.table(), adi)
    await club.tap(adi, (await adi.user.slash("hand")).response.message, f"Game {slow.id}")
    await club.wait(1)
    await club.organiser.slash(channel_of(club, slow), "table end")
    await club.by_text(adi, simple.choose(quick.game.seat_view(quick.game.turn)))
    assert (await club.table()).game == quick.game
