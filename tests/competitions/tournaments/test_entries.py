"""Entering teams, and changing them."""

from bot.demo.simulator import buttons_of
from storage import privacy
from tests.competitions.nights.evening import mentioned
from tests.competitions.tournaments.cup import Cup
from tests.support.club import text
from tests.support.forms import reply, send


async def test_a_team_needs_its_partners_consent_and_nobody_is_in_two(club):
    cup = Cup(club, 2)
    ann, bo, cy, di = club.members
    await cup.organise("open")
    await cup.invite(ann, "Aces", bo)
    await cup.invite(cy, "Clubs", bo)
    await cup.invite(bo, "Bowers", di)
    aces, clubs, bowers = cup.said("asks you")
    assert mentioned(aces) == [bo.id]
    assert "is for" in text(await club.tap(ann, aces, "Accept"))
    assert "not 0" in text(await cup.tap(club.organiser, "Start"))

    await club.tap(bo, aces, "Accept")
    assert "nobody can be in two" in text(await club.tap(bo, clubs, "Accept"))
    late = await club.forge(di, bowers, buttons_of(bowers)[0].custom_id)
    assert "not entered any more" in text(late)
    assert "nobody can be in two" in text(await cup.invite(di, "Dealers", ann))
    assert "nobody can be in two" in text(await cup.add("Dealers", member1=di, member2=bo))
    assert "nobody can be in two" in text(await cup.tap(ann, "Enter a team"))
    await cup.add("Guests", guest1="Zed", guest2="Yara")
    assert "nobody can be in two" in text(await cup.add("More", member1=di, guest1="zed"))
    assert "for organisers" in text(await cup.tap(ann, "Start"))
    assert "no partner accepted: Clubs" in text(await cup.tap(club.organiser, "Start"))
    assert [set(teams) for teams in cup.next_up().values()] == [{"Aces", "Guests"}]


async def test_an_entry_sent_again_after_a_crash_asks_the_partner_once(club):
    cup = Cup(club, 2)
    ann, bo, cy, di = club.members
    await cup.organise("open")
    await cup.invite(ann, "Aces", bo)
    await cup.crash()
    assert "I am asking" in text(await cup.invite(ann, "Aces", bo))
    [invitation] = cup.said("asks you")
    assert "are entered" in text(await club.tap(bo, invitation, "Accept"))

    await cup.invite(cy, "Clubs", di)
    await cup.invite(cy, "Dealers", di)
    assert "Dealers" in cup.said("asks you")[-1].content


async def test_a_bad_entry_gets_a_sentence_and_enters_nothing(club):
    cup = Cup(club, 2)
    ann, bo, cy, di = club.members
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    assert "for organisers" in await club.say(ann, "tournament open")
    assert "Choose one" in text(await cup.organise("open", hands=8, points=10))
    await cup.organise("open")
    assert "already open" in text(await cup.organise("open"))
    await cup.add("Aces", member1=cy, member2=di)
    for name, partner, why in [
        ("=1+1", bo, "formula"),
        ("@everyone", bo, "is a mention"),
        (f"Team {bo.mention}", bo, "is a mention"),
        ("\u200b\u3164", bo, "1 to 32"),
        ("ACES", bo, "already a team"),
        ("Solo", ann, "someone else"),
        ("Tin", robot, "A bot cannot"),
    ]:
        assert why in text(await cup.invite(ann, name, partner))
    assert "not 1" in text(await cup.add("Half", member1=ann))
    assert "same person" in text(await cup.add("Twins", guest1="Zed", guest2="zed"))
    assert "member's name" in text(await cup.add("Mask", member1=ann, guest1=bo.name))
    assert "are out" in text(await cup.tap(di, "Leave"))
    assert "with 0 teams" in cup.shown()


async def test_seeds_follow_ratings_and_the_best_gets_the_bye(club):
    cup = Cup(club, 3)
    (a, b), _, (c, d) = ([member.mention for member in pair] for pair in cup.teams.values())
    sides = {"team1_a": a, "team1_b": b, "team2_a": c, "team2_b": d}
    await club.say(club.organiser, "league record", **sides, team1_score=4, team2_score=10)
    await cup.start(format="knockout")
    assert "Clubs has a bye\nBowers v Aces" in cup.shown()


async def test_a_substitute_plays_from_the_next_game(cup_for):
    cup = await cup_for(2, best_of=3, place="in person")
    club, (stays, goes) = cup.club, cup.teams["Aces"]

    async def substitute(**who):
        form = await cup.tap(club.organiser, "Teams", "Aces", "Substitute")
        return text(await send(club.organiser, form, position=["1"], **who))

    await cup.report(goes, 10, 4)
    assert "a score to settle" in await substitute(guest1="Zed")
    await cup.do(1, "Confirm")
    assert "nobody can be in two" in await substitute(member1=cup.teams["Bowers"][0])
    assert f"{stays.name} & Zed" in await substitute(guest1="Zed")
    await cup.enter(1, 4, 10)
    assert "1 game" in await club.say(goes, "stats")
    assert "2 games" in await club.say(stays, "stats")
    assert f"{stays.name} & {goes.name}" in await substitute(member1=goes)


async def test_erasure_takes_the_name_that_someone_played_under_as_a_guest(club):
    cup, zed = Cup(club, 1), club.members[3]
    await cup.organise("open")
    await cup.add("Guests", guest1="Zed", guest2="Yara")
    await club.say(club.organiser, "league link", guest="Zed", member=zed)
    async with club.db.transaction() as tx:
        await privacy.erase_person(tx, zed.id)
    words = text(await cup.organise("status"))
    assert "& Yara" in words and "Zed" not in words


async def test_erasure_takes_a_player_and_their_teams_name_but_not_its_results(cup_for):
    cup = await cup_for(2)
    club, erased = cup.club, cup.teams["Aces"][0]
    await cup.enter(1, 10, 4)
    before = cup.shown()
    assert "team in 1 tournament" in await club.say(erased, "privacy")
    async with club.db.transaction() as tx:
        await privacy.erase_person(tx, erased.id)
    assert await privacy.about_person(club.db, erased.id) == []
    words = text(await cup.organise("status"))
    assert words == before.replace("Aces", "Former team 1") != before
    assert erased.name not in reply(await cup.tap(club.organiser, "Matches", "Match 1")).content
    await privacy.erase_server(club.db, club.guild.id)
    for table in "teams", "attendees", "matches", "reports", "announcements":
        assert not await club.db.fetch(f"SELECT 1 FROM {table}")
