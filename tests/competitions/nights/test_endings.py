"""Online games that end at their present score."""

from bot.demo.simulator import words_of
from bot.tables.model import Status
from euchre.records.egn_reader import read_record
from storage.league import results
from storage.tables import tables
from tests.support.club import text
from tests.support.forms import reply, send


async def test_the_organiser_ends_a_slow_table_at_its_score_for_the_night_only(club, night_for):
    evening = await night_for(8, points=10)
    await evening.organise("round")
    slow, unscored = evening.threads(1)
    before = await evening.play(slow, until=lambda t: t.game.hands_played and t.game.turn == 1)
    idle = await club.table(unscored)
    tables = reply(await club.tap(club.organiser, evening.overview(), "Tables"))
    card = reply(await club.tap(club.organiser, tables, "Table 1"))
    await club.tap(club.organiser, card, "End at the present score")
    assert await club.table(slow) is None and await club.table(unscored)
    offer = reply(await club.organiser.slash(club.channel, "night round"))
    await club.tap(club.organiser, offer, "Score them as they stand")
    stopped = await club.tables.get(before.id)
    assert (stopped.status, stopped.game.score) == (Status.FINISHED, before.game.score)
    assert (await club.tables.get(idle.id)).status is Status.ENDED
    await club.restart()
    await evening.catch_up()
    result = await results.get(club.db, club.guild.id, before.id)
    assert (result.entry.score, result.ranked) == (before.game.score, False)
    assert "Stopped early" in evening.shown() and "Leaderboard" in evening.shown()
    assert "Game over after 1 hand" in words_of(club.board(slow))
    download = await evening.called(slow)[0].click(club.board(slow), label="Download record")
    assert len(read_record(await reply(download).attachments[0].read()).deals) == 1
    await evening.organise("round")
    assert "already begun" in text(await club.tap(club.organiser, offer, "Score them"))


async def test_a_timed_round_ends_after_the_hand_in_play(club, night_for):
    evening = await night_for(4, hands=8, minutes=2)
    await evening.organise("round")
    [thread] = evening.threads(1)
    await evening.play(thread, until=lambda t: t.decision > 5)
    await club.restart()
    await club.wait(130)
    assert (await club.table(thread)).status is Status.PLAYING
    table = await evening.play(thread)
    assert (table.status, table.game.hands_played, table.ranked) == (Status.FINISHED, 1, False)
    assert (await tables.load(club.db, table.id)).game == table.game


async def test_between_rounds_the_leaders_are_named_and_a_score_can_be_corrected(club, night_for):
    evening, organiser = await night_for(4), club.organiser
    assert "4 in so far" in evening.overview().content
    await evening.organise("round")
    await evening.play_round(1)
    seated = [member.name for member in evening.called(*evening.threads(1))]
    tables = reply(await club.tap(organiser, evening.overview(), "Tables"))
    card = reply(await club.tap(organiser, tables, "Table 1"))
    for score, words in (("9", "0"), "cannot be 9–0"), (("0", "4"), "Misheard"):
        form = await club.tap(organiser, card, "Correct game")
        sent = await send(organiser, form, score="-".join(score), reason="Misheard")
        assert words in text(sent)
    await evening.catch_up()
    gist = evening.overview().content
    assert gist.startswith("Round 1 is over. In the lead: ")
    assert [name in gist for name in seated] == [False, False, True, True]
