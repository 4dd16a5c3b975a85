"""Who is seated, where, and on what terms."""

import asyncio

import discord
import pytest

from bot.competitions import rounds
from bot.demo.simulator import words_of
from bot.tables.model import Presence, Status
from storage.competitions import about_person, erase_person, erase_server
from tests.competitions.nights.evening import Evening
from tests.support.club import labels, text


def seated(tables):
    return {sitter.user_id for table in tables for sitter in table.sitters}


async def test_a_round_deals_in_a_thread_a_table_on_the_servers_terms(club):
    await club.say(club.organiser, "settings", rules="canadian loner", turn_seconds=45, points=5)
    evening = Evening(club, 9)
    await club.say(club.organiser, "night open")
    for member in evening.members:
        await club.say(member, "night checkin")
    assert "opening 2 tables" in await evening.organise("round")
    tables = await evening.tables(1)
    for thread, table in zip(evening.threads(1), tables, strict=True):
        assert (table.status, table.terms.turn_seconds, table.ranked) == (Status.PLAYING, 45, True)
        assert (table.rules.hands, table.rules.canadian_loner) == (8, True)
        partners_first = [table.holder(seat).user_id for seat in (0, 2, 1, 3)]
        assert [member.id for member in evening.called(thread)] == partners_first
        assert set(thread.history()[0].raw_mentions) == {u.id for u in thread.history()[0].mentions}
        assert all(club.hand(member) for member in evening.called(thread))
    [bye] = [member for member in evening.members if member.id not in seated(tables)]
    assert f"**Bye**\n{bye.name}\n" in evening.shown()


async def test_those_left_over_may_play_with_computers_for_the_night_but_not_the_league(
    club, night_for
):
    evening = await night_for(2, leftovers="computers")
    await evening.organise("round")
    [table] = await evening.tables(1)
    assert [bool(sitter) for sitter in table.starters] == [True, True, False, False]
    await evening.play_round(1)
    evening.keep_workers_busy()
    await evening.organise("close")
    assert evening.results()[0].embeds[0].description.count("1 game:") == 2
    assert "No ranked games" in await club.say(club.organiser, "standings")


async def test_fewer_than_four_are_refused_and_stay_checked_in(club, night_for):
    evening = await night_for(3)
    assert "at least 4 checked in and free to play, not 3" in await evening.organise("round")
    await evening.organise("checkin", member=club.members[3])
    assert "opening 1 table" in await evening.organise("round")


@pytest.mark.slow
async def test_byes_go_round_from_one_night_to_the_next(club):
    evening, byes = Evening(club, 5), []
    for _ in range(5):
        await evening.open()
        byes.append((await evening.organise("round")).partition("Bye: ")[2])
        await club.organiser.slash(club.channel.threads[-1], "table end")
        await evening.organise("close")
    assert sorted(byes) == sorted(f"{member.name}." for member in evening.members)


async def test_the_seasons_partners_are_not_repeated(club, night_for):
    evening = await night_for(4)
    a, b, c, d = (member.mention for member in evening.members)
    for partner, one, other in (b, c, d), (c, b, d):
        sides = {"team1_a": a, "team1_b": partner, "team2_a": one, "team2_b": other}
        await club.say(club.organiser, "league record", **sides, team1_score=10, team2_score=4)
    await evening.organise("round")
    called = [member.mention for member in evening.called(evening.threads(1)[0])]
    assert {a, d} in ({*called[:2]}, {*called[2:]})


async def test_a_practice_game_or_a_lobby_gives_way_and_a_game_under_way_does_not(club, night_for):
    evening = await night_for(5)
    learner, waiter, player = evening.members[:3]
    lobby, game = (club.guild.create_text_channel(name) for name in ("lobby", "game"))
    await learner.user.slash("practice", level="simple")
    await waiter.slash(lobby, "join")
    await player.slash(game, "join")
    await player.slash(game, "table start", level="simple")
    assert f"not in this round: {player.name}." in await evening.organise("round")
    assert seated(await evening.tables(1)) == {m.id for m in evening.members} - {player.id}
    assert (await club.table(game)).sitter(player.id).seated
    assert await club.table(lobby) is None
    assert "In for round 2: 5" in evening.shown()


