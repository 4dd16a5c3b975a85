"""A round that is cut short while it opens is finished, with nobody stranded."""

import pytest

from bot.competitions import rounds
from bot.competitions.delivery.match_tables import open_table
from bot.core.runtime.timing import HOUR
from bot.tables.model import Presence, Status
from storage.competitions import erase_person

THREADS = "/channels/*/threads"


async def assert_all_playing(club, evening):
    tables = [await club.tables.of_person(member.id) for member in evening.members]
    assert all(table and table.night_id and table.status is Status.PLAYING for table in tables)
    assert len({table.id for table in tables}) == len(tables) // 4
    assert "tables playing" in evening.shown() or "table playing" in evening.shown()


async def stall_after_thread(club, evening):
    """The first table has its thread, but Discord is down before anyone is called to it."""
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await evening.organise("round")
    club.env.backend.faults.clear()
    [thread] = club.channel.threads
    assert await club.table(thread) is None
    return thread


@pytest.mark.parametrize("opened", [0, 1])
async def test_a_crash_while_a_round_opens_is_made_good_at_the_restart(club, night_for, opened):
    evening = await night_for(8)
    night = await evening.stored()
    club.services.loops.stop()
    night = (await rounds.seat_round(club.tables, night)).night
    for booking in night.bookings[:opened]:
        await open_table(club.services.api, club.tables, night, booking)
    await club.restart()
    await evening.catch_up()
    await assert_all_playing(club, evening)
    assert len(club.channel.threads) == 2


async def test_a_thread_that_was_started_before_a_crash_is_used(club, night_for):
    evening = await night_for(8)
    await stall_after_thread(club, evening)
    await club.restart()
    await evening.catch_up()
    await assert_all_playing(club, evening)
    assert len(club.channel.threads) == 2


async def test_discords_trouble_is_waited_out(club, night_for):
    evening = await night_for(8)
    club.env.inject_error("POST", THREADS, status=503, times=3)
    await evening.organise("round")
    assert "not open yet" in evening.shown()
    assert "still opening" in await evening.organise("round")
    await club.wait(30)
    await assert_all_playing(club, evening)
    assert len(club.channel.threads) == 2


async def test_a_refused_thread_is_reported_and_tried_again_rarely_or_when_asked(club, night_for):
    evening = await night_for(8)
    club.env.inject_error("POST", THREADS, status=403, code=50013, times=3)
    await evening.organise("round")
    await club.wait(HOUR / 4)
    assert evening.requests("POST", r"/channels/\d+/threads") == 3  # after 1 and 6 minutes
    assert "I cannot open 2 tables: I lack permission there" in evening.shown()
    await evening.organise("round")
    await assert_all_playing(club, evening)
    assert "cannot" not in evening.shown()


async def test_closing_gives_up_the_tables_that_would_not_open(club, night_for):
    evening = await night_for(4)
    club.env.inject_error("POST", THREADS, status=400, code=160006)
    await evening.organise("round")
    await evening.organise("close")
    assert "No game was finished" in evening.results()[0].embeds[0].description
    assert not club.channel.threads


async def test_a_thread_that_is_deleted_before_the_deal_is_replaced(club, night_for):
    evening = await night_for(4)
    thread = await stall_after_thread(club, evening)
    club.env.backend.delete_channel(thread.id)
    await club.wait(60)
    await assert_all_playing(club, evening)


async def test_a_thread_that_is_taken_before_the_deal_is_replaced(club, night_for):
    evening = await night_for(4)
    thread = await stall_after_thread(club, evening)
    await evening.members[0].slash(thread, "join")
    await club.wait(60)
    await assert_all_playing(club, evening)


async def test_a_seat_is_kept_for_someone_who_began_a_game_after_the_pairing(club, night_for):
    evening = await night_for(4)
    thread = await stall_after_thread(club, evening)
    wanderer, elsewhere = evening.members[0], club.guild.create_text_channel("elsewhere")
    await wanderer.slash(elsewhere, "join")
    await wanderer.slash(elsewhere, "table start", level="simple")
    await club.wait(30)
    assert f"A stand-in plays for {wanderer.name}" in evening.shown()
    await wanderer.user.slash("leave")
    await wanderer.slash(thread, "join")
    sitter = (await club.table(thread)).sitter(wanderer.id)
    assert (sitter.presence, sitter.began) == (Presence.HERE, True)


async def test_a_computer_takes_the_seat_of_someone_erased_after_the_pairing(club, night_for):
    evening = await night_for(4)
    thread = await stall_after_thread(club, evening)
    async with club.db.transaction() as tx:
        await erase_person(tx, evening.members[0].id)
    await club.wait(30)
    table = await club.table(thread)
    assert {s.user_id for s in table.sitters} == {member.id for member in evening.members[1:]}


async def test_a_damaged_game_does_not_hold_up_the_night(club, night_for, caplog):
    evening = await night_for(4)
    await evening.organise("round")
    async with club.db.transaction() as tx:
        await tx.execute("UPDATE log SET entry = 'nonsense'")
    await club.restart()
    await club.wait(70)
    assert "Table 1 · set aside" in evening.shown()
    await evening.organise("round")
    await assert_all_playing(club, evening)
    assert all("set aside" in r.message for r in caplog.records if r.levelname == "ERROR")
    caplog.clear()
