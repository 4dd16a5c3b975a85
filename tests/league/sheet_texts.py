"""Short ways to write a score sheet, and to see what is read from it."""

import pytest

from euchre.league.sheets import Known, read_sheet
from euchre.league.sheets.questions import Unanswered

TEAMS = "Team 1,Team 2,Score"
PLAYERS = "Round,Name,Partner,Opponent 1,Opponent 2,Total"
ROUND = ["1,Ann,Bob,Cy,Di,10", "1,Bob,Ann,Di,Cy,10", "1,Cy,Di,Ann,Bob,7", "1,Di,Cy,Bob,Ann,7"]
WON = {frozenset(("Ann", "Bob")): 10, frozenset(("Cy", "Di")): 7}


def read(*rows, skip_bad_rows=False, **known):
    data = "\n".join(rows).encode()
    return read_sheet(data, Known(year=2026, **known), skip_bad_rows=skip_bad_rows)


def asked(*rows, **known):
    """The question that these rows raise."""
    with pytest.raises(Unanswered) as unsure:
        read(*rows, **known)
    return unsure.value.question


def results(sheet):
    return [dict(zip(map(frozenset, game.sides), game.score, strict=True)) for game in sheet.games]


def scores(sheet):
    return [game.score for game in sheet.games]
