"""Rematches, the queue and series."""

import pytest

from bot.demo.simulator import words_of
from bot.tables.model import Status
from euchre.seats import side_of
from tests.league.leagues import table_of
from tests.support.club import labels, text
from tests.tables.gathering.steps import (
    choose,
    finish,
    names,
    pinged,
    post_with,
    private,
    skip_to_end,
)


async def accept(club, members):
    for member in members:
        await club.tap(member, post_with(club, "Accept"), "Accept")


def winners(table):
    side = table.game.score.index(max(table.game.score))
    return {sitter.user_id for sitter in table.sitters if side_of(sitter.seat) == side}


async def test_a_rematch_asks_the_others_and_keeps_their_seats_from_a_passer_by(club):
    adi, barbara, chi, dabbala = club.members
    await club.seat(points=1)
    last = await skip_to_end(club)
    closing = club.board()
    await club.tap(chi, closing, "Rematch")
    assert pinged(post_with(club, "Accept")) == {adi.id, barbara.id, dabbala.id}
    await club.tap(adi, club.dms(adi)[-1], "Accept")
    assert club.board().content.splitlines()[1:] == [
        "North & South: ✅ Adi & ✅ Chi-Chih",
        "East & West: ⏳ Barbara & ⏳ Dabbala",
        "-# Points to win: 1",
    ]
    assert "Invite" not in labels(club.board()), "no seat is free"

    passer_by = club.add_member("Pat")
    assert "is full" in await club.say(passer_by, "join")
    assert "no seat" in await club.say(passer_by, "table end")
    assert "that game's players" in text(await club.tap(passer_by, closing, "Switch partners"))
    await club.tap(dabbala, closing, "Rematch")
    await club.say(barbara, "join")
    table = await club.table()
    assert table.status is Status.PLAYING
    assert (names(table), table.rules) == (names(last), last.rules)


async def test_partners_can_be_switched_and_only_the_first_rematch_mentions_anyone(club):
    adi = club.members[0]
    await club.seat(points=1)
    await skip_to_end(club)
    closing = club.board()
    await club.tap(adi, closing, "Rematch")
    await club.say(adi, "leave")
    await club.tap(adi, closing, "Switch partners")
    assert not any("Accept" in labels(message) for message in club.posts())
    for member in club.members[1:]:
        await club.tap(member, club.board(), "Join")
    assert names(await club.table()) == ["Adi", "Dabbala", "Barbara", "Chi-Chih"]


async def test_a_rematch_whose_terms_have_changed_waits_for_those_who_tapped_unaware(club):
    adi, barbara, *_ = club.members
    await club.seat([adi, barbara], points=1)
    await club.say(adi, "table start", level="simple")
    await club.say(club.organiser, "table end")
    closing = club.board()
    await club.tap(adi, closing, "Rematch")
    await club.tap(adi, club.board(), "Rules")
    await choose(adi, private(club, adi), "preset", "canadian")
    assert "Barbara's OK" in text(await club.tap(barbara, closing, "Rematch"))
    await club.tap(barbara, post_with(club, "OK"), "OK")
    table = await club.table()
    assert table.status is Status.PLAYING and table.level == "simple", "the same computers"


@pytest.mark.slow
async def test_six_people_rotate_through_three_games(club):
    everyone = {m.id: m for m in (*club.members, club.add_member("Eve"), club.add_member("Femi"))}
    table = await club.seat(points=1)
    for member in list(everyone.values())[4:]:
        await member.slash(club.channel, "join")
        assert "in the queue" in text(await club.tap(member, private(club, member), "Queue"))
    await club.restart()
    for _ in range(2):
        last = await finish(club, everyone.values())
        waiting = everyone.keys() - {sitter.user_id for sitter in last.sitters}
        closing = club.board()
        assert pinged(closing) == waiting and "**Winners stay** gives" in closing.content
        assert closing.content.startswith("## 🏆 ")
        loser = next(s.user_id for s in last.sitters if s.user_id not in winners(last))
        assert "in the queue" in text(await club.tap(everyone[loser], closing, "Winners stay"))
        await accept(club, [everyone[user_id] for user_id in winners(last) | waiting])
        table = await club.table()
        assert {sitter.user_id for sitter in table.starters} == winners(last) | waiting
    assert (await finish(club, everyone.values())).status is Status.FINISHED


