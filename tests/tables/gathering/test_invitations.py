"""Invitations, held seats, and the call to a server's players."""

import discord
import pytest

from bot.core.runtime.timing import DAY, HOUR, MINUTE
from bot.demo.simulator import words_of
from bot.tables.model import Status
from bot.tables.pace import Pace
from euchre.refusal import Refusal
from storage import privacy
from tests.support.club import labels, open_club, text
from tests.tables.gathering.steps import call_players, choose, names, pinged, post_with, private


async def invite(club, sender, *people):
    return await club.say(
        sender, "euchre", **dict(zip(("with", "and", "plus"), people, strict=False))
    )


@pytest.mark.slow
async def test_three_friends_are_mentioned_and_their_seats_held_through_a_restart(club):
    adi, barbara, chi, dabbala = club.members
    await chi.user.slash("practice")
    await invite(club, adi, barbara, chi, dabbala)
    notice = post_with(club, "Accept")
    assert pinged(notice) == {barbara.id, chi.id, dabbala.id} and not notice.flags.silent
    assert not club.dms(barbara), "she has never used the bot"

    await club.restart()
    assert "held for people" in await club.say(club.organiser, "join")
    assert "No seat is held" in text(await club.tap(club.organiser, notice, "Accept"))
    await club.tap(chi, club.dms(chi)[-1], "Accept")
    for member in (barbara, dabbala):
        await club.tap(member, post_with(club, "Accept"), "Accept")
    table = await club.table()
    assert table.status is Status.PLAYING
    assert names(table) == ["Adi", "Chi-Chih", "Barbara", "Dabbala"]
    assert not any("Accept" in labels(m) for m in (*club.posts(), *club.dms(chi)))


async def test_the_lobby_invites_by_menu_and_a_held_seat_is_let_go(club):
    adi, barbara, chi, _ = club.members
    await club.say(adi, "join")
    for friend in (barbara, chi):
        await club.tap(adi, club.board(), "Invite")
        await choose(adi, private(club, adi), "ask", friend)
    notice = post_with(club, "Accept")
    assert pinged(notice) == {chi.id}, "Barbara is not pinged twice"
    assert "South is taken" in await club.say(club.organiser, "join", seat="South")
    await club.wait(5 * MINUTE + 1)
    assert "No seat is held" in text(await club.forge(barbara, club.board(), "e1:accept:1"))
    assert "You sit South" in await club.say(club.organiser, "join", seat="South")


async def allow_one_row_a_sender(club, where):
    """Makes the next such write fail, as a crash just before it would."""
    async with club.db.transaction() as tx:
        await tx.execute(f"CREATE UNIQUE INDEX only_one ON invitations (sender_id) WHERE {where}")


@pytest.mark.parametrize("seated", [False, True])
async def test_no_seat_is_held_unless_its_invitation_is_counted(club, seated):
    adi, barbara, chi, _ = club.members
    await allow_one_row_a_sender(club, "declined_at IS NULL")
    if seated:
        await club.say(adi, "join")
    await invite(club, adi, barbara, chi)
    assert not await club.db.fetch("SELECT 1 FROM waiting")


async def test_no_seat_is_given_up_unless_its_decline_is_remembered(club):
    adi, barbara, chi, _ = club.members
    await allow_one_row_a_sender(club, "declined_at IS NOT NULL")
    await invite(club, adi, barbara, chi)
    for member in (barbara, chi):
        await club.tap(member, post_with(club, "Decline"), "Decline")
    assert [each.person.id for each in (await club.table()).held] == [chi.id]


