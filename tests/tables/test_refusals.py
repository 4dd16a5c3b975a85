"""Bad input gets a private sentence and changes nothing. Misplays, where they are let happen."""

import pytest

from bot.core.screens.screen import button_id
from bot.demo.simulator import buttons_of, words_of
from euchre.actions import Pass, Play
from euchre.cards import card_from_code
from tests.support.club import labels, text


async def refused(club, member, command, **options):
    before = await club.table()
    result = await member.slash(club.channel, command, **options)
    assert result.ephemeral and await club.table() == before
    return text(result)


async def test_wrong_plays_say_why(hearts_led):
    club = await hearts_led()
    _, barbara, chi, _ = club.members
    renege = await refused(club, chi, "play", card="Ad")
    assert renege.startswith("Hearts were led and your J♦ is a heart: it is the left bower")
    assert "do not hold the ace of clubs" in await refused(club, chi, "play", card="Ac")
    assert "not a euchre card" in await refused(club, chi, "play", card="6h")
    assert "pack has no eight of hearts" in await refused(club, chi, "play", card="8h")
    assert "bidding is over" in await refused(club, chi, "pass")
    assert "not your turn: wait for Chi-Chih" in await refused(club, barbara, "play", card="Kh")
    assert "not at a table" in await refused(club, club.organiser, "play", card="9h")


async def test_wrong_bids_say_why(stacked_club):
    club = stacked_club
    adi, *others = club.members
    await club.seat()
    for member in (*others, adi):
        await club.say(member, "pass")
    assert "Hearts were turned down" in await refused(club, others[0], "call", suit="hearts")
    assert "not a suit" in await refused(club, others[0], "call", suit="stars")
    for member in others:
        await club.say(member, "pass")
    assert "dealer is stuck" in await refused(club, adi, "pass")


@pytest.mark.parametrize(
    "command", ["hand", "pass", "leave", "hint", "table status", "table start", "table end"]
)
async def test_with_no_table_a_command_points_to_join(club, command):
    assert "`/join`" in await refused(club, club.members[0], command)


async def test_only_legal_cards_are_offered(hearts_led):
    club = await hearts_led()
    _, barbara, chi, _ = club.members
    hand = club.hand(chi)
    assert labels(hand) == ["J♦ diamonds, left bower"]
    assert labels(hand, enabled=False) == [f"{rank}♦ diamonds" for rank in ("A", "K", "Q", "10")]

    async def offered(member, command, typed=""):
        choices = await member.autocomplete(club.channel, command, "card", typed)
        return [choice["value"] for choice in choices]

    for typed in ("", "j", "left", "JACK OF D", "J♦"):
        assert await offered(chi, "play", typed) == ["Jd"]
    assert await offered(chi, "play", "ad") == []
    assert await offered(chi, "discard") == await offered(barbara, "play") == []
    assert await offered(club.organiser, "play") == []


async def test_a_doubled_tap_moves_once_and_shows_the_hand(stacked_club):
    club, barbara = stacked_club, stacked_club.members[1]
    await club.seat(misplays="penalise", penalise_bids=True)
    hand = club.hand(barbara)
    for _ in range(10):
        await club.forge(barbara, hand, buttons_of(hand)[0].custom_id)
    assert (await club.table()).game.hand.moves == ((1, Pass()),)
    assert "changed nothing" in club.hand(barbara).content
    assert "Waiting for **Chi-Chih**" in club.hand(barbara).content


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "e0:move:1:1:pass",
        "e1:move:1:1",
        "e1:move:1:1:fold",
        "e1:move:x:1:pass",
        f"e1:move:{10**30}:1:pass",
        "e1:move:7:1:pass",
        "e1:seat:1:9",
        "e1:menu:1:1:dance",
        "e1:motion:1:end:1",
        "e1:motion:1:flip:1",
        "e1:record:1",
        "e1:review:1:0",
        "e1:review:1:-1",
        "e1:rematch:1",
        "e1:erase:confirm",
    ],
)
async def test_a_forged_id_is_answered_and_changes_nothing(stacked_club, custom_id):
    club = stacked_club
    before = await club.seat()
    board = words_of(club.board())
    assert (await club.forge(club.members[1], club.board(), custom_id)).ephemeral
    assert await club.table() == before and words_of(club.board()) == board


