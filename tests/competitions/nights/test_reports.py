"""Guests, the chart, and scores from real tables."""

import asyncio
from dataclasses import replace

import pytest

from bot.competitions import score_reports
from bot.competitions.model import Asker, ScoreReport
from bot.demo.simulator import buttons_of, words_of
from euchre.house_rules import PRESETS
from euchre.refusal import Refusal
from storage import privacy
from storage.core.preferences import ServerSettings, set_server_settings
from storage.league import results
from tests.competitions.nights.evening import mentioned
from tests.competitions.nights.hall import Hall
from tests.support.club import labels, open_club, text
from tests.support.erasure import erase
from tests.support.forms import asked, reply, send_score


@pytest.fixture
def hall_for(club):
    """Opens a night in person and seats its first round."""

    async def seated(people, guests=(), **options):
        hall = Hall(club, people)
        hall.keep_workers_busy()
        await hall.open(**options)
        if guests:
            await hall.bring(club.organiser, *guests)
        await hall.organise("round")
        return hall

    return seated


async def games(hall):
    night = await hall.stored()
    return [game.score for game in await results.of_night(hall.club.db, night.guild_id, night.id)]


async def test_each_bad_guest_name_gets_its_sentence_and_the_good_ones_are_kept(club):
    hall = Hall(club, 2)
    await hall.open()
    host, other = hall.members
    words = text(await hall.bring(host, "=SUM(A1)", "Zed", other.mention))
    assert all(part in words for part in ("formula", "is a mention", "round 1: Zed."))
    assert other.mention not in words
    # One who is checked in, and one who has never used the bot.
    words = text(await hall.bring(host, other.name.upper(), "olive", "ZED"))
    assert (words.count("is a member's name"), words.count("is in already")) == (2, 1)
    words = text(await hall.bring(host, "**Yara**", "Xiu", "Wim"))
    assert "You may bring 3 guests" in words and r"\*\*Yara\*\*, Xiu, Zed." in words

    listing = reply(await hall.bring(club.organiser, *"ABCDE", "x" * 33))
    assert "1 to 32 characters" in listing.content
    assert "not one of your guests" in text(
        await club.forge(other, hall.overview(), drop_id(listing))
    )
    await club.tap(club.organiser, listing, "Drop Zed")
    await hall.catch_up()
    assert "In for round 1: 9" in hall.shown() and "Zed" not in hall.shown()


def drop_id(listing):
    return listing.components[0].children[0].custom_id


async def test_the_chart_is_posted_once_in_words_and_as_a_picture_above_the_overview(club):
    hall = Hall(club, 4)
    await hall.open()
    await hall.bring(hall.members[0], "Zed")
    await hall.organise("round")
    await club.restart()
    await hall.catch_up()
    [post], [(ours, theirs)] = hall.said("take your seats"), hall.chart(1).values()
    [picture] = post.attachments
    assert f"Table 1: {' & '.join(ours)} v {' & '.join(theirs)}" in picture.description
    assert post.id < hall.overview().id
    assert not club.channel.threads
    assert "Zed: " in await hall.where(hall.members[0])
    assert "not checked in" in await hall.where(club.organiser)


async def test_a_bad_score_gets_a_sentence_and_another_try(club, hall_for):
    hall = await hall_for(4)
    (ours, theirs), member = hall.chart(1)[1], hall.members[0]
    shown = await member.user.slash("report")
    assert asked(shown)[:2] == [f"Points of {' & '.join(side)}" for side in (ours, theirs)]
    for first, second, loners, why in [
        ("ten", 4, {}, "whole number"),
        (-1, 10, {}, "whole number"),
        (10, 10, {}, "ends as soon as one side reaches 10"),
        (9, 4, {}, "goes on until a side reaches 10"),
        (10, 3, {theirs[0]: 1}, "at least 4 points"),
    ]:
        refused = await send_score(member.user, shown, first, second, **loners)
        assert why in text(refused)
        shown = await club.tap(member, reply(refused), "Try again")
    assert "unless disputed" in text(await send_score(member.user, shown, 10, 3))