async def test_an_invitation_that_cannot_be_made_changes_nothing(club):
    adi, barbara, chi, dabbala = club.members
    secret = club.guild.create_text_channel("secret")
    await chi.slash(secret, "join")
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    assert "A bot cannot" in await invite(club, adi, barbara, robot)
    assert "your own table" in await invite(club, adi, adi)
    busy = await invite(club, adi, barbara, chi)
    assert "is busy" in busy and str(secret.id) not in busy
    assert await club.table() is None and not club.posts()

    hidden = {dabbala: discord.PermissionOverwrite(view_channel=False)}
    room = club.guild.create_text_channel("room", overwrites=hidden)
    assert "cannot see this channel" in text(await adi.slash(room, "euchre", **{"with": dabbala}))
    assert "in a channel" in text(await adi.user.slash("euchre", **{"with": barbara.user}))
    await invite(club, adi, barbara)
    assert "already has a seat" in await invite(club, adi, barbara)


async def test_a_decline_bars_that_sender_for_a_day_and_invitations_can_be_turned_off(new_club):
    club = await new_club(pace=Pace(board=0, sweep=HOUR))
    adi, barbara, chi, _ = club.members
    await invite(club, adi, barbara, chi)
    await club.tap(chi, post_with(club, "Accept"), "Never invite me")
    await club.tap(barbara, post_with(club, "Decline"), "Decline")
    assert pinged(club.posts()[-1]) == {adi.id} and not (await club.table()).held
    assert "declined your last" in await invite(club, adi, barbara)
    assert "1 invitation" in " ".join(await privacy.about_person(club.db, barbara.id))
    await club.wait(DAY + 3 * HOUR)
    assert await privacy.about_person(club.db, barbara.id) == []
    assert "turned invitations off" in await invite(club, adi, chi)
    await chi.slash(club.channel, "euchre")
    await club.tap(chi, private(club, chi), "Turn invitations on")
    assert "You sit" in await invite(club, adi, barbara, chi)


async def test_erasing_waits_for_a_held_seat_and_then_leaves_nothing(database_url):
    async with open_club(database_url) as club:
        adi, barbara, *_ = club.members
        await invite(club, adi, barbara)
        assert len(await privacy.about_person(club.db, barbara.id)) == 2
        with pytest.raises(Refusal, match="held seat"):
            async with club.db.transaction() as tx:
                await privacy.erase_person(tx, barbara.id)
        await club.say(club.organiser, "table end")
        async with club.db.transaction() as tx:
            await privacy.erase_person(tx, barbara.id)
        assert await privacy.about_person(club.db, barbara.id) == []


async def test_a_sender_has_ten_invitations_an_hour(club):
    adi, *friends = club.members
    for _ in range(3):
        assert "You sit" in await invite(club, adi, *friends)
        await club.say(adi, "leave")
    assert "10 invitations an hour" in await invite(club, adi, *friends[:2])
    assert "You sit" in await invite(club, adi, friends[0])


async def test_players_are_called_by_role_once_in_half_an_hour(club):
    adi = club.members[0]

    async def call():
        await club.say(adi, "join")
        return text(await call_players(club, adi))

    await club.say(adi, "join")
    assert "no role for players" in text(await club.forge(adi, club.board(), "e1:call:1"))
    club.deny("mention_everyone")
    await club.say(club.organiser, "settings", players_role=club.guild.create_role("Shy"))
    assert "cannot ping" in await call()
    role = club.guild.create_role("Players", mentionable=True)
    await club.say(club.organiser, "settings", players_role=role)
    assert "Called" in await call()
    posted = club.posts()[-1]
    assert [each.id for each in posted.role_mentions] == [role.id]
    assert "3 more players" in words_of(posted)
    await club.restart()
    assert "last 30 minutes" in await call()
    await club.wait(30 * MINUTE)
    assert "Called" in await call()


async def test_a_host_who_is_declined_can_fill_the_table_from_the_notice(club):
    adi, barbara, *_ = club.members
    await invite(club, adi, barbara)
    await club.tap(barbara, post_with(club, "Decline"), "Decline")
    notice = club.posts()[-1]
    assert "cannot make it" in notice.content
    await club.tap(adi, notice, "Fill with computers")
    assert (await club.table()).status is Status.PLAYING