async def queue_up(club, *names):
    members = [club.add_member(name) for name in names]
    for member in members:
        await member.slash(club.channel, "join")
        await club.tap(member, private(club, member), "Queue")
    return members


async def play_elsewhere(club, member):
    await member.slash(club.guild.create_text_channel(f"with-{member.id}"), "join")


async def test_winners_stay_passes_over_those_in_another_game_who_keep_their_place(club):
    await club.seat(points=1)
    eve, femi, gus, hal = await queue_up(club, "Eve", "Femi", "Gus", "Hal")
    for member in (eve, femi):
        await play_elsewhere(club, member)
    last = await skip_to_end(club)
    assert "You sit" in text(await club.tap(gus, club.board(), "Winners stay"))
    assert pinged(post_with(club, "Accept")) == winners(last) | {hal.id}
    assert [person.name for person in (await club.table()).queue[:2]] == ["Eve", "Femi"]


async def test_a_held_seat_passes_on_when_its_holder_sits_down_elsewhere(club):
    adi, barbara, chi, _ = club.members
    await club.seat(points=1)
    eve, femi, gus = await queue_up(club, "Eve", "Femi", "Gus")
    await skip_to_end(club)
    closing = club.board()
    for member in (eve, barbara):
        await play_elsewhere(club, member)
    await club.tap(adi, closing, "Rematch")
    table = await club.table()
    assert table.held_for(femi.id) and not table.held_for(barbara.id)
    await play_elsewhere(club, chi)
    assert pinged(post_with(club, "Accept")) == {gus.id}
    assert [person.name for person in (await club.table()).queue] == ["Eve"]


async def test_a_seat_that_is_declined_goes_to_the_queue(club):
    adi, barbara, *_ = club.members
    await club.seat(points=1)
    await club.organiser.slash(club.channel, "euchre")
    await club.tap(club.organiser, private(club, club.organiser), "Queue")
    await skip_to_end(club)
    assert "keep your place" in text(await club.tap(club.organiser, club.board(), "Rematch"))
    await club.tap(adi, club.board(), "Rematch")
    await club.tap(barbara, post_with(club, "Decline"), "Decline")
    assert pinged(post_with(club, "Accept")) == {club.organiser.id}
    await accept(club, [club.organiser, *club.members[2:]])
    assert names(await club.table()) == ["Adi", "Olive", "Chi-Chih", "Dabbala"]


async def test_a_series_keeps_its_tally_and_each_game_counts(club):
    adi, *others = club.members
    await club.seat(points=1, best_of=3)
    assert "Best of 3: first game" in words_of(club.board())
    eve = club.add_member("Eve")
    await eve.slash(club.channel, "euchre")
    await club.tap(eve, private(club, eve), "Queue")
    wins = [0, 0]
    while True:
        score = (await skip_to_end(club)).game.score
        wins[score.index(max(score))] += 1
        if max(wins) == 2:
            break
        assert not pinged(club.board()), "the queue waits for the whole series"
        assert "between games" in await club.say(club.organiser, "join")
        await club.tap(adi, club.board(), "Rematch")
        await club.restart()
        await accept(club, others)
        assert f"{max(wins)}–{min(wins)}" in club.board().content.partition("Best of 3")[2]
    assert f"win the series 2–{min(wins)}" in club.board().content
    assert pinged(club.board()) == {eve.id}
    assert (await table_of(club.db, club.guild.id))[0]["games"] == sum(wins)
    await club.tap(adi, club.board(), "Rematch")
    assert "first game" in club.board().content
