"""Gathering two, three or six, and what they play next."""

import pytest

from bot.tables.model import Status
from euchre.house_rules import TABLE_SIZES
from tests.support.club import labels, text
from tests.tables.gathering.steps import names, pinged, post_with, private, set_rules, skip_to_end


def six(club):
    return [*club.members, club.add_member("Eve"), club.add_member("Femi")]


async def queue(club, member):
    await member.slash(club.channel, "join")
    await club.tap(member, private(club, member), "Queue")


async def test_the_lobby_shows_only_what_the_moment_needs(club):
    adi, barbara, chi, _ = club.members
    await club.say(adi, "join")
    assert labels(club.board()) == ["Join", "Invite", "Rules…", "Fill with computers"]
    await club.tap(barbara, club.board(), "Join")
    assert labels(private(club, barbara)) == labels(private(club, adi)) == ["Seats…", "Leave"]
    assert labels(club.board())[3:] == ["Deal two-handed", "Fill with computers"]
    await club.say(chi, "join")
    assert labels(club.board())[3:] == ["Deal three-handed", "Fill with computers"]
    assert "come or gone" in text(await club.forge(adi, club.board(), "e1:deal-to:1:2"))
    assert "no seat" in text(await club.tap(club.members[3], club.board(), "Deal"))


@pytest.mark.parametrize("size", [2, 3])
async def test_those_who_came_are_dealt_to_and_their_rematch_is_the_same_size(club, size):
    adi, *others = people = club.members[:size]
    await club.say(adi, "join", seat="West")
    await club.seat(others)
    await club.tap(others[0], club.board(), "Deal")
    table = await club.table()
    assert (table.status, table.variant.players, table.ranked) == (Status.PLAYING, size, True)
    assert sorted(names(table)) == [member.name for member in people]
    assert "full" in await club.say(club.members[3], "join")
    await skip_to_end(club)
    closing = club.board()
    assert "Switch partners" not in labels(closing)
    for member in people:
        await club.tap(member, closing, "Rematch")
    again = await club.table()
    assert again.status is Status.PLAYING and names(again) == names(table)


async def test_six_are_chosen_before_the_fourth_joins_and_the_sixth_deals(club):
    adi, barbara, *others = six(club)
    await club.seat([adi, barbara])
    assert "seats are North, East, South, West" in await club.say(
        others[0], "join", seat="Northeast"
    )
    await set_rules(club, adi, players=["players=6"])
    await club.tap(barbara, post_with(club, "OK"), "OK")
    await club.say(others[0], "join", seat="Southwest")
    await club.say(others[1], "join")
    assert "Deal four-handed" in labels(club.posts()[0])
    await club.say(others[2], "join")
    assert "too many for 4" in text(await set_rules(club, adi, players=["players=4"]))
    table = await club.seat(others[3:])
    assert table.status is Status.PLAYING and names(table)[4] == others[0].name


async def test_a_table_that_shrinks_keeps_its_people_on_their_sides(club):
    adi, barbara, *_ = club.members
    await club.say(adi, "table new", players=6)
    await club.say(barbara, "join", seat="Southwest")
    await set_rules(club, adi, players=["players=4"])
    assert names(await club.table()) == ["Adi", None, "Barbara", None]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "offer"), [(2, "three-handed"), (4, "six-handed")])
async def test_a_bigger_table_is_offered_when_people_are_queuing(club, size, offer):
    everyone = six(club)[: size * 3 // 2]
    await club.seat(everyone[:size], players=size, points=1)
    for member in everyone[size:]:
        await queue(club, member)
    await skip_to_end(club)
    *others, last = everyone
    await club.tap(last, club.board(), f"Play {offer}")
    invitation = post_with(club, "Accept")
    assert pinged(invitation) == {member.id for member in others}
    for member in others:
        await club.tap(member, post_with(club, "Accept"), "Accept")
    table = await club.table()
    assert names(table) == [member.name for member in everyone]
    assert (table.status, table.rules.points, table.queue) == (Status.PLAYING, 1, ())


@pytest.mark.slow
async def test_three_keep_a_series_each_and_the_winner_stays(club):
    people = club.members[:3]
    await club.seat(people, players=3, points=1, best_of=3)
    await queue(club, club.members[3])
    wins = [0, 0, 0]
    while max(wins) < 2:
        if await club.table() is None:
            closing = club.board()
            for member in people:
                await club.tap(member, closing, "Rematch")
        wins[(await skip_to_end(club)).game.winner] += 1
    champion, figures = people[wins.index(2)], "–".join(map(str, sorted(wins, reverse=True)))
    assert f"{champion.name} wins the series {figures}!" in club.board().content
    await club.tap(champion, club.board(), "Winners stay")
    table = await club.table()
    assert table.held_for(club.members[3].id) and len(table.held) == 2 and len(table.queue) == 1


async def test_ending_a_game_of_three_needs_all_three(club):
    adi, barbara, chi, _ = club.members
    await club.seat([adi, barbara, chi], players=3)
    await club.say(adi, "table end")
    assert "third player" in text(await club.tap(barbara, club.board(), "Agree"))
    await club.restart()
    assert "already asked" in text(await club.tap(adi, club.board(), "Agree"))
    assert "closed" in await club.say(chi, "table end")


@pytest.mark.parametrize("size", TABLE_SIZES)
async def test_a_substitute_takes_the_last_seat_and_practice_has_any_size(club, size):
    *people, leaver = six(club)[:size]
    await club.seat([*people, leaver], players=size)
    await club.say(leaver, "leave")
    await club.say(club.organiser, "table substitute", player=leaver)
    assert names(await club.table())[-1] == "Olive"
    await club.say(leaver, "practice", players=size, level="simple")
    [game] = await club.tables.games_of(leaver.id)
    assert len(game.game.hand.held) == size
