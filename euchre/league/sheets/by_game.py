"""Games from a sheet with one row a game."""

from collections.abc import Iterable, Iterator

from euchre.league.sheets.lines import Line
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import UNNAMED_KEY, Remarks, SheetGame, quoted
from euchre.refusal import Refusal


def games_by_row(lines: Iterable[Line], roster: Roster, remarks: Remarks) -> Iterator[SheetGame]:
    """A game for each line that has a score."""
    for line in lines:
        first, second = line.scores
        if first is None and second is None:
            remarks.doubts.append(f"Row {line.row} has no score and is left out.")
            continue
        try:
            if first is None or second is None:
                raise Refusal(f"Row {line.row}: one side's score is missing.")
            yield game_of(line, (first, second), roster)
        except Refusal as cause:
            remarks.leave_out(cause)


def game_of(line: Line, score: tuple[int, int], roster: Roster) -> SheetGame:
    """The game that a line tells of, its players still given by key."""
    a, b, c, d = line.names
    if "" in line.names:
        raise Refusal(f"Row {line.row}: a name is missing. A game has four players.")
    named = [key for key in line.names if key != UNNAMED_KEY]
    if not named:
        raise Refusal(f"Row {line.row}: all four players are unnamed guests.")
    if len(set(named)) < len(named):
        twice = quoted(roster.name(max(named, key=named.count)))
        raise Refusal(
            f"Row {line.row}: {twice} is in the game twice. "
            "If they are two people, add an initial to tell them apart."
        )
    loners = None
    if len(line.loners) == 4 and line.loners.count(None) < 4:
        w, x, y, z = (made or 0 for made in line.loners)
        loners = w, x, y, z
    return SheetGame(line.row, ((a, b), (c, d)), score, *line.when, loners, game_id=line.game_id)
