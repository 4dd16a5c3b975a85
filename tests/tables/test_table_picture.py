"""The picture of the table adds to the text, and is never in the way of it."""

import pytest

from bot.core.runtime.timing import MINUTE
from bot.demo.simulator import words_of
from euchre.actions import Order, Pass
from tests.support.club import labels


def first_responses(club):
    return [r.json for r in club.env.http_requests if r.path.endswith("/callback")]


async def test_the_text_alone_is_enough_to_bid_and_to_play(stacked_club):
    club, (adi, barbara, chi, _) = stacked_club, stacked_club.members
    await club.seat()
    assert club.hand(barbara).content.splitlines() == [
        "👉 **Your turn: make hearts trump, or pass.**",
        "### A♠ spades · A♥ hearts · K♥ hearts · J♥ hearts · 10♣ clubs",
        "Adi (opponent) dealt and turned up 9♥ hearts.",
        "-# Tied 0–0 · Game 1",
    ]
    await club.by_button(barbara, Order())
    await club.tap(adi, club.hand(adi), "discard 9c")
    await club.tap(barbara, club.hand(barbara), "play Ah")
    prompt, _, *position = club.hand(chi).content.splitlines()
    assert [prompt, *position] == [
        "👉 **Your turn: follow hearts.**",
        "**♥ Hearts are trump**",
        "-# Your J♦ diamonds is the left bower, so it is a heart.",
        "-# Barbara A♥ hearts",
        "-# They called · Tricks 0–0 · Tied 0–0 · Game 1",
    ]


@pytest.mark.slow
async def test_each_message_has_one_described_picture_and_no_first_response_uploads(club):
    await club.seat()
    await club.play(until=lambda table: table.game.turn is None)
    await club.tap(club.members[0], club.hand(club.members[0]), "Review")
    await club.wait(4)
    for message in (club.board(), *map(club.hand, club.members)):
        [picture] = message.attachments
        assert "hand 2" in picture.description and picture.size < 25_000
    assert not any(each.get("data", {}).get("attachments") for each in first_responses(club))
    assert club.dms(club.members[0])[-2].attachments, "the review has its picture"


async def test_a_person_may_choose_text_and_a_channel_without_files_gets_it(club):
    adi, barbara, *_ = club.members
    assert "Saved" in await club.say(adi, "hand", style="text")
    club.deny("attach_files")
    await club.seat()
    assert club.hand(barbara).attachments
    await club.say(barbara, "hand")
    for message in (club.hand(adi), club.aside(barbara), club.board()):
        assert not message.attachments and "turned up" in message.embeds[0].title
    await adi.user.send_dm("pictures")
    assert club.hand(adi).attachments and not club.hand(adi).embeds


async def test_text_goes_without_a_failed_picture(club):
    await club.seat(turn_seconds=0)
    for member in club.members[1:3]:
        club.env.inject_error("PATCH", "/webhooks/*", status=503, times=1)
        await club.by_button(member, Pass())
        hand = club.hand(member)
        assert "Waiting for" in words_of(hand) and not (hand.attachments or labels(hand))
    await club.wait(MINUTE)
    await club.by_button(club.members[3], Pass())
    assert all(club.hand(member).attachments for member in club.members)
