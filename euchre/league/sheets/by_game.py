"""Games from a sheet with one row a game."""

from collections.abc import Iterable, Iterator

from euchre.league.sheets.cells import is_blank, split_partners
from euchre.league.sheets.columns import Columns
from euchre.league.sheets.lines import Line
from euchre.league.sheets.names import name_key
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import UNNAMED_KEY, Remarks, SheetGame, quoted
from euchre.refusal import Refusal

_SIDE_WORDS = ({"1", "a", "us", "we", "home", "ns"}, {"2", "b", "them", "they", "away", "ew"})


def games_by_row(
    lines: Iterable[Line], columns: Columns, roster: Roster, remarks: Remarks
) -> Iterator[SheetGame]:
    """A game for each line that has a score."""
    for line in lines:
        first, second = line.scores
        if first is None and second is None:
            remarks.doubts.append(f"Row {line.row} has no score and is left out.")
            continue
        try:
            if first is None or second is None:
                raise Refusal(f"Row {line.row}: one side's score is missing.")
            yield game_of(line, _winner_ahead(line, (first, second), columns, remarks), roster)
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


def _winner_ahead(
    line: Line, score: tuple[int, int], columns: Columns, remarks: Remarks
) -> tuple[int, int]:
    """The score, checked against the side that the row calls the winner."""
    winner = 0 if columns.winners_first else _side_named(line)
    if winner is None or score[winner] >= score[1 - winner]:
        return score
    if len(columns.scores) == 2:
        raise Refusal(f"Row {line.row}: the winners have the lower score.")
    # People write 10-7 whichever side won.
    remarks.repairs.append(f"Row {line.row}: the winners are given the higher score.")
    return score[1], score[0]


def _side_named(line: Line) -> int | None:
    if not line.winner or is_blank(line.winner):
        return None
    try:
        named = set(map(name_key, split_partners(line.winner)))
    except Refusal:
        named = set()
    word = "".join(filter(str.isalnum, name_key(line.winner))).removeprefix("team")
    for side, players in enumerate((line.names[:2], line.names[2:])):
        if word in _SIDE_WORDS[side] or named == set(players):
            return side
    return None
