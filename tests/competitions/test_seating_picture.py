from itertools import cycle

import pytest

from bot.competitions.pictures.seating import draw_chart, draw_seating, lay_out_chart, lay_out_round
from euchre.league.pairing import Round
from euchre.refusal import Refusal
from tests.support.looking import AWKWARD_NAMES, area_of, assert_tidy, opened, texts, words


def seated(players):
    tables = tuple(tuple(range(first, first + 4)) for first in range(0, players - 3, 4))
    names = {player: f"P{player}" for player in range(players)}
    return Round(tables, tuple(range(4 * len(tables), players))), names


@pytest.mark.parametrize("players", [3, 4, 14, 41, 199, 200])
def test_a_round_fits_a_television_with_every_name_and_table_number(players):
    seating, names = seated(players)
    drawing = lay_out_round("Round 2", seating, names)
    assert (drawing.width, drawing.height) == (1920, 1080)
    assert {*names.values(), *map(str, range(1, players // 4 + 1))} <= set(words(drawing))
    assert min(text.size for text in texts(drawing)) >= 22
    assert_tidy(drawing)


def test_partners_are_written_together():
    drawing = lay_out_round("Round 1", *seated(4))
    downward = sorted(range(4), key=lambda player: area_of(drawing, f"P{player}").y)
    assert downward == [0, 2, 1, 3]


def test_the_alt_text_gives_the_seats():
    assert draw_seating("Round 1", *seated(5)).alt == (
        "Round 1: seating at 1 table. Table 1: P0 & P2 v P1 & P3. Sitting out: P4."
    )


def test_a_chart_shows_everyone_in_every_round():
    seating, names = seated(30)
    drawing = lay_out_chart([seating] * 3, names)
    assert {words(drawing).count(name) for name in names.values()} == {3}
    assert_tidy(drawing)


def test_any_name_can_be_drawn():
    seating, names = seated(13)
    picture = draw_chart([seating], dict(zip(names, cycle(AWKWARD_NAMES))))
    assert opened(picture.png).width > 720


def test_a_chart_too_large_for_a_picture_is_refused():
    seating, names = seated(200)
    with pytest.raises(Refusal, match="at most 600 games, and this chart has 650"):
        draw_chart([seating] * 13, names)