async def test_only_the_other_side_answers_and_only_the_table_reports(club, hall_for):
    hall = await hall_for(8)
    (reporter, partner), (opponent, _) = map(hall.on_discord, hall.chart(1)[1])
    stranger = hall.member(hall.chart(1)[2][0][0])
    await hall.report(reporter, 10, 4)
    first = hall.notice(1)
    for label in "Confirm", "Dispute":
        assert "its own four players" in text(await club.tap(stranger, first, label))
        assert "Your side reported" in text(await club.tap(partner, first, label))
    assert labels(await hall.card(stranger, "Table 1")) == []
    match_id = (await hall.stored()).bookings[0].id
    for verb in "score", "score-in":
        forged = await club.forge(stranger, first, f"e1:{verb}:{match_id}:1")
        assert "its own four players" in text(forged)

    card = reply(await partner.slash(club.channel, "report"))
    await send_score(partner, await club.tap(partner, card, "Enter another"), 10, 5)
    late = await club.forge(opponent, first, buttons_of(first)[0].custom_id)
    assert "replaced since" in text(late)
    await club.tap(opponent, hall.notice(1), "Confirm 10–5")
    assert await games(hall) == [(10, 5)]


@pytest.mark.parametrize(("second", "stands"), [((10, 4), True), ((4, 10), False)])
async def test_two_reports_of_one_game_agree_or_are_a_dispute(club, hall_for, second, stands):
    hall = await hall_for(4)
    (one, partner), (other, _) = map(hall.on_discord, hall.chart(1)[1])
    forms = {m: await m.slash(club.channel, "report") for m in (one, other, partner)}
    await send_score(one, forms[one], 10, 4)
    await send_score(other, forms[other], *second)
    await club.wait(700)
    assert await games(hall) == [(10, 4)] * stands
    last = text(await send_score(partner, forms[partner], *second))
    assert ("in already" if stands else "It stands, as") in last
    assert await games(hall) == [second]


async def test_reports_and_confirmations_at_one_moment_make_one_game(database_url):
    async with open_club(database_url) as club:
        hall = Hall(club, 4)
        hall.keep_workers_busy()
        await hall.open()
        await hall.organise("round")
        night, now = await hall.stored(), club.tables.clock()
        askers = [Asker(member.id, False) for member in hall.members] + [Asker(1, True)] * 2
        given = night.bookings[0].id, ScoreReport(1, (10, 4))
        reports = (score_reports.report(club.db, night, *given, asker, now) for asker in askers)
        outcomes = await asyncio.gather(*reports, return_exceptions=True)
        assert all(isinstance(o, Refusal) for o in outcomes if isinstance(o, Exception))
        assert await games(hall) == [(10, 4)]


async def test_a_score_does_not_stand_until_the_opponents_have_had_their_time(club, hall_for):
    hall = await hall_for(4)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await hall.report(hall.members[0], 10, 4)
    await club.restart(down_for=3600)
    club.env.backend.faults.clear()
    await club.wait(120)
    assert (len(hall.said("unless disputed")), await games(hall)) == (1, [])
    await club.wait(600)
    assert await games(hall) == [(10, 4)]


async def test_a_score_against_guests_waits_for_an_organiser_even_after_the_close(club, hall_for):
    hall = await hall_for(1, guests=["Zed", "Yara", "Xiu"])
    assert "waits for an organiser" in text(await hall.report(hall.members[0], 10, 4))
    assert "Table 1 (waits for an organiser" in await hall.organise("close")
    await club.wait(900)
    assert not hall.results()
    await club.tap(club.organiser, hall.notice(1), "Confirm")
    await hall.catch_up()
    assert "1 game in 1 round" in words_of(hall.results()[0])


async def test_a_score_can_come_a_round_late_and_results_need_not_wait_for_one(club, hall_for):
    hall = await hall_for(4)
    offer = reply(await club.organiser.slash(club.channel, "night round"))
    await club.tap(club.organiser, offer, "Start round 2 anyway")
    await hall.catch_up()
    assert "Still out: Round 1, table 1; Table 1" in hall.shown()
    member = hall.members[0]
    choice = reply(await member.slash(club.channel, "report"))
    card = reply(await club.tap(member, choice, "Round 1"))
    await send_score(member, await club.tap(member, card, "Report score"), 10, 4)
    closing = reply(await club.organiser.slash(club.channel, "night close"))
    await club.tap(club.organiser, closing, "Post the results")
    await hall.catch_up()
    assert "1 game in 2 rounds" in words_of(hall.results()[0])


