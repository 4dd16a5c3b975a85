"""An organiser's control of a tournament's teams, and results that nobody's leaving decides."""

import pytest

from euchre.league.teams.draw import TournamentFormat, TournamentPlan, draw_tournament
from euchre.league.teams.match import Match
from tests.competitions.nights.evening import mentioned
from tests.competitions.tournaments.cup import Cup
from tests.league.organising import choose
from tests.support.club import labels, text
from tests.support.forms import reply, send


def played(plan, scores):
    """The plan's matches that have a score, which is given by their teams in either order."""
    scores |= {teams[::-1]: score[::-1] for teams, score in scores.items()}
    drawn = ((match, scores.get("".join(match.teams))) for match in draw_tournament(plan).matches)
    return [Match(match.round, match.teams, scores=(score,)) for match, score in drawn if score]


@pytest.mark.parametrize("against_leaver", [(10, 9), (10, 0), (3, 10)])
def test_a_team_that_withdraws_decides_nothing(against_leaver):
    plan = TournamentPlan(TournamentFormat.ROUND_ROBIN, tuple("ABCD"))
    matches = played(plan, {"AB": (10, 5), "BC": (10, 5), "CA": (10, 5), "AD": against_leaver})
    assert draw_tournament(plan, matches, "D", struck_out="D").champions == list("ABC")


def test_the_results_of_a_team_that_leaves_after_its_last_match_stand():
    plan = TournamentPlan(TournamentFormat.ROUND_ROBIN, tuple("ABC"))
    matches = played(plan, {"AB": (5, 5), "AC": (3, 10), "BC": (10, 3)})
    assert draw_tournament(plan, matches, "C", struck_out="C").champions == ["B"]


@pytest.mark.slow
async def test_start_is_taken_back_until_a_game_is_played(cup_for):
    cup = await cup_for(2, place="in person")
    organiser = cup.club.organiser
    undo = reply(await cup.tap(organiser, "Teams"))
    await cup.tap(organiser, "Teams", "Take Start back")
    await cup.add("Late", guest1="Yara", guest2="Zed")
    form = await cup.tap(organiser, "Teams", "Late", "Rename")
    assert "already a team" in text(await send(organiser, form, name="aces"))
    await send(organiser, await cup.tap(organiser, "Teams", "Late", "Rename"), name="Jokers")
    await cup.tap(organiser, "Start")
    assert {row[1] for row in cup.table()} == {"Aces", "Bowers", "Jokers"}
    await cup.enter(1, 10, 4)
    assert "Take Start back" not in labels(reply(await cup.tap(organiser, "Teams")))
    assert "until a game is played" in text(await cup.club.tap(organiser, undo, "Take Start"))


@pytest.mark.slow
async def test_a_spare_plays_for_two_teams_and_withdrawing_in_mid_match_asks(cup_for):
    cup = await cup_for(2, place="in person")
    organiser = cup.club.organiser
    for team in "Aces", "Bowers":
        form = await cup.tap(organiser, "Teams", team, "Substitute")
        assert "& Zed" in text(await send(organiser, form, position=["1"], guest1="Zed"))
    aces = text(await cup.tap(organiser, "Teams", "Aces"))
    assert " & ".join(each.name for each in cup.teams["Aces"]) in aces and "Zed" not in aces

    await cup.report(cup.teams["Aces"][0], 10, 4)
    question = await cup.tap(organiser, "Teams", "Aces", "Withdraw")
    assert "a reported score" in text(question) and "withdrawn" not in cup.shown()
    await cup.club.tap(organiser, reply(question), "Withdraw them anyway")
    await cup.catch_up()
    assert "Every match of Aces counts as a forfeit" in cup.shown()


@pytest.mark.slow
async def test_the_organiser_chooses_among_teams_level_for_the_last_place(cup_for):
    cup = await cup_for(3, place="in person", format="round robin, then knockout", hands=8)
    for number in 1, 2, 3:
        await cup.enter(number, 6, 6)
    assert "Level on every tie-break for the last 2 places" in cup.shown() and not cup.next_up()
    [notice] = [post for post in cup.said("Level on every") if not post.embeds]
    assert mentioned(notice) == [cup.club.organiser.id]
    assert "Choose 2" in (await choose(cup.club, notice, "Clubs")).content
    menu = notice.components[0].children[0]
    chosen = [option.value for option in menu.options if option.label != "Aces"]
    await cup.club.organiser.select(notice, chosen, custom_id=menu.custom_id)
    await cup.catch_up()
    assert cup.next_up() == {4: ("Bowers", "Clubs")}


async def test_withdrawing_a_team_asks_before_its_played_matches_become_forfeits(club):
    cup = Cup(club, 4)
    await cup.start(place="in person")
    number, (first, _) = next(iter(cup.next_up().items()))
    await cup.enter(number, 10, 4)
    before = cup.table()
    question = await cup.tap(club.organiser, "Teams", first, "Withdraw")
    assert "would count as forfeits too" in text(question) and cup.table() == before