async def test_the_seat_comes_from_the_tapper_not_the_button(stacked_club):
    club = stacked_club
    before = await club.seat()
    theirs = button_id("move", before.id, before.decision, "order")
    assert "no seat" in text(await club.forge(club.organiser, club.board(), theirs))
    assert "not your turn" in text(await club.forge(club.members[0], club.board(), theirs))
    assert "no seat" in text(await club.tap(club.organiser, club.board(), "My hand"))
    assert await club.table() == before


async def test_a_penalised_renege_can_be_played_and_is_narrated(hearts_led):
    club = await hearts_led(misplays="penalise")
    chi = club.members[2]
    assert len(labels(club.hand(chi))) == 5
    assert len(await chi.autocomplete(club.channel, "play", "card", "")) == 5
    await club.by_button(chi, Play(card_from_code("Ad")))
    assert "Renege! Chi-Chih played A♦ diamonds" in words_of(club.board())
    assert (await club.table()).game.score == (0, 2)


async def test_a_card_out_of_turn_is_penalised_but_a_slip_is_not(hearts_led):
    club = await hearts_led(misplays="penalise")
    adi, barbara, _, _ = club.members
    await refused(club, barbara, "play", card="Ah")  # her last move, sent twice
    await refused(club, adi, "play", card="Ac")  # not held
    await refused(club, adi, "play", card="nine")  # half a card
    await club.say(adi, "play", card="9h")
    assert "Adi played 9♥ hearts out of turn" in words_of(club.board())


async def test_a_bid_out_of_turn_has_its_own_switch(stacked_club):
    club = stacked_club
    adi, barbara, _, _ = club.members
    await club.seat(misplays="penalise", penalise_bids=True)
    await club.say(barbara, "pass")
    await refused(club, barbara, "pass")
    await club.say(adi, "order")
    assert "Adi bid out of turn. 2 points to Barbara & Dabbala" in words_of(club.board())


async def test_text_that_is_unclear_or_overlong_is_answered(hearts_led):
    club = await hearts_led()
    chi, before = club.members[2], await club.table()
    for typed, reply in (
        ("k", "Do you mean"),
        ("lovely weather", "not understand"),
        ("x" * 999, "long"),
    ):
        await chi.user.send_dm(typed)
        assert reply in club.dms(chi)[-1].content
    assert await club.table() == before


async def test_a_flood_gets_one_refusal_and_slows_nobody_else(club):
    flooder, other = club.members[:2]
    results = [await flooder.slash(club.channel, "hand") for _ in range(103)]
    assert "over 100 commands" in text(results[100])
    assert [result.acknowledged for result in results[99:]] == [True, True, False, False]
    assert "You sit North" in await club.say(other, "join")
    await club.wait(11)
    assert "You sit East" in await club.say(flooder, "join")


async def test_an_unexpected_error_is_logged_and_still_answered(club, caplog):
    await club.seat()
    async with club.db.transaction() as tx:
        await tx.execute("DROP TABLE log")
    member, club.expects_faults = club.members[1], True
    assert "went wrong on my side" in await club.say(member, "pass")
    assert "went wrong on my side" in text(await club.by_button(member, Pass()))
    await member.user.send_dm("pass")
    assert "went wrong on my side" in club.dms(member)[-1].content
    assert sum(record.message == "A command failed" for record in caplog.records) == 3
    caplog.clear()


async def test_names_cannot_ping_link_or_format(club):
    names = ["@everyone", "**x** `y` ||z", "[a](http://b.c)\n# d", "<@1> \u202e🤖"]
    people = [club.add_member(f"user{n}", nick=name) for n, name in enumerate(names)]
    await club.seat(people)
    shown = words_of(club.posts()[0])
    assert "\\@\u200beveryone & \\[a\\](http\\:\\/\\/b.c) \\# d" in shown
    assert "\\*\\*x\\*\\* \\`y\\` \\|\\|z & \\<\\@\u200b1\\>\n" in shown
    assert not any(m.mention_everyone or m.mentions for m in club.posts())
