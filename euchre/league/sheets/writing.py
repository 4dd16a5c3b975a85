"""CSV that opens properly in a spreadsheet and reads back unchanged."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

from euchre.league.sheets.cells import guarded
from euchre.league.sheets.sheet import SheetGame

_PLAYERS = tuple(f"Team {side} Player {player}" for side in (1, 2) for player in (1, 2))
_GAMES_HEADER = (
    *("Date", "Round", *_PLAYERS, "Team 1 Score", "Team 2 Score"),
    *(f"{player} Loners" for player in _PLAYERS),
    "Game ID",
    "Night",
)


def write_rows(header: Sequence[object], rows: Iterable[Iterable[object]]) -> bytes:
    """A table as CSV. Strings stay text, numbers stay numbers, and None is an empty cell."""
    out = io.StringIO()
    writer = csv.writer(out)
    for row in chain([header], rows):
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return out.getvalue().encode("utf-8-sig")


def write_games(games: Iterable[SheetGame]) -> bytes:
    """Games as CSV, one to a row, which `read_sheet` reads back."""
    return write_rows(_GAMES_HEADER, map(_row, games))


def _row(game: SheetGame) -> tuple[object, ...]:
    first, second = game.sides
    loners = game.loners or (None,) * 4
    when = game.played_on, game.round
    return *when, *first, *second, *game.score, *loners, game.game_id, game.night