async def test_a_table_stopped_by_the_organiser_or_by_time_counts_for_the_night_only(
    club, hall_for
):
    hall = await hall_for(8, minutes=20, rank_by="total points")
    question = reply(await hall.enter(1, 7, 3))
    assert await games(hall) == []
    await club.tap(club.organiser, question, "End the table at 7–3")
    await club.wait(21 * 60)
    [call], (ours, theirs) = hall.said("⏰"), map(hall.on_discord, hall.chart(1)[2])
    assert set(mentioned(call)) == {member.id for member in ours + theirs}
    assert "tonight only" in text(await hall.report(ours[0], 2, 9))
    await club.tap(theirs[0], hall.notice(2), "Confirm")
    await hall.organise("close")
    assert f"{theirs[0].name}** · 9 points" in words_of(hall.results()[0])
    assert "No ranked games" in await club.say(club.organiser, "standings")


async def test_winners_move_up_by_scores_that_need_not_stand_yet(club, hall_for):
    hall = await hall_for(12, pairing="winners move up", rank_by="wins")
    first = hall.chart(1)
    await hall.enter(1, 10, 2)
    await hall.enter(2, 5, 10)
    await hall.report(hall.member(first[3][0][0]), 10, 9)
    await hall.organise("round")
    winners, losers = (
        (first[1][0], first[2][1], first[3][0]),
        (first[1][1], first[2][0], first[3][1]),
    )
    assert [{*a, *b} for a, b in hall.chart(2).values()] == [
        {*winners[0], *winners[1]},
        {*losers[1], *winners[2]},
        {*losers[2], *losers[0]},
    ]
    assert "Ranked by wins" in hall.shown()


async def test_a_reported_game_is_corrected_and_voided_like_any_other(club, hall_for):
    hall = await hall_for(4)
    assert "as game 1." in text(await hall.enter(1, 10, 2))
    await club.say(club.organiser, "league correct", game=1, reason="Misread", team2_score=7)
    await club.wait(70)
    assert "won 10–7" in hall.shown()
    await club.say(club.organiser, "league void", game=1, reason="Table talk")
    await club.wait(70)
    assert "Void" in hall.shown() and "Leaderboard" not in hall.shown()


async def test_erasure_takes_a_host_out_and_the_table_can_still_report(club, hall_for):
    hall = Hall(club, 3)
    hall.keep_workers_busy()
    await hall.open()
    host = hall.members[0]
    await hall.bring(host, "Zed")
    await hall.organise("round")
    assert "brought 1 guest" in await club.say(host, "privacy")
    await erase(club, host)
    assert await privacy.about_person(club.db, host.id) == []
    await hall.enter(1, 10, 2)
    await hall.organise("close")
    assert words_of(hall.results()[0]).count("1 game:") == 4


async def test_someone_who_has_left_the_server_cannot_report_from_their_dm(club, hall_for):
    member = (await hall_for(4)).members[0]
    club.guild.remove_member(member)
    assert "no longer in that server" in text(await member.user.slash("report"))


async def test_a_night_is_four_handed_and_its_scores_follow_the_servers_other_rules(club):
    rules = replace(PRESETS["british"], win_by_two=True, players=6)
    async with club.db.transaction() as tx:
        await set_server_settings(tx, club.guild.id, ServerSettings(rules=rules))
    hall = Hall(club, 4)
    hall.keep_workers_busy()
    await hall.organise("open", place="in person", points=11)
    for member in hall.members:
        await club.tap(member, hall.overview(), "Check in")
    await hall.organise("round")
    for score, cause in [((10, 7), "reaches 11"), ((11, 10), "until one side is two ahead")]:
        assert cause in text(await hall.report(hall.members[0], *score))
    await hall.enter(1, 17, 13)
    assert await games(hall) == [(17, 13)]
