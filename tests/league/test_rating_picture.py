from math import inf, nan, sin

import pytest

from bot.core.drawing.shapes import Stroke
from bot.league.pictures.rating import draw_rating, lay_out
from euchre.refusal import Refusal
from tests.support.looking import AWKWARD_NAMES, area_of, assert_tidy, opened, words


def line_of(drawing):
    (line,) = (shape for shape in drawing.shapes if isinstance(shape, Stroke))
    return line.points


def test_each_rating_is_plotted_against_its_labels():
    drawing = lay_out("Ann", [1500, 1540, 1520, 1510.0], 10)
    for game, rating in enumerate((1500, 1540, 1520)):
        across, level = area_of(drawing, str(game)), area_of(drawing, str(rating))
        assert line_of(drawing)[game] == pytest.approx((across.at(0.5, 0)[0], level.at(0, 0.5)[1]))
    assert {"+10 in 3 games", "Best 1540 · Lowest 1500"} <= set(words(drawing))


def test_a_long_history_is_thinned_without_losing_its_peak_or_trough():
    ratings = [1500.0] * 100_000
    ratings[33_333], ratings[77_777] = 1800, 1300
    drawing = lay_out("Ann", ratings, 10)
    heights = [y for _, y in line_of(drawing)]
    assert len(heights) < 300
    assert min(heights) == pytest.approx(area_of(drawing, "1800").at(0, 0.5)[1])
    assert max(heights) == pytest.approx(area_of(drawing, "1300").at(0, 0.5)[1])


@pytest.mark.parametrize("points", [1, 2, 11, 131, 5001, 5002, 100_000])
@pytest.mark.parametrize(("middle", "swing"), [(1500, 0), (1500, 333), (0, 0.4), (-50, 9000)])
def test_any_history_is_tidy(points, middle, swing):
    ratings = ([middle + swing * sin(game) for game in range(100)] * 1000)[:points]
    assert_tidy(lay_out("Ann", ratings, 10))


def test_provisional_games_are_marked_only_if_there_are_any():
    assert "Provisional: first 5 games" in words(lay_out("Ann", [1500, 1510], 5))
    assert not any("Provisional" in each for each in words(lay_out("Ann", [1500, 1510], 0)))


def test_the_alt_text_tells_the_story():
    assert draw_rating("Ann", [1500, 1540.2, 1519.6]).alt == (
        "Chart of Ann's rating. From 1500 to 1520 in 2 games. Best 1540, after game 1. "
        "Lowest 1500, at the start. Provisional for 8 more games."
    )


def test_a_newcomer_with_an_awkward_name_has_a_chart(any_host):
    picture = draw_rating(AWKWARD_NAMES[4], [1500])
    assert opened(picture.png).width == 720
    assert AWKWARD_NAMES[4] in picture.alt
    assert "no rated games yet" in picture.alt


@pytest.mark.parametrize("ratings", [[], [1500, nan], [inf], [1e300]])
def test_what_cannot_be_plotted_is_refused(ratings):
    with pytest.raises(Refusal, match="rating"):
        draw_rating("Ann", ratings)
