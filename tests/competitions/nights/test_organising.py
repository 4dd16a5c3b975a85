"""An organiser's control of a night in person: its roster, its seats, its scores and its totals."""

import time

import pytest

from bot.core.runtime.timing import DAY, HOUR
from bot.demo.simulator import words_of
from bot.league.nights import season_nights
from bot.league.standings import standings
from bot.tables.pace import Pace
from tests.competitions.nights.evening import mentioned
from tests.competitions.nights.hall import Hall
from tests.league.organising import choose
from tests.support.club import labels, open_club, text
from tests.support.forms import boxes, reply, send, send_score, ticking

pytestmark = pytest.mark.slow

GUESTS = "Marge Olson", "Priya", "Quincy", "Rosalind", "Tobias", "Umberto", "Wanda"


@pytest.fixture
async def club(new_club):
    club = await new_club(pace=Pace(board=0, sweep=HOUR))
    club.deny("attach_files")
    return club


def seated(hall, number):
    return {name for sides in hall.chart(number).values() for side in sides for name in side}


async def season_totals(club):
    names = (await standings(club.db, club.guild.id)).roster
    nights = await season_nights(club.db, club.guild.id, 1)
    return [{names[player].name: s.points for player, s in n.scores.items()} for n in nights]


async def type_in(hall, lines, **more):
    return await send(hall.club.organiser, await hall.panel("Type in"), totals=lines, **more)


async def test_six_rounds_of_eighteen_cost_the_organiser_at_most_twenty_actions(club, monkeypatch):
    """The dearest case: no player reports a score, so the organiser enters all 24."""
    hall, organiser = Hall(club, 11), club.organiser
    await hall.open([], bye=7)
    await type_in(hall, "\n".join(f"{name} 30" for name in GUESTS), day="2025-03-04")
    await hall.organise("close")

    actions = []

    def counting(act):
        def counted(actor, *args, **options):
            if actor.id == organiser.id:
                actions.append(act.__name__)
            return act(actor, *args, **options)

        return counted

    for kind in "slash", "click", "select", "submit_modal":
        monkeypatch.setattr(type(organiser), kind, counting(getattr(type(organiser), kind)))

    opened = await organiser.slash(club.channel, "night open")
    assert "In person · A game to 10" in text(opened) and "scores 7" in text(opened)
    form = await club.tap(organiser, reply(opened), "Roster")
    await send(organiser, form, **ticking(form, *GUESTS))
    for member in hall.members:
        await club.tap(member, hall.overview(), "Check in")
    await club.tap(organiser, hall.overview(), "Start round 1")
    await hall.catch_up()
    scores = "10-4", "7-10", "10-9", "2-11"
    for number in range(2, 7):
        form = await club.tap(organiser, hall.overview(), f"Start round {number}")
        await hall.send_scores(form, scores)
    closing = reply(await organiser.slash(club.channel, "night close"))
    await hall.send_scores(await club.tap(organiser, closing, "Enter scores"), scores)
    assert len(actions) == 17

    everyone = {*GUESTS, *(member.name for member in hall.members)}
    expected = dict.fromkeys(everyone, 0)
    for number in range(1, 7):
        for sides, score in zip(hall.chart(number).values(), scores, strict=True):
            for side, points in zip(sides, score.split("-"), strict=True):
                expected |= {name: expected[name] + int(points) for name in side}
        expected |= {name: expected[name] + 7 for name in everyone - seated(hall, number)}
    assert (await season_totals(club))[1] == expected
    results = words_of(hall.results()[-1])
    assert all(f"{name}** · {points} points" in results for name, points in expected.items())
    assert f": {min(expected.values())} points" in results.partition("Low score")[2]


async def test_byes_and_the_roster_follow_a_void_on_either_database(database_url):
    async with open_club(database_url, pace=Pace(board=0, sweep=HOUR)) as club:
        club.deny("attach_files")
        hall, organiser = Hall(club, 5), club.organiser
        await hall.open(bye=7)
        await hall.organise("round")
        await hall.send_scores(await hall.panel("Enter scores"), ["10-4"])
        await hall.organise("round")  # by mistake, so that its bye is not earned
        await club.tap(organiser, reply(await organiser.slash(club.channel, "night close")), "Post")
        await hall.catch_up()
        [totals] = await season_totals(club)
        assert sorted(totals.values()) == [4, 4, 7, 10, 10]

        opened = reply(await organiser.slash(club.channel, "night open"))
        form = await club.tap(organiser, opened, "Roster")
        await send(organiser, form, **ticking(form, *totals))
        assert {p.user_id for p in (await hall.stored()).players} == {m.id for m in hall.members}
        await club.say(organiser, "league void", game=1, reason="Misdealt")
        assert await season_totals(club) == []
        assert "5 in so far" in await hall.organise("status")


