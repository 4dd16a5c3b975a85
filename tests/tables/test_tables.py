"""Seats, house rules, pausing and ending."""

from bot.demo.simulator import words_of
from bot.tables.model import Presence, Status
from tests.support.club import labels, text
from tests.support.games import stacked


async def test_people_choose_seats_and_the_fourth_deals(club):
    adi, barbara, chi, dabbala = club.members
    await club.say(adi, "join", seat="West")
    assert "West is taken" in await club.say(barbara, "join", seat="West")
    assert "already at this table" in await club.say(adi, "join")
    assert "Adi as your partner" in await club.say(barbara, "join", seat="East")
    await club.tap(chi, club.board(), "Join")
    await club.forge(chi, club.board(), "e1:seat:1:2")  # as an earlier release posted it
    assert (await club.table()).status is Status.LOBBY
    await club.tap(dabbala, club.board(), "Join")
    table = await club.table()
    assert [sitter.name for sitter in table.starters] == ["Dabbala", "Barbara", "Chi-Chih", "Adi"]
    assert table.ranked and not labels(club.posts()[0])
    assert "full" in await club.say(club.organiser, "join")


async def test_one_seat_a_person_and_one_table_a_channel(club):
    adi, other = club.members[0], club.guild.create_text_channel("other")
    await club.say(adi, "join")
    assert f"seat in <#{club.channel.id}>" in text(await adi.slash(other, "join"))
    assert "already has a table" in await club.say(club.members[1], "table new")
    await adi.user.slash("leave")
    assert await club.table() is None
    assert "You sit" in text(await adi.slash(other, "join"))


async def test_a_missing_permission_is_named_when_a_table_opens(club):
    club.deny("embed_links", "send_messages")
    await club.env.settle()
    assert "**Send Messages**, **Embed Links**" in await club.say(club.members[0], "join")
    assert await club.table() is None


async def test_settings_are_defaults_that_a_table_overrides(club):
    adi = club.members[0]
    assert "for organisers" in await club.say(adi, "settings", points=5)
    await club.say(club.organiser, "settings", preset="canadian", turn_seconds=60)
    assert "**Canadian loner: on**" in await club.say(adi, "settings")
    await club.restart()
    await club.say(adi, "table new", hands=8, rules="no must hold trump")
    assert "Hands: 8 · Canadian loner: on · Turn clock: 1 minute" in club.board().content
    assert "must go alone" in await club.say(club.members[1], "rules")


async def test_the_organiser_role_is_chosen_by_a_manager(club):
    role = club.guild.create_role("Stewards")
    steward = club.add_member("Sam", roles=[role])
    assert "for organisers" in await club.say(steward, "settings", points=5)
    await club.say(club.organiser, "settings", organiser_role=role)
    assert "Saved" in await club.say(steward, "settings", points=5)
    assert "needs Manage Server" in await club.say(steward, "settings", organiser_role=role)


async def test_contradictions_are_refused_with_the_reason(club):
    adi = club.members[0]
    assert "Choose one" in await club.say(adi, "table new", points=5, hands=8)
    assert "while misplays are blocked" in await club.say(adi, "table new", rules="penalise bids")
    assert "30 to 86400 seconds" in await club.say(adi, "table new", turn_seconds=5)
    assert await club.table() is None


async def test_house_rules_add_their_decisions(new_club):
    farmer = stacked("Js Qs Ks As Jc/9s Ts 9c Tc 9d/Jh Jd Ah Kh Qh/Td Qd Kd Ad Ac", "9h")
    club = await new_club(shuffles=[farmer, farmer])
    adi, barbara, chi, dabbala = club.members
    await club.seat(offer_cut=True, farmers_hand=True, go_under=True, defend_alone=True)
    assert labels(club.hand(dabbala)) == ["Knock", "Cut"]
    await club.say(dabbala, "play", card="cut")
    await club.say(barbara, "play", card="redeal")
    assert "Barbara claims a redeal" in words_of(club.board())
    await club.wait(3)
    await club.tap(dabbala, club.hand(dabbala), "Knock")
    assert len(await barbara.autocomplete(club.channel, "play", "card", "und")) == 10
    assert "Which three" in await club.say(barbara, "play", card="under")
    await club.tap(barbara, club.hand(barbara), "Go under")
    await club.tap(barbara, club.hand(barbara), "under 9s 9c 9d")
    await club.say(barbara, "pass")
    await club.say(chi, "order", alone=True)
    await club.say(dabbala, "play", card="defend alone")
    assert not labels(club.hand(adi))
    await club.play(until=lambda table: table.game.turn is None)
    board = words_of(club.board())
    assert "Dabbala knocks" in board and "Barbara goes under" in board
    assert "Chi-Chih orders up hearts, alone. Dabbala defends alone." in board


