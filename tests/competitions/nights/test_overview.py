"""The one message that follows a night, and the results that replace it."""

import pytest
from simcord.backend import serializers

from bot.competitions import attendance, lifecycle
from bot.competitions.delivery.competition_delivery import EDIT_SECONDS
from bot.competitions.delivery.service import FORGOTTEN
from bot.competitions.terms import CompetitionKind, CompetitionTerms
from bot.core.model import Person
from bot.core.runtime.timing import HOUR
from bot.demo.simulator import words_of
from bot.tables.pace import Pace
from euchre.league.pairing import MAX_PLAYERS
from euchre.refusal import Refusal
from storage.competitions import about_person
from tests.competitions.nights.evening import Evening
from tests.support.club import labels, text


@pytest.fixture
async def quiet_club(new_club):
    """For skipping days."""
    return await new_club(pace=Pace(board=0, sweep=HOUR))


async def test_the_overview_shows_each_tables_hand_score_and_turn(club, night_for):
    evening = await night_for(8, hands=2)
    await evening.organise("round")
    first, second = evening.threads(1)
    table = await evening.play(first, until=lambda table: len(table.game.hands) == 2)
    await club.organiser.slash(second, "table pause")
    await evening.catch_up()
    north, east, south, west = names = [table.holder(seat).name for seat in range(4)]
    ours, theirs = table.game.score
    assert ours != theirs
    one, two, *_ = evening.overview().embeds[0].fields
    link = f"https://discord.com/channels/{club.guild.id}/{first.id}"
    assert [one.name, *one.value.splitlines()] == [
        "Table 1 · Hand 2 of 2",
        f"**{ours}** {north} & {south}",
        f"**{theirs}** {east} & {west}",
        f"👉 **{names[table.game.turn]}** · [open]({link})",
    ]
    assert "⏸️ paused" in two.value
    assert "<#" not in evening.shown()


async def test_the_overview_follows_corrections_voids_and_games_ended_early(club, night_for):
    evening = await night_for(8)
    await evening.organise("round")
    first, second = evening.threads(1)
    game = (await evening.play(first)).id
    await club.organiser.slash(second, "table end")
    score = {"team1_score": 4, "team2_score": 0}
    await club.say(club.organiser, "league correct", game=game, reason="Renege", **score)
    await club.wait(120)
    assert all(words in evening.shown() for words in ("**4** ", "Finished", "No result", "is over"))
    await club.say(club.organiser, "league void", game=game, reason="Table talk")
    await club.wait(120)
    assert all(words in evening.shown() for words in ("Table 1 · Void", f"Game {game}"))
    await evening.organise("close")
    assert "No game was finished" in words_of(evening.results()[0])


async def test_many_changes_make_few_edits_and_none_make_none(club, night_for):
    evening = await night_for(10, present=[])
    edits = f"/channels/{club.channel.id}/messages/\\d+"
    before = evening.requests("PATCH", edits)
    for member in evening.members:
        await club.tap(member, evening.overview(), "Check in")
    assert evening.requests("PATCH", edits) == before + 1
    await club.wait(EDIT_SECONDS)
    assert "In for round 1: 10" in evening.shown()
    await club.wait(600)
    assert evening.requests("PATCH", edits) == before + 2


@pytest.mark.parametrize("why", ["deleted", "old", "asked for", "a new round"])
async def test_the_overview_is_reposted_and_there_is_still_one(quiet_club, why):
    club, evening = quiet_club, Evening(quiet_club, 4)
    await evening.open()
    old = evening.overview()
    if why == "deleted":
        club.env.backend.delete_message(club.channel.id, old.id)
    elif why == "old":
        await club.wait(HOUR)
    else:
        await evening.organise("status" if why == "asked for" else "round")
    await evening.organise("drop", member=evening.members[0])
    assert evening.overview().id > max([old.id, *(thread.id for thread in club.channel.threads)])
    assert ": 3**" in evening.shown()


async def test_a_restart_or_a_members_status_reposts_nothing(club, night_for):
    evening = await night_for(4)
    old = evening.overview()
    await club.say(evening.members[0], "night status")
    await club.restart()
    assert "You are out" in text(await club.tap(evening.members[0], old, "Drop out"))
    await evening.catch_up()
    assert evening.overview().id == old.id
    assert "In for round 1: 3" in evening.shown()


