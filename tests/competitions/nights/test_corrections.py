"""A correction passes the checks that a new score does, and leaves the round making sense."""

from euchre.league.sheets.writing import write_games
from storage.league import results
from tests.competitions.nights.hall import Hall
from tests.league.organising import ask, organise, store
from tests.support.club import text
from tests.support.forms import send, send_score


async def seated(club, people, **options):
    hall = Hall(club, people)
    hall.keep_workers_busy()
    await hall.open(**options)
    await hall.organise("round")
    return hall


async def correct(club, game=1, **change):
    return await organise(club, "correct", game=game, reason="A slip", **change)


async def insist(club, game=1, **change):
    """The question that a correction raises, once it has been agreed to."""
    question = await ask(club, club.organiser, "league correct", game=game, reason="?", **change)
    await send(club.organiser, await club.tap(club.organiser, question, "It was"), reason="Sure")
    return question.content


async def stored(club, game=1):
    return await results.get(club.db, club.guild.id, game)


async def test_eight_hands_cannot_be_corrected_to_seventy_points(club):
    hall = await seated(club, 4, hands=8)
    await hall.enter(1, 7, 6)
    assert "cannot be 70–6" in await correct(club, team1_score=70)
    assert (await stored(club)).entry.score == (7, 6)


async def test_a_pick_up_game_keeps_to_the_rules_that_it_was_dealt_under(club):
    await club.seat(hands=1)
    await club.play()
    assert "cannot be 70–6" in await correct(club, team1_score=70, team2_score=6)
    assert "cannot be 0–0" in await correct(club, team1_score=0, team2_score=0)
    assert "as corrected" in await correct(club, team1_score=0, team2_score=4)


async def test_a_score_too_low_for_its_loners_asks_and_then_clears_them(club):
    hall, organiser = await seated(club, 4), club.organiser
    form = await club.tap(organiser, await hall.card(organiser, "Table 1"), "Report score")
    await send_score(organiser, form, 10, 4, **{hall.chart(1)[1][0][0]: 2})
    swapped = {"team1_score": 4, "team2_score": 10}
    assert "at least 8 points, not 4" in await correct(club, **swapped)
    form = await club.tap(organiser, await hall.card(organiser, "Table 1"), "Correct game")
    sent = await send(organiser, form, score=f"4-10, {hall.chart(1)[1][0][0]} 2", reason="Swapped")
    assert "at least 8 points, not 4" in text(sent)
    assert (await stored(club)).entry.score == (10, 4)
    await correct(club, team2_score=5)
    assert (await stored(club)).loners == (2, 0, 0, 0)
    await insist(club, **swapped)
    assert ((await stored(club)).entry.score, (await stored(club)).loners) == ((4, 10), None)
    assert "Sure (Loners cleared.)" in await club.say(organiser, "history", game=1)


async def test_a_sheets_loners_are_checked_too(club):
    header = write_games([]).decode("utf-8-sig").strip()
    await store(club, ",,A,B,C,D,10,6,1,1,0,0,", header=header)
    assert (await stored(club)).loners == (1, 0, 1, 0)
    assert "at least 8 points, not 4" in await correct(club, team1_score=4, team2_score=10)


async def test_an_unfinished_score_counts_for_its_night_only_until_it_is_whole(club):
    hall = await seated(club, 4)
    await hall.enter(1, 10, 2)
    assert "counts for its night only" in await insist(club, team1_score=7)
    assert "as corrected" in await correct(club, team1_score=8)
    assert "No ranked games" in await club.say(club.organiser, "standings")
    await correct(club, team1_score=10)
    assert (await stored(club)).ranked


async def test_whoever_played_in_anothers_place_hands_them_the_bye(club):
    hall = await seated(club, 5)
    await hall.enter(1, 10, 2)
    [bye], replaced = (await hall.stored()).byes, hall.chart(1)[1][0][0]
    await correct(club, team1_a=hall.member(bye.name).mention)
    night = await hall.stored()
    assert [(place.name, place.left_over) for place in night.byes] == [(replaced, True)]
    north = night.bookings[0].places[0]
    assert (north.name, north.left_over) == (bye.name, False)


async def test_nobody_is_corrected_into_two_games_of_a_round(club):
    hall = await seated(club, 8)
    await hall.enter(1, 10, 2)
    await hall.enter(2, 10, 3)
    one, two = (hall.member(hall.chart(1)[table][0][0]) for table in (1, 2))
    assert "played game 2 in that round" in await correct(club, team1_a=two.mention)
    await organise(club, "void", game=2, reason="To swap")
    await correct(club, team1_a=two.mention)
    assert "played game 1 in that round" in await correct(club, game=2)
    assert "as corrected" in await correct(club, game=2, team1_a=one.mention)
    norths = [booking.places[0].name for booking in (await hall.stored()).bookings]
    assert norths == [two.name, one.name]


async def test_a_night_that_is_over_still_checks_its_corrections(club):
    hall = await seated(club, 8, hands=8)
    await hall.enter(1, 7, 6)
    await hall.enter(2, 9, 3)
    other = hall.member(hall.chart(1)[2][0][0])
    await hall.organise("close")
    assert (await hall.stored()).settled
    assert "cannot be 70–6" in await correct(club, team1_score=70)
    assert "a game in every round" in await correct(club, team1_a=other.mention)
    assert "as corrected" in await correct(club, team1_a="Uncle Joe", team1_score=8)


async def test_an_old_nights_game_is_not_held_to_new_house_rules(club):
    hall = await seated(club, 4)
    await hall.enter(1, 10, 2)
    await hall.organise("close")
    await club.say(club.organiser, "settings", points=5)
    assert "as corrected" in await correct(club, team2_score=7)
    assert (await stored(club)).ranked


async def test_a_score_of_unknown_rules_is_asked_about_if_it_stops_being_usual(club):
    await store(club, "A & B,C & D,10-6", header="Team 1,Team 2,Score")
    assert "cannot be 70–6" in await insist(club, team1_score=70)
    assert (await stored(club)).entry.score == (70, 6)
