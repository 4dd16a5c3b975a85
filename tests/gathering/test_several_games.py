"""One quick game and several that can wait, and a move that never lands in the wrong one."""

from bot.demo.simulator import words_of
from euchre.players import simple
from storage.model import Status
from tests.gathering.steps import play_out, slow_game, to_my_turn
from tests.support.club import labels, text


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
