"""Every way of reaching someone who did not ask: their choice holds, and so does the limit."""

import pytest
from discord import PermissionOverwrite

from bot.tables.requests.reaching import INVITATIONS_AN_HOUR
from storage import privacy
from tests.competitions.nights.evening import Evening
from tests.competitions.tournaments.cup import Cup
from tests.support.club import text
from tests.support.forms import send
from tests.tables.gathering.steps import pinged, post_with


async def invite(club, person):
    return await club.say(club.members[0], "euchre", **{"with": person})


async def enter_team(club, person):
    cup = Cup(club, 0)
    await cup.organise("open")
    return text(await cup.invite(club.members[0], "Aces", person))


async def add_team(club, person):
    cup = Cup(club, 0)
    await cup.organise("open")
    return text(await cup.add("Aces", member1=club.members[0], member2=person))


async def substitute_in_team(club, person):
    cup = Cup(club, 2)
    await cup.start()
    form = await cup.tap(club.organiser, "Teams", "Aces", "Substitute")
    return text(await send(club.organiser, form, position=["1"], member1=person))


async def substitute_at_table(club, person):
    await club.seat()
    barbara = club.members[1]
    return await club.say(club.organiser, "table substitute", player=barbara, replacement=person)


async def check_in(club, person):
    evening = Evening(club, 3)
    await evening.open()
    return await evening.organise("checkin", member=person)


@pytest.mark.parametrize(
    "reach", [invite, enter_team, add_team, substitute_in_team, substitute_at_table, check_in]
)
async def test_never_invite_me_holds(club, reach):
    sam = club.add_member("Sam")
    await club.services.people.change(sam.id, no_invitations=True)
    assert "has turned invitations off" in await reach(club, sam)
    assert not club.dms(sam) and not any(sam.id in pinged(post) for post in club.posts())


async def test_invitations_to_teams_and_tables_share_one_limit(club):
    cup, (adi, barbara, *_) = Cup(club, 0), club.members
    await cup.organise("open")
    for number in range(INVITATIONS_AN_HOUR):
        assert "I am asking" in text(await cup.invite(adi, f"Team {number}", barbara))
    assert "invitations an hour" in text(await cup.invite(adi, "One more", barbara))
    assert "invitations an hour" in await invite(club, barbara)


async def test_a_partner_can_decline_for_a_day_or_for_good(club):
    cup, (adi, barbara, chi, _) = Cup(club, 0), club.members
    await cup.organise("open")
    await cup.invite(adi, "Aces", barbara)
    await club.tap(barbara, post_with(club, "Decline"), "Decline")
    assert "declined your last" in text(await cup.invite(adi, "Aces", barbara))
    await cup.invite(chi, "Clubs", barbara)
    await club.tap(barbara, post_with(club, "Never invite me"), "Never invite me")
    assert "invitations off" in text(await cup.invite(chi, "Trumps", barbara))
    assert "0 teams" in text(await cup.tap(chi, "Teams"))


@pytest.mark.parametrize("reach", [invite, enter_team, substitute_at_table])
async def test_nobody_is_called_to_a_channel_that_they_cannot_see(club, reach):
    sam = club.add_member("Sam")
    club.channel = club.guild.create_text_channel(
        "room", overwrites={sam: PermissionOverwrite(view_channel=False)}
    )
    assert "cannot see this channel" in await reach(club, sam)


async def test_someone_who_turns_invitations_off_can_still_sign_themselves_up(club):
    sam, evening = club.add_member("Sam"), Evening(club, 3)
    await club.services.people.change(sam.id, no_invitations=True)
    await evening.open()
    assert "You are in" in await club.say(sam, "night checkin")
    await evening.organise("round")
    assert club.dms(sam)


async def test_a_stranger_who_is_seated_can_refuse_for_good_and_gets_no_dm_for_it(club):
    sam = club.add_member("Sam")
    await substitute_at_table(club, sam)
    await club.tap(sam, post_with(club, "Never invite me"), "Never invite me")
    profile = await club.services.people.profile(sam.id)
    assert profile.no_invitations and profile.dms_withheld and not club.dms(sam)


async def test_a_stranger_whom_an_organiser_seats_gets_no_dm_until_they_use_the_bot(club):
    sam = club.add_member("Sam")
    assert "takes over" in await substitute_at_table(club, sam)
    await club.restart()
    [mention] = [post for post in club.posts() if sam.id in pinged(post)]
    assert not club.dms(sam)
    assert "not to DM you" in " ".join(await privacy.about_person(club.db, sam.id))
    assert "Your turn" in text(await club.tap(sam, mention, "My hand"))

    await club.say(club.organiser, "table end")
    await club.say(sam, "join")
    await club.say(sam, "table start", level="simple")
    assert club.hand(sam) in club.dms(sam)


async def test_a_stranger_whom_an_organiser_checks_in_is_dealt_in_without_a_dm(club):
    sam = club.add_member("Sam")
    await check_in(club, sam)
    await Evening(club, 0).organise("round")
    assert (await club.tables.of_person(sam.id)).game.hands
    assert club.dms(club.members[0]) and not club.dms(sam)
    assert any(sam.id in pinged(post) for post in club.posts(club.channel.threads[-1]))
