"""Whole games through the real client, cogs and database."""

import re
from itertools import cycle

import pytest

from bot.demo.simulator import words_of
from bot.tables.model import Status
from euchre.actions import Order
from euchre.records.classic_pack import shuffles
from storage.core import posts
from storage.core.posts import Address, Place
from tests.support.club import NAMES, labels
from tests.support.games import stacked
from tests.support.shared import SHARED, needs_shared

# The classic transcript's takers, with our members' initials, and its score after each deal.
TAKERS = "CAABB CCADA DDCBC CCDBD DDDBB BBBCB ACBCB BCCCC ADCAA CBBBB DDDBB"
SCORES = [(2, 0), (3, 0), (3, 2), (3, 4), (3, 6), (3, 8), (5, 8), (6, 8), (7, 8), (7, 9), (7, 11)]


def scores_on(message):
    return tuple(map(int, re.findall(r"^\*\*(\d+) points?\*\* ", words_of(message), re.MULTILINE)))


@needs_shared
def test_the_expected_game_is_the_published_one():
    transcript = (SHARED / "classic" / "euchre_test01.out.correct").read_text()
    takers = "".join(re.findall(r"^(\w).* takes the trick", transcript, re.MULTILINE))
    assert takers.translate(str.maketrans("EFGH", "ABCD")) == TAKERS.replace(" ", "")
    points = list(map(int, re.findall(r"have (\d+) points", transcript)))
    assert list(zip(points[::2], points[1::2], strict=True)) == SCORES


@pytest.mark.slow
async def test_the_classic_game_by_slash_commands(new_club):
    club = await new_club(shuffles=shuffles())
    ways = cycle([club.by_command, club.by_command, club.by_dm_command])
    await club.seat()
    await club.play(lambda *move: next(ways)(*move))
    _, *boards, close = club.posts()
    takers = ["".join(re.findall(r" → (\w)", words_of(board))) for board in boards]
    assert takers == TAKERS.split()
    assert list(map(scores_on, boards)) == SCORES
    assert "Barbara & Dabbala win 11–7" in close.content
    standings = await club.say(club.members[0], "standings", sort="total points")
    assert re.search(r"11\s1–0` Barbara", standings)
    assert re.search(r"7\s0–1` \*\*Adi", standings)


@pytest.mark.slow
async def test_buttons_alone_with_one_message_a_hand(club):
    await club.seat(points=3)
    table = await club.play()
    assert table.status is Status.FINISHED
    assert len(club.posts()) == len(table.game.hands) + 2
    for member in club.members:
        assert len(club.dms(member)) == len(table.game.hands)
        assert "win" in club.hand(member).content
    assert labels(club.board()) == ["Rematch", "Download record", "Switch partners"]


@pytest.mark.slow
async def test_dm_text_alone(club):
    await club.seat(points=2)
    table = await club.play(club.by_text)
    assert table.status is Status.FINISHED
    # Each answer takes the place of the hand that had scrolled away.
    assert len(club.dms(club.members[0])) == len(table.game.hands)


async def test_a_loner_takes_two_taps_and_scores_four(new_club):
    deal = stacked("9s Ts Qs Ks 9c/Jh Jd Ah Kh Qh/9d Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h")
    club = await new_club(shuffles=[deal])
    _, barbara, _, dabbala = club.members
    await club.seat(points=4)
    assert labels(club.hand(barbara)) == ["Pass", "Order up: opponent Adi gets it", "Go alone…"]
    await club.tap(barbara, club.hand(barbara), "Go alone")
    assert (await club.table()).decision == 1
    await club.tap(barbara, club.hand(barbara), "Back")
    await club.tap(barbara, club.hand(barbara), "Go alone")
    await club.by_button(barbara, Order(alone=True))
    assert "you sit out" in club.hand(dabbala).content
    await club.play()
    board = words_of(club.posts()[1])
    assert "Barbara orders up hearts, alone." in board
    assert "A loner!** Barbara, alone, took all five tricks. 4 points" in board


@pytest.mark.slow
async def test_with_closed_dms_the_channel_is_enough(club):
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.seat(points=2)
    told = [message for message in club.posts() if "I cannot DM you" in message.content]
    assert sorted(m.mentions[0].name for m in told) == sorted(NAMES)
    for member in club.members:
        assert (await club.tap(member, club.board(), "My hand")).ephemeral

    async def by_aside(member, action, channel):
        await club.tap(member, club.aside(member), str(action))

    assert (await club.play(by_aside)).status is Status.FINISHED
    assert not any("I cannot DM you" in message.content for message in club.posts())
    assert sum(request.path == "/users/@me/channels" for request in club.env.http_requests) == 4


@pytest.mark.slow
async def test_old_buttons_work_after_each_restart(club):
    await club.seat(points=2)
    for decision in (1, 9, 23):
        await club.play(until=lambda table, decision=decision: table.decision >= decision)
        await club.restart()
    table = await club.play()
    assert table.status is Status.FINISHED
    assert len(club.posts()) == len(table.game.hands) + 2


@pytest.mark.slow
async def test_fixed_hands_can_tie(new_club):
    march = stacked("9s Ts Qs Ks 9c/Jh Jd Ah Kh Qh/9d Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h")
    reply = stacked("9d Td Qd Kd Ad/9s Ts Qs Ks 9c/Jh Jd Ah Kh Qh/Js Jc Qc Kc Ac", "9h", dealer=1)
    club = await new_club(shuffles=[march, reply])
    await club.seat(hands=2)
    await club.play()
    assert "A tie, 2–2." in club.board().content


async def test_the_next_hand_follows_within_four_seconds_and_the_last_trick_stays(club):
    await club.seat()
    await club.play(until=lambda table: table.game.turn is None)
    await club.wait(4)
    first, second = club.dms(club.members[0])
    assert re.search(r"Last trick (ours|theirs): (.* · ){3}", first.content)
    assert "Barbara (opponent) dealt" in second.content


async def test_two_tables_at_once_do_not_mix(club):
    thread_people = [club.add_member(f"Guest {n}") for n in range(4)]
    other = club.guild.create_text_channel("second")
    await club.seat(points=1)
    await club.seat(thread_people, other, hands=1)
    await club.play(until=lambda table: table.decision >= 8)
    assert (await club.play(members=thread_people, channel=other)).game.over
    assert (await club.table()).decision == 8
    assert not any("Guest" in words_of(message) for message in club.posts())


async def test_a_rematch_keeps_the_seats_and_rules(club):
    await club.seat(points=1)
    last = await club.play()
    close = club.board()
    await club.tap(club.members[2], club.hand(club.members[2]), "Rematch")
    for member in (club.members[3], club.members[1], club.members[0]):
        await club.tap(member, close, "Rematch")
    table = await club.table()
    assert (table.status, table.rules) == (Status.PLAYING, last.rules)
    assert table.sitters == last.sitters


async def test_after_a_crash_a_typists_hand_is_again_their_newest_message(club):
    barbara = club.members[1]
    await club.seat()
    db, address = club.db, Address(Place.DM, barbara.id)
    before = (await posts.load(db, 1))[address]
    club.env.inject_error("DELETE", "*", status=403, times=None)
    await barbara.user.slash("pass")
    async with db.transaction() as tx:  # as if the answer had been sent but never stored
        await posts.save(tx, 1, address, before)
    await club.restart(down_for=1)
    await club.play(club.by_dm_command, until=lambda table: table.game.turn == 1)
    assert "Your turn" in club.hand(barbara).content
