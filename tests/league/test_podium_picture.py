import re

import pytest

from bot.league.pictures.podium import Placing, draw_podium, lay_out
from euchre.refusal import Refusal
from tests.support.looking import AWKWARD_NAMES, area_of, assert_tidy, opened, texts, words

COLUMNS = ("Points", "Won")


def placings(ranks):
    return [Placing(rank, f"P{row}", (str(900 - row), "7")) for row, rank in enumerate(ranks, 1)]


def sheet_of(ranks):
    return lay_out("Friday", COLUMNS, placings(ranks))


def on_the_podium(drawing):
    """What is written above each step."""
    return {
        step.words: [
            text.words
            for text in texts(drawing)
            if text.area.x == step.area.x and text.area.y < step.area.y
        ]
        for step in texts(drawing)
        if step.words in ("1st", "2nd", "3rd")
    }


@pytest.mark.parametrize(
    ("ranks", "steps"),
    [
        ([1, 2, 3, 4], {"1st": ["P1"], "2nd": ["P2"], "3rd": ["P3"]}),
        ([1, 1, 3, 3], {"1st": ["P1", "P2"], "3rd": ["P3", "P4"]}),
        ([1, 2, 2, 4], {"1st": ["P1"], "2nd": ["P2", "P3"]}),
        ([1] * 300, {"1st": ["P1", "P2", "P3", "and 297 more"]}),
        ([1, 2], {"1st": ["P1"], "2nd": ["P2"]}),
        ([1], {"1st": ["P1"]}),
        ([], {}),
    ],
)
def test_each_medal_won_has_a_step_shared_by_those_who_tie(ranks, steps):
    assert on_the_podium(sheet_of(ranks)) == steps
    assert_tidy(sheet_of(ranks))


def test_the_winner_stands_highest_and_in_the_middle():
    first, second, third = (area_of(sheet_of([1, 2, 3]), step) for step in ("1st", "2nd", "3rd"))
    assert second.x < first.x < third.x
    assert first.y < second.y < third.y


def test_a_tie_is_marked_even_with_a_row_that_is_not_shown():
    assert {"11", "=12"} <= set(words(sheet_of([*range(1, 13), 12])))


def test_a_long_table_shows_the_top_and_counts_the_rest():
    assert words(sheet_of(range(1, 501)))[-4:] == ["P12", "888", "7", "and 488 more"]
    alt = draw_podium("Friday", COLUMNS, placings(range(1, 501))[::-1]).alt
    assert alt.startswith("Friday: podium and standings. 1. P1, Points 899, Won 7. 2. P2")
    assert alt.endswith("12. P12, Points 888, Won 7. And 488 more.")


def test_columns_that_do_not_fit_are_named():
    columns = [f"Column {number}" for number in range(1, 6)]
    drawing = lay_out("Friday", columns, [Placing(1, "Ann", ("1",) * 5)])
    assert_tidy(drawing)
    assert words(drawing)[-1] == "Not shown: Column 4, Column 5"


def test_with_awkward_names_the_alt_text_still_accounts_for_every_row(any_host):
    rows = [Placing(rank, name, ()) for rank, name in enumerate(AWKWARD_NAMES * 2, 1)]
    picture = draw_podium("🎉" * 500, (), rows)
    assert opened(picture.png).width == 720
    assert f"1. {AWKWARD_NAMES[0]}." in picture.alt
    listed = len(re.findall(r" \d+\. ", picture.alt))
    assert picture.alt.endswith(f"And {len(rows) - listed} more.")


def test_an_empty_table_says_so():
    assert "No results" in words(sheet_of([]))
    assert draw_podium("Friday", COLUMNS, []).alt.endswith("No results.")


def test_a_row_needs_a_figure_for_each_column():
    with pytest.raises(Refusal, match="2 columns, but Ann has 1 figure"):
        draw_podium("Friday", COLUMNS, [Placing(1, "Ann", ("9",))])