async def test_status_reposts_the_board(club):
    await club.seat()
    old = club.board()
    await club.say(club.organiser, "table status")
    assert club.board().id > old.id and words_of(club.board()) == words_of(old)
    assert len(club.posts()) == 2


async def test_a_pause_needs_both_sides_and_expires(club):
    adi, barbara, chi, _ = club.members
    await club.seat()
    for member in (adi, chi):
        assert "other side must agree" in await club.say(member, "table pause")
    assert "no seat" in await club.say(club.add_member("Passer-by"), "table pause")
    assert "already asked" in text(await club.tap(chi, club.board(), "Agree"))
    await club.tap(barbara, club.hand(barbara), "Agree to pause")
    assert "paused" in await club.say(barbara, "pass")
    await club.wait(14 * 60)
    assert "Paused" in words_of(club.board())
    await club.wait(61)
    table = await club.table()
    assert table.status is Status.PLAYING and table.present(1)


async def test_either_side_may_resume_but_not_over_an_organiser(club):
    adi, barbara, *_ = club.members
    await club.seat()
    await club.say(club.organiser, "table pause")
    assert "organiser must resume" in await club.say(adi, "table resume")
    await club.say(club.organiser, "table resume")
    await club.say(adi, "table pause")
    await club.say(barbara, "table pause")
    await club.tap(adi, club.hand(adi), "Resume")
    assert (await club.table()).status is Status.PLAYING


async def test_ending_needs_both_sides_and_leaves_no_result(club):
    adi, barbara, *_ = club.members
    await club.seat()
    await club.say(adi, "table end")
    asked = club.board()
    await club.tap(barbara, asked, "Refuse")
    assert "Nobody is asking" in text(await club.forge(barbara, asked, "e1:motion:1:end:1"))
    await club.say(adi, "table end")
    await club.say(barbara, "table end")
    assert await club.table() is None
    assert "Closed without a result: the players agreed" in words_of(club.board())
    assert "Adi" not in await club.say(adi, "standings")
    assert not labels(club.hand(barbara))[1:]


async def test_losers_cannot_end_a_ranked_game_while_the_winners_are_away(club):
    adi, *_ = club.members
    await club.seat(turn_seconds=30)
    for seat in (1, 3):
        await club.play(until=lambda table, seat=seat: table.game.turn == seat)
        await club.wait(31)
        assert not (await club.table()).present(seat)
    assert "must agree" in await club.say(adi, "table end")


async def test_a_substitute_takes_the_cards_and_nobody_takes_a_second_seat(club):
    adi, barbara, chi, _ = club.members
    sub = club.add_member("Sam")
    await club.seat()
    assert "Only an organiser" in await club.say(sub, "table substitute", player=adi)
    assert "Only an organiser" in await club.say(
        adi, "table substitute", player=adi, replacement=sub
    )
    cards = club.hand(adi).content.splitlines()[1]
    await club.say(club.organiser, "table substitute", player=adi, replacement=sub)
    assert cards.count(" · ") == 4 and cards in await club.say(sub, "hand")
    assert club.dms(adi)[-1].content == "You are no longer playing in game 1."
    await club.say(barbara, "leave")
    for member in (adi, chi):
        refusal = await club.say(member, "table substitute", player=barbara)
        assert "cannot take another seat" in refusal
    table = await club.table()
    assert table.starters[0].name == "Adi" and table.holder(1).presence is Presence.LEFT