async def test_a_doubled_round_command_seats_one_round(club, night_for):
    evening = await night_for(4)
    before = evening.overview()
    night = await evening.stored()
    twice = (rounds.seat_round(club.tables, night) for _ in range(2))
    outcomes = await asyncio.gather(*twice, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {rounds.Seated, rounds.AlreadyBegun}
    await club.env.settle()
    # The overview may have lost its button by now, but not yet on the organiser's phone.
    late = await club.forge(club.organiser, before, f"e1:night-round:{night.id}:1:0")
    assert "already begun" in text(late)
    await club.wait(60)
    assert "Round 1 is not over" in await evening.organise("round")
    assert len(club.channel.threads) == 1


async def test_the_organiser_may_end_unfinished_games_to_move_on_but_only_once(club, night_for):
    evening = await night_for(4)
    await evening.organise("round")
    [first] = await evening.tables(1)
    offer = (await club.organiser.slash(evening.threads(1)[0], "night round")).response.message
    assert "[Table 1](" in offer.content
    assert f"/{evening.threads(1)[0].id})" in offer.content
    await club.tap(club.organiser, offer, "End them")
    assert "already begun" in text(await club.tap(club.organiser, offer, "End them"))
    assert (await club.tables.get(first.id)).status is Status.ENDED
    assert [table.status for table in await evening.tables(2)] == [Status.PLAYING]


async def test_no_game_is_ended_for_a_round_that_cannot_be_seated(club, night_for):
    evening = await night_for(4)
    await evening.organise("round")
    assert "game goes on" in await evening.organise("drop", member=evening.members[0])
    offer = (await club.organiser.slash(club.channel, "night round")).response.message
    assert "at least 4" in text(await club.tap(club.organiser, offer, "End them"))
    assert [table.status for table in await evening.tables(1)] == [Status.PLAYING]


async def test_a_substitute_plays_on_and_whoever_began_keeps_the_result(club):
    evening = Evening(club, 5)
    *starters, substitute = evening.members
    await evening.open(starters)
    await evening.organise("round")
    [thread], leaver = evening.threads(1), starters[0]
    await evening.play(thread, until=lambda table: table.decision > 9)
    await club.organiser.slash(thread, "table substitute", player=leaver, replacement=substitute)
    await club.say(substitute, "night checkin")
    await evening.play_round(1)
    assert f"check in again: {leaver.name}." in await evening.organise("round")
    assert seated(await evening.tables(2)) == {member.id for member in evening.members[1:]}
    await evening.end_round(2)
    evening.keep_workers_busy()
    await evening.organise("close")
    results = words_of(evening.results()[0])
    assert leaver.name in results
    assert substitute.name not in results


async def test_someone_who_left_a_game_stays_in_by_checking_in_again(club, night_for):
    evening = await night_for(4)
    await evening.organise("round")
    await evening.members[0].user.slash("leave")
    await evening.end_round(1)
    assert "In for round 2: 3" in evening.shown()
    await club.tap(evening.members[0], evening.overview(), "Check in")
    await evening.organise("round")
    [table] = await evening.tables(2)
    assert [sitter.presence for sitter in table.sitters] == [Presence.HERE] * 4


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_thread_permission_is_named_before_anyone_is_seated(
    club, night_for, permission, name
):
    evening = await night_for(4)
    await evening.deny(permission)
    assert name in await evening.organise("round")
    assert not club.channel.threads
    assert "Start round 1" in labels(evening.overview())
    await evening.organise("close")
    assert name in await evening.organise("open")


async def test_a_night_keeps_to_one_text_channel(club, night_for):
    evening = await night_for(4)
    elsewhere = club.guild.create_text_channel("elsewhere")
    for command in "night open", "night round":
        assert club.channel.mention in text(await club.organiser.slash(elsewhere, command))
    await evening.organise("round")
    in_thread = await club.organiser.slash(evening.threads(1)[0], "night open")
    assert "ordinary text channel" in text(in_thread)


async def test_only_an_organiser_runs_the_night(club, night_for):
    evening = await night_for(4)
    member, other = evening.members[:2]
    for command in "open", "round", "close":
        assert "for organisers" in await club.say(member, f"night {command}")
    for command in "checkin", "drop":
        for_another = await member.slash(club.channel, f"night {command}", member=other)
        assert "for organisers" in text(for_another)
    assert "for organisers" in text(await club.tap(member, evening.overview(), "Start round"))
    assert not club.channel.threads
    assert "In for round 1: 4" in await club.say(member, "night status")


async def test_an_organisers_button_stops_working_with_their_role(club, night_for):
    role = club.guild.create_role("Hosts")
    host = club.add_member("Hana", roles=[role])
    await club.say(club.organiser, "settings", organiser_role=role)
    evening = await night_for(4)
    await club.say(host, "night round")
    offers = [await host.slash(club.channel, f"night {verb}") for verb in ("round", "close")]
    await club.say(club.organiser, "settings", organiser_role=club.guild.default_role)
    for offer in offers:
        assert "for organisers" in text(await club.tap(host, offer.response.message, "End them"))
    assert [table.status for table in await evening.tables(1)] == [Status.PLAYING]


async def test_another_server_cannot_see_or_touch_the_night(club, night_for):
    evening = await night_for(4)
    guild = club.env.create_guild("Rivals")
    channel = guild.create_text_channel("euchre")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    rival = guild.add_member(club.env.create_user("Rita"), roles=[managers])
    await club.env.settle()
    for command in "status", "round", "close", "checkin":
        assert "no league night here" in text(await rival.slash(channel, f"night {command}"))
    view = discord.ui.View.from_message(evening.overview())
    view.stop()
    copy = await club.bot.get_channel(channel.id).send(view=view)
    for label in labels(copy):
        assert "no league night here" in text(await club.tap(rival, copy, label))


async def test_a_bot_cannot_be_checked_in_nor_a_stranger_dropped(club, night_for):
    evening = await night_for(1)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    assert "A bot cannot play" in await evening.organise("checkin", member=robot)
    assert "not checked in" in await evening.organise("drop", member=club.members[1])


async def test_an_erased_person_or_server_leaves_nothing_in_a_night(club, night_for):
    evening = await night_for(5)
    await evening.organise("round")
    await evening.end_round(1)
    db, (erased, kept) = club.db, evening.called(evening.threads(1)[0])[:2]
    assert len(await about_person(db, erased.id)) == 2
    async with db.transaction() as tx:
        await erase_person(tx, erased.id)
    assert await about_person(db, erased.id) == []
    await evening.organise("round")
    assert seated(await evening.tables(2)) == {m.id for m in evening.members} - {erased.id}
    async with db.transaction() as tx:
        await erase_server(tx, club.guild.id)
    assert await about_person(db, kept.id) == []
    await club.wait(60)
    assert "no league night here" in await evening.organise("status")