@pytest.mark.parametrize("change", ["an overwrite", "a role"])
async def test_a_refusal_is_remembered_until_permissions_change(club, night_for, change):
    evening = await night_for(4)
    edits = f"/channels/{club.channel.id}/messages/\\d+"
    before = evening.requests("PATCH", edits)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    for member in evening.members:
        await club.say(member, "night drop")
        await club.wait(10)
    assert evening.requests("PATCH", edits) == before + 1
    assert "I cannot post in" in await club.say(evening.members[0], "night status")
    if change == "a role":
        # Discord tells a bot of its own roles without the members intent, and simcord does not.
        user = serializers.user_payload(club.env.backend.bot_user)
        roles = [str(club.guild.create_role("Dealers").id)]
        club.dispatch("GUILD_MEMBER_UPDATE", guild_id=str(club.guild.id), user=user, roles=roles)
    else:
        club.deny("attach_files")
    await evening.catch_up()
    assert "Nobody yet" in evening.shown()


async def test_only_the_process_that_holds_the_server_opens_and_posts(club, night_for, monkeypatch):
    evening = await night_for(4)
    with monkeypatch.context() as patch:
        patch.setattr(club.services.shards, "holds", lambda guild_id: False)
        await evening.organise("round")
        await club.wait(60)
        assert not club.channel.threads
        assert "League night: check in" in evening.shown()
    await club.wait(70)
    assert "Round 1: 1 of 1 table playing" in evening.shown()


async def test_closing_waits_for_the_games_in_play(club, night_for):
    evening = await night_for(4)
    await evening.deny("attach_files")
    await evening.organise("round")
    assert "when the last game ends" in await evening.organise("close")
    assert (evening.results(), labels(evening.overview())) == ([], [])
    assert "not open" in await evening.organise("round")
    assert "not open" in await club.say(club.organiser, "night checkin")
    await club.restart()
    await evening.play_round(1)
    await club.wait(120)
    [results] = evening.results()
    assert "1 game in 1 round" in words_of(results)
    assert not results.attachments
    assert "not open" in await evening.organise("close")
    member = evening.members[0]
    assert member.name in (await club.say(member, "night status")).partition("**You**")[2]
    assert await about_person(club.db, member.id) == []


async def test_the_organiser_may_end_the_last_games_to_have_the_results_now(club, night_for):
    evening = await night_for(4)
    await evening.organise("round")
    offer = (await club.organiser.slash(club.channel, "night close")).response.message
    await club.tap(club.organiser, offer, "End them")
    await evening.catch_up()
    assert await evening.tables(1) == [None]
    assert len(evening.results()) == 1


async def test_a_forgotten_night_closes_itself_but_not_during_a_game(quiet_club):
    club, evening = quiet_club, Evening(quiet_club, 4)
    await club.say(club.organiser, "settings", turn_seconds=0)
    await evening.open()
    await evening.organise("round")
    await club.wait(FORGOTTEN[CompetitionKind.NIGHT] + 2 * HOUR)
    await evening.end_round(1)
    await club.wait(FORGOTTEN[CompetitionKind.NIGHT] - 2 * HOUR)
    assert not evening.results()
    await club.wait(4 * HOUR)
    assert len(evening.results()) == 1
    assert "Check-in is open" in await evening.organise("open")


async def test_a_night_whose_channel_is_gone_is_closed_from_another_and_let_go(quiet_club):
    club, evening = quiet_club, Evening(quiet_club, 4)
    await evening.open()
    gone, club.channel = club.channel, club.guild.create_text_channel("new")
    club.env.backend.delete_channel(gone.id)
    await evening.organise("close")
    assert "it has been deleted" in await club.say(evening.members[0], "night status")
    await club.wait(FORGOTTEN[CompetitionKind.NIGHT] + 2 * HOUR)
    assert evening.requests("POST", f"/channels/{gone.id}/messages") == 2
    assert await about_person(club.db, evening.members[0].id) == []


async def test_a_full_night_refuses_one_more(database):
    night = await lifecycle.open_competition(
        database, 1, 2, CompetitionKind.NIGHT, CompetitionTerms(hands=8), 0
    )
    for user_id in [*range(1, MAX_PLAYERS + 1), 1]:
        await attendance.check_in(database, night, Person(user_id, "Sam"), 0)
    with pytest.raises(Refusal, match="at most 200 players"):
        await attendance.check_in(database, night, Person(999, "Sam"), 0)
    assert len((await lifecycle.reloaded(database, night)).players) == MAX_PLAYERS