async def test_a_round_is_reseated_until_it_has_a_score(club):
    hall, organiser = Hall(club, 8), club.organiser
    await hall.open(hall.members[:5])
    await hall.organise("round")
    [resting] = {member.name for member in hall.members[:5]} - seated(hall, 1)
    (going, partner), others = hall.chart(1)[1]
    stale = await hall.member(partner).slash(club.channel, "report")
    form = await hall.panel("Swap two")
    await send(organiser, form, **ticking(form, resting, going))
    await hall.catch_up()
    assert hall.chart(1) == {1: ((resting, partner), others)}
    assert "That match is over" in text(await send_score(hall.member(partner), stale, 10, 4))

    await hall.panel("Pair again")
    first = hall.chart(1)[1]
    early = reply(await club.tap(organiser, hall.overview(), "Organise"))
    assert "Seat latecomers" not in labels(early)
    await hall.enter(1, 10, 4)
    assert "cannot be paired again" in text(await club.tap(organiser, early, "Pair again"))
    for member in hall.members[5:]:
        await club.tap(member, hall.overview(), "Check in")
    await hall.panel("Seat latecomers")
    assert hall.chart(1)[1] == first and len(seated(hall, 1)) == 8
    assert "won 10–4" in hall.shown() and "Bye" not in hall.shown()


async def test_a_correction_that_changes_who_moved_up_offers_to_pair_again(club):
    hall, organiser = Hall(club, 8), club.organiser
    await hall.open(pairing="winners move up")
    await hall.organise("round")
    refused = await hall.send_scores(await hall.panel("Enter scores"), ["10-4", "ten"])
    assert "Table 2" in text(refused) and "Still out: 1 table" in text(refused)
    await hall.send_scores(await club.tap(organiser, hall.overview(), "Start round 2"), ["10-4"])
    winners, losers = hall.chart(1)[2]
    assert set(winners) < set(sum(hall.chart(2)[1], ()))
    await club.say(organiser, "league correct", game=2, reason="Misheard", team2_score=5)
    assert not hall.said("can pair it again")
    swapped = {"team1_score": 5, "team2_score": 10}
    await club.say(organiser, "league correct", game=2, reason="Swapped", **swapped)
    [offer] = hall.said("can pair it again")
    assert mentioned(offer) == [organiser.id]
    await club.tap(organiser, offer, "Pair again")
    await hall.catch_up()
    assert set(losers) < set(sum(hall.chart(2)[1], ()))
    assert [labels(post) for post in hall.said("can pair it again")] == [[]]


async def test_a_score_that_waits_for_an_organiser_tells_one(club):
    hall, [adi, *_] = Hall(club, 1), club.members
    await hall.open()
    await hall.bring(adi, *GUESTS[:3])
    await hall.organise("round")
    await hall.report(adi, 10, 4)
    assert mentioned(hall.notice(1)) == [club.organiser.id]


async def test_a_like_name_is_asked_about_and_a_guest_who_joins_is_offered_their_history(club):
    hall, organiser = Hall(club, 1), club.organiser
    await hall.open([])
    saved = await type_in(
        hall, "Marge Olson 34 2\nPriya: 20\nPriya 21\nTobias lots", day="4 Mar 2025"
    )
    assert "2 totals for 4 Mar 2025" in text(saved)
    assert "two totals" in text(saved) and "Tobias lots" in text(saved)
    await hall.organise("close")
    assert "Marge Olson: 2 loners" in words_of(hall.results()[0])

    await hall.organise("open")
    question = await hall.bring(hall.members[0], "Marge Olsen")
    assert "the same person as" in text(question) and not (await hall.stored()).players
    await club.tap(hall.members[0], reply(question), "It is Marge Olson")
    assert [player.name for player in (await hall.stored()).players] == ["Marge Olson"]

    marge = club.add_member("Marge Olson")
    offer = reply(await club.tap(marge, hall.overview(), "Check in"))
    await club.tap(marge, offer, "I am Marge Olson")
    [claim] = hall.said("says that they are the guest")
    assert "for organisers" in text(await club.tap(marge, claim, "Link them"))
    await club.tap(organiser, claim, "Link them")
    assert [player.user_id for player in (await hall.stored()).players] == [marge.id]
    assert "You rank 1 of 2 (34 points)" in await club.say(marge, "standings", sort="night totals")

    past = await choose(club, reply(await organiser.slash(club.channel, "night status")), "4 Mar")
    form = await club.tap(organiser, past, "Type in totals")
    assert boxes(form)["totals"]["value"] == "Marge Olson: 34, 2\nPriya: 20"
    await send(organiser, form, totals="Marge Olson: 34, 2\nPriya: 22", day="5 Mar 2025")
    assert await season_totals(club) == [{"Marge Olson": 34, "Priya": 22}]
    assert (await season_nights(club.db, club.guild.id, 1))[0].key.title == "5 Mar 2025"


