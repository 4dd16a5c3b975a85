import pytest

from bot.competitions.pictures.bracket import bracket_lines, draw_bracket, lay_out
from euchre.league.teams.knockout import knockout
from euchre.league.teams.match import Match, PlayedMatches
from tests.support.looking import AWKWARD_NAMES, area_of, assert_tidy, opened, words

NAMES = {team: f"T{team}" for team in range(1, 65)}


def bracket_of(teams, *played, best_of=1):
    return knockout(range(1, teams + 1), best_of, PlayedMatches(played, ()))


@pytest.mark.parametrize("teams", [2, 3, 6, 33, 64])
def test_every_team_is_drawn(teams):
    drawing = lay_out("Cup", bracket_of(teams), NAMES)
    assert {NAMES[team] for team in range(1, teams + 1)} <= set(words(drawing))
    assert_tidy(drawing)


def test_the_text_tells_each_kind_of_slot():
    played = (
        Match(1, (4, 5), True, scores=((3, 10), (10, 9), (8, 11))),
        Match(1, (2, 7), True, forfeited=frozenset({2})),
        Match(1, (3, 6), True, scores=((10, 0),)),
    )
    assert bracket_lines(bracket_of(7, *played, best_of=3), NAMES) == {
        "Quarter-finals": [
            "T1 has a bye",
            "T5 beat T4 2–1",
            "T7 beat T2 by forfeit",
            "T3 v T6, 1–0 so far",
        ],
        "Semi-finals": ["T1 v T5", "T7 awaits an opponent"],
    }


def test_a_single_game_shows_its_points_beside_each_team():
    bracket = bracket_of(2, Match(1, (1, 2), True, scores=((7, 10),)))
    drawing = lay_out("Cup", bracket, NAMES)
    assert area_of(drawing, "10").y == area_of(drawing, "T2").y
    assert draw_bracket("Cup", bracket, NAMES).alt == (
        "Cup: knockout bracket. Champions: T2. Final: T2 beat T1 10–7."
    )


def test_any_name_can_be_drawn():
    picture = draw_bracket("W" * 200, bracket_of(12), dict(enumerate(AWKWARD_NAMES, 1)))
    assert opened(picture.png).width > 720
