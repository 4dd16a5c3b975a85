"""The one form for a game, and what people type into forms."""

from datetime import date

import pytest

from euchre.league.nights import Total
from euchre.league.typed import read_day, read_score, read_total, score_as_typed
from euchre.refusal import Refusal
from storage.league import results
from tests.support.club import text
from tests.support.forms import boxes, send

NAMES = "Ann", "Anna", "Marge Olson", "Guest 2"
TODAY = date(2025, 3, 14)


@pytest.mark.parametrize(
    ("typed", "loners"),
    [
        *((score, None) for score in ("10-4", " 10 – 4 ", "10 4", "10 to 4", "10:4.")),
        ("10-4, ann", (1, 0, 0, 0)),
        ("10-4 Marge 2; Anna: 1 loner", (0, 1, 2, 0)),
        ("10-4, Guest 2", (0, 0, 0, 1)),
        (score_as_typed((10, 4), (2, 0, 0, 1), NAMES), (2, 0, 0, 1)),
    ],
)
def test_a_score_is_read_as_it_is_typed(typed, loners):
    assert read_score(typed, NAMES) == ((10, 4), loners)


@pytest.mark.parametrize("typed", ["10", "10-4-2", "ten-four", "10-4, An", "10-4, Bob", "1000-4"])
def test_a_doubtful_score_is_refused(typed):
    with pytest.raises(Refusal):
        read_score(typed, NAMES)


def test_a_day_has_come_and_is_never_guessed():
    typed = "Yesterday", "4 March", "Dec 30", "2025-03-04", "25/2/2025"
    days = [str(read_day(each, TODAY)) for each in typed]
    assert days == ["2025-03-13", "2025-03-04", "2024-12-30", "2025-03-04", "2025-02-25"]
    for doubtful in "3/4/2024", "2025-04-01", "soon":
        with pytest.raises(Refusal):
            read_day(doubtful, TODAY)


def test_a_total_is_read_as_it_is_typed():
    lines = "Ann 34", "Ann\t34\t2", "Guest 2: 34, 2 loners", "Ann,0", "Ann: "
    assert list(map(read_total, lines)) == [
        *(("Ann", Total(34)), ("Ann", Total(34, 2)), ("Guest 2", Total(34, 2))),
        *(("Ann", Total(0)), ("Ann", None)),
    ]
    for doubtful in "Ann", "34", "Guest 2 34", "Ann: 3.5", "Ann: -3", "Ann -3":
        with pytest.raises(Refusal):
            read_total(doubtful)


async def test_a_game_is_recorded_and_corrected_with_its_date_and_loners(club):
    organiser = club.organiser
    form = await organiser.slash(club.channel, "league record")
    game = {"team1": "Ann & Bob", "team2": "Cy and Di", "day": "4 March 2025"}
    assert "at least 8 points" in text(await send(organiser, form, score="10-4, Cy 2", **game))
    form = await organiser.slash(club.channel, "league record")
    assert "4 Mar 2025" in text(await send(organiser, form, score="10-4, Bob 2", **game))
    assert (await results.get(club.db, club.guild.id, 1)).loners == (0, 0, 2, 0)

    form = await organiser.slash(club.channel, "league correct", game=1)
    assert [box.get("value") for box in boxes(form).values()] == [
        *("Ann & Bob", "Cy & Di", "10-4, Bob 2", "4 Mar 2025", None)
    ]
    changes = {"team2": "Cy & Ed", "score": "10-4, Ed", "day": "5 Mar 2025", "reason": "Misread"}
    words = text(await send(organiser, form, **changes))
    assert "Cy & Ed **4**" in words and "Loners changed.) (It was dated 4 Mar 2025.)" in words
    stored = await results.get(club.db, club.guild.id, 1)
    assert (stored.loners, stored.played_on) == ((0, 0, 0, 1), date(2025, 3, 5))