async def test_a_night_has_one_date_however_late_it_runs(club):
    """Without a time zone, an evening ends at 5 am UTC, which is 9 pm in California."""
    hall = Hall(club, 4)
    await club.wait((4.5 * HOUR - club.services.clock()) % DAY)
    day = time.strftime("%b %Y", begun := time.gmtime(club.services.clock() - DAY))
    await hall.open()
    for _ in range(2):
        await hall.organise("round")
        await hall.enter(1, 10, 4)
        await club.wait(HOUR)
    await hall.organise("close")
    day = f"{begun.tm_mday} {day}"
    assert (await club.say(hall.members[0], "history")).count(day) == 2
    assert day in hall.results()[0].embeds[0].title
    assert [night.key.title for night in await season_nights(club.db, club.guild.id, 1)] == [day]


async def test_typed_totals_are_read_back_and_follow_the_form_and_its_questions(club):
    hall, organiser = Hall(club, 1), club.organiser
    await hall.open([])
    await type_in(hall, "Marge Olson 30\nPriya 20", day="4 Mar 2025")
    await hall.organise("close")
    await hall.organise("open")
    asked = await type_in(hall, "1. Wanda 9\nMarge Olsen 31 2\nPriyah 12\nTobais 240")
    assert "Tobais **240**, Wanda **9**" in text(asked)
    stale = await hall.panel("Type in")
    await club.tap(organiser, reply(asked), "It is Marge Olson")
    await club.tap(organiser, reply(asked), "Priyah is new")
    await send(organiser, stale, totals="Tobais 24\nWanda 9")
    assert len((await season_totals(club))[1]) == 4, (
        "a form takes away nothing that it did not show"
    )
    await type_in(hall, "Marge Olson 31 2\nPriyah 12\nWanda nine\nTobais 24")
    assert (await season_totals(club))[1]["Wanda"] == 9
    await type_in(hall, "Marge Olson 31 2\nPriyah 12\nQuincy 24")
    assert (await season_totals(club))[1] == {"Marge Olson": 31, "Priyah": 12, "Quincy": 24}


async def test_a_link_hands_over_the_guests_seat_but_never_a_second_one(database_url):
    async with open_club(database_url, pace=Pace(board=0, sweep=HOUR)) as club:
        club.deny("attach_files")
        hall, organiser = Hall(club, 4), club.organiser
        await hall.open()
        await hall.bring(organiser, *GUESTS[:4])
        await hall.organise("round")
        guest = next(name for side in hall.chart(1)[1] for name in side if name in GUESTS)
        seated_too = hall.on_discord(sum(hall.chart(1)[2], ()))[0]
        twice = await club.say(organiser, "league link", guest=guest, member=seated_too)
        assert "Both have a seat in round 1" in twice

        arrival = club.add_member("Newcomer")
        await club.tap(arrival, hall.overview(), "Check in")
        await club.say(organiser, "league link", guest=guest, member=arrival)
        assert len((await hall.stored()).players) == 8 and "table 1" in await hall.where(arrival)

        await hall.send_scores(await hall.panel("Enter scores"), ["10-4", "10-6"])
        await hall.organise("close")
        guest = next(name for side in hall.chart(1)[2] for name in side if name in GUESTS)
        twice = await club.say(organiser, "league link", guest=guest, member=arrival)
        assert "was at another table" in twice


async def test_the_organiser_is_told_of_a_member_who_is_also_in_as_a_guest(club):
    hall = Hall(club, 4)
    await hall.open()
    await hall.bring(club.organiser, "Wanda")
    await club.tap(club.add_member("Wanda"), hall.overview(), "Check in")
    assert "A member has this guest's name too" in await hall.organise("round")
