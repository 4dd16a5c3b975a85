"""An organiser moves a night or a tournament, above all when its channel has been deleted."""

import pytest

from bot.core.runtime.timing import MINUTE
from tests.competitions.nights.hall import Hall
from tests.competitions.tournaments.cup import Cup
from tests.support.club import labels, text
from tests.support.forms import reply, send


async def go_elsewhere(club, *, deleting):
    """The club carries on in a new channel. Returns the old one."""
    old, club.channel = club.channel, club.guild.create_text_channel("new home")
    club.deny("attach_files")
    if deleting:
        club.env.backend.delete_channel(old.id)
    await club.env.settle()
    return old


async def move(club, command):
    offer = reply(await club.organiser.slash(club.channel, command))
    words = text(await club.tap(club.organiser, offer, "Move the"))
    await club.wait(10)
    return words


@pytest.mark.parametrize("command", ["night status", "night round", "night open"])
async def test_a_night_goes_on_after_its_channel_is_deleted(club, night_for, command):
    evening = await night_for(4)
    await go_elsewhere(club, deleting=True)
    assert f"now in <#{club.channel.id}>" in await move(club, command)
    assert "4 in so far" in evening.shown()
    await evening.organise("round")
    assert "1 of 1 table playing" in evening.shown()


async def test_the_results_of_a_closed_night_can_be_moved(club, night_for):
    evening = await night_for(4)
    await go_elsewhere(club, deleting=True)
    await move(club, "night close")
    assert len(evening.results()) == 1 and (await evening.stored()).settled


async def test_players_are_told_that_nothing_is_dealt_and_the_move_deals_it(club):
    cup = Cup(club, 2)
    await cup.start()
    await go_elsewhere(club, deleting=True)
    for member in club.members:
        status = reply(await member.slash(club.channel, "tournament status"))
        assert not any("Move" in label for label in labels(status))
        card = reply(await club.tap(member, status, "My match"))
        words = text(await club.tap(member, card, "Ready"))
    assert "Nothing is dealt yet" in words and "it has been deleted" in words
    assert "in another channel offers to move it" in words
    await move(club, "tournament status")
    [thread] = club.channel.threads
    assert (await club.table(thread)).live and "Being played" in cup.shown()


async def test_a_partner_is_not_said_to_be_asked_until_the_move_asks_them(club):
    cup = Cup(club, 2)
    await cup.organise("open")
    await go_elsewhere(club, deleting=True)
    captain, partner = cup.teams["Aces"]
    status = reply(await captain.slash(club.channel, "tournament status"))
    form = await club.tap(captain, status, "Enter a team")
    assert "I have yet to ask" in text(await send(captain, form, name="Aces", partner=partner))
    await move(club, "tournament status")
    assert len(cup.said("asks you")) == 1


async def test_the_last_to_be_ready_is_told_once_the_cards_are_dealt(club):
    cup = Cup(club, 2)
    await cup.start()
    for member in club.members:
        words = text(await cup.tap(member, "My match", "Ready"))
    assert "the cards are dealt" in words and str(club.channel.threads[0].id) in words


@pytest.mark.parametrize("deleting", [False, True])
async def test_what_can_be_tapped_goes_to_the_new_channel_and_leaves_the_old(club, deleting):
    hall = Hall(club, 4)
    hall.keep_workers_busy()
    await hall.open()
    await hall.organise("round")
    winners, losers = map(hall.on_discord, hall.chart(1)[1])
    await hall.report(winners[0], 10, 2)
    old = await go_elsewhere(club, deleting=deleting)
    await move(club, "night status")
    await club.restart()
    await club.wait(MINUTE)
    assert deleting or not any(labels(post) for post in club.posts(old))
    assert hall.chart(1) and "Still out" in hall.shown()
    [notice] = hall.said("Is that right?")
    assert "It stands" in text(await club.tap(losers[0], notice, "Confirm"))


async def test_only_an_organiser_moves_it_and_only_where_it_can_be_held(club, night_for):
    evening = await night_for(4)
    old = await go_elsewhere(club, deleting=False)
    offer = reply(await club.organiser.slash(club.channel, "night status"))
    route = f"e1:move-here:{(await evening.stored()).id}"
    assert "organiser" in text(await club.forge(club.members[0], offer, route))
    club.deny("create_public_threads")
    await club.env.settle()
    assert "Create Public Threads" in text(await club.tap(club.organiser, offer, "Move the"))
    assert (await evening.stored()).channel_id == old.id
