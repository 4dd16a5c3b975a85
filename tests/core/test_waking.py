"""A committed change reaches its messages by itself, long before the next sweep."""

import pytest

from bot.demo.simulator import words_of
from storage.db.connect import connected
from tests.competitions.nights.hall import Hall
from tests.support.club import open_club


async def test_only_a_commit_tells_of_its_servers_and_once_each(database_url):
    async with connected(database_url) as db:
        told = []
        db.on_change = told.append
        with pytest.raises(ZeroDivisionError):
            async with db.transaction() as tx:
                tx.note_change(1)
                raise ZeroDivisionError
        async with db.transaction() as tx:
            tx.note_change(2)
            tx.note_change(2)
            assert not told
        assert told == [2]


async def test_a_form_of_guests_is_one_edit_of_the_overview(database_url):
    async with open_club(database_url) as club:
        hall = Hall(club, 4)
        await hall.open([])
        before = hall.requests("PATCH", r"/channels/\d+/messages/\d+")
        await hall.bring(club.organiser, "Zed", "Yara", "Xiu", "=Bad", "Wim")
        assert "In for round 1: 4" in hall.shown()
        await hall.catch_up()
        assert hall.requests("PATCH", r"/channels/\d+/messages/\d+") == before + 1


async def test_a_score_that_stands_is_in_the_standings_channel_at_once(database_url):
    async with open_club(database_url) as club:
        hall, wall = Hall(club, 4), club.guild.create_text_channel("standings")
        await club.say(club.organiser, "settings", standings_channel=wall)
        await hall.open()
        hall.keep_workers_busy()
        await hall.organise("round")
        assert "Barbara" not in words_of(club.posts(wall)[0])
        await hall.enter(1, 10, 4)
        assert "Barbara" in words_of(club.posts(wall)[0])
