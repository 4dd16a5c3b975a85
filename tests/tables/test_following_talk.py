"""The board and a private hand stay near the bottom of a busy channel."""

from random import Random

import pytest

from bot.core.runtime.timing import MINUTE
from euchre.actions import Pass
from tests.support.club import labels


async def chat(club, count, channel=None):
    for _ in range(count):
        await club.organiser.send(channel or club.channel, "Good game")


def boards(club):
    return [post for post in club.posts() if "My hand" in labels(post) and not post.mentions]


def newest(club, member):
    return club.channel.history(viewer=member)[-1]


async def test_a_buried_board_moves_at_a_pause_silently_and_not_twice_in_10_seconds(club):
    await club.seat(turn_seconds=0)
    await club.wait(10)
    await chat(club, 4)
    await chat(club, 6, club.guild.create_text_channel("elsewhere"))
    await club.wait(5)
    assert club.posts()[-5] == club.board()
    await chat(club, 1)
    await club.wait(1)
    assert club.posts()[-6] == club.board()
    await club.wait(1.1)
    assert boards(club) == club.posts()[-1:] and club.board().flags.suppress_notifications
    await chat(club, 5)
    await club.wait(9)
    assert club.posts()[-6] == club.board()
    await club.wait(1.1)
    assert boards(club) == club.posts()[-1:]


async def test_in_talk_without_a_pause_the_board_moves_when_a_trick_ends(club):
    await club.seat(turn_seconds=0)
    await club.play(until=lambda table: len(table.game.hand.public.trick) == 1)
    await club.wait(10)
    await chat(club, 5)
    await club.play(until=lambda table: len(table.game.hand.public.trick) == 3)
    assert club.posts()[-6] == club.board()
    await club.play(until=lambda table: table.game.hand.public.tricks)
    assert boards(club) == club.posts()[-1:]


async def test_a_private_hand_comes_to_the_bottom_for_its_turn_and_when_buried(club):
    _, barbara, chi, _ = club.members
    await club.seat(turn_seconds=0)
    await club.tap(chi, club.board(), "My hand")
    await chat(club, 2)
    await club.by_button(barbara, Pass())
    hand = newest(club, chi)
    assert hand.flags.ephemeral and "Pass" in labels(hand)
    await chat(club, 3)
    await club.wait(1)
    assert club.aside(chi) == hand, "it does not move under a finger"
    await chat(club, 1)
    await club.wait(1.1)
    assert club.aside(chi).id > club.posts()[-2].id
    private = [m for m in club.channel.history(viewer=chi) if "Pass" in labels(m)]
    assert private == [club.aside(chi)]
    assert "Your hand is in" in club.dms(chi)[-1].content


async def test_without_a_token_there_is_one_mention_which_goes_once_used(club):
    _, barbara, chi, _ = club.members
    await club.seat(turn_seconds=0)
    await club.tap(chi, club.board(), "My hand")
    await club.wait(15 * MINUTE)
    await club.by_button(barbara, Pass())
    await club.wait(MINUTE)
    [mention] = [post for post in club.posts() if post.mentions]
    assert mention.content == f"<@{chi.id}> it is your turn."
    await club.tap(chi, mention, "My hand")
    assert not any(post.mentions for post in club.posts()) and "Pass" in labels(club.aside(chi))


@pytest.mark.slow
@pytest.mark.parametrize("talk", [0, 3])
async def test_through_a_game_the_hand_is_the_bots_last_word_and_one_stub_is_left(club, talk):
    rng, stubs = Random(talk), []
    await club.seat(hands=3, turn_seconds=0)
    for member in club.members:
        await club.tap(member, club.board(), "My hand")

    async def talk_and_tap(member, action, _channel):
        for _ in range(2):  # as the turn begins, and after some talk and a pause
            seen = [m for m in club.channel.history(viewer=member) if m.author.bot]
            assert seen[-1] == club.aside(member) and "Your turn" in seen[-1].content
            stubs.append(sum("Moved below" in message.content for message in seen))
            await chat(club, rng.randint(0, talk))
            await club.wait(rng.choice((0, 3)))
        await club.tap(member, club.aside(member), str(action))

    await club.play(talk_and_tap)
    assert max(stubs) == 1


async def test_the_board_waits_for_a_turn_in_the_channel_to_end_before_it_moves(club):
    _, barbara, chi, _ = club.members
    await club.seat(turn_seconds=0)
    for member in (chi, barbara):
        await club.tap(member, club.board(), "My hand")
    board = club.board()
    await chat(club, 5)
    await club.wait(MINUTE)
    assert club.board() == board
    before = len(club.env.http_requests)
    await club.by_button(barbara, Pass())
    assert club.board() == club.posts()[-1] and newest(club, chi) == club.aside(chi)
    sent = [r.path for r in club.env.http_requests[before:] if r.method == "POST"]
    assert sum(path.startswith("/webhooks") for path in sent) == 1, "the hand moves once"


async def test_a_hand_on_turn_moves_below_a_board_that_someone_asks_for(club):
    adi, barbara, *_ = club.members
    await club.seat()
    await club.tap(barbara, club.board(), "My hand")
    await club.say(adi, "table status")
    assert newest(club, barbara) == club.aside(barbara)
