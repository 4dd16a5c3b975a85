"""Mistakes in one row that the other rows of the same game settle."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from euchre.league.sheets.lines import Line
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import Remarks, When, quoted, rows_named
from euchre.refusal import Refusal

Lineup = tuple[str, ...]
"""Four players' keys, partners together."""

# Enough for a partner and an opponent written in each other's columns.
_MOST_SLIPS_IN_A_ROW = 2


def lineup_of(line: Line) -> Lineup:
    """Who played with and against whom, the same from each of the four players' rows."""
    a, b, c, d = line.names
    ours, theirs = (a, b) if a < b else (b, a), (c, d) if c < d else (d, c)
    return ours + theirs if ours < theirs else theirs + ours


def clusters(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Rows that may be of one game: in one round, and linked by three names in common."""
    first_with: dict[tuple[When | str, ...], Line] = {}
    linked = defaultdict(list)
    for line in lines:
        for trio in combinations(sorted(set(line.names) - {""}), 3):
            if (first := first_with.setdefault((line.when, *trio), line)) is not line:
                linked[first.row].append(line)
                linked[line.row].append(first)
    taken: set[int] = set()
    for start in lines:
        if start.row in taken:
            continue
        taken.add(start.row)
        cluster = [start]
        for line in cluster:
            for other in linked.pop(line.row, ()):
                if other.row not in taken:
                    taken.add(other.row)
                    cluster.append(other)
        yield sorted(cluster)


class Slips:
    """Mends rows that do not make whole games, knowing the games that needed no mending."""

    def __init__(self, games: Iterable[list[Line]], roster: Roster, remarks: Remarks) -> None:
        self._seated: defaultdict[When, set[str]] = defaultdict(set)
        for rows in games:
            self._seated[rows[0].when].update(rows[0].names)
        self._regulars = set().union(*self._seated.values())
        self._roster = roster
        self._remarks = remarks

    def mend_rounds(self, lines: list[Line]) -> list[Line]:
        """Give a row the date and round of the three other rows of its game."""
        by_lineup = defaultdict(list)
        for line in lines:
            by_lineup[lineup_of(line)].append(line)
        mended = []
        for rows in by_lineup.values():
            when, count = Counter(line.when for line in rows).most_common(1)[0]
            if count == 3 and len(rows) == len({line.names[0] for line in rows}) == 4:
                stray = next(line for line in rows if line.when != when)
                self._remarks.repairs.append(
                    f"Row {stray.row}: the {'round' if stray.when.round != when.round else 'date'} "
                    "is changed to that of the game's other three rows."
                )
                rows = [line._replace(when=when) for line in rows]
            mended += rows
        return mended

    def mend_names(self, rows: list[Line]) -> list[Line]:
        """Make four rows agree, if one lineup fits them better than any other."""
        lineups = {lineup_of(line) for line in rows}
        if len(rows) != 4 or len(lineups) == 1:
            return rows
        # A name with no row and no other game counts as a slip: two rows cannot invent a player.
        vouched = {line.names[0] for line in rows}
        fits = sorted(
            (
                fit[0] + len(self._strangers(lineup) - vouched),
                self._strangeness(lineup, rows),
                fit[1],
            )
            for lineup in lineups
            if len(set(lineup) - {""}) == 4 and (fit := _best_fit(lineup, rows))
        )
        if not fits:
            return rows
        if len(fits) > 1 and fits[0][:2] == fits[1][:2]:
            raise self._unsettled(rows, fits[0][2][0], fits[1][2][0])
        for line, names in zip(rows, fits[0][2], strict=True):
            self._report(line, names)
        return [line._replace(names=names) for line, names in zip(rows, fits[0][2], strict=True)]

    def _strangeness(self, lineup: Lineup, rows: list[Line]) -> tuple[int, int]:
        """The evidence against a lineup when two rows are for it and two for another."""
        when = rows[0].when
        elsewhere = self._seated[when].intersection(lineup) if when.round else set()
        return len(elsewhere), len(self._strangers(lineup))

    def _strangers(self, lineup: Lineup) -> set[str]:
        return set(lineup) - self._regulars

    def _unsettled(self, rows: list[Line], one: Lineup, other: Lineup) -> Refusal:
        disputed = " or ".join(quoted(self._roster.name(key)) for key in sorted({*one} ^ {*other}))
        question = f"whether {disputed} played" if disputed else "who were partners"
        where = rows_named(line.row for line in rows)
        return Refusal(f"{where}: the rows are evenly split on {question}.")

    def _report(self, line: Line, names: Lineup) -> None:
        for given, meant in zip(line.names, names, strict=True):
            if given != meant:
                slip = quoted(self._roster.name(given)) if given else "a blank"
                self._remarks.repairs.append(
                    f"Row {line.row}: {slip} is read as {quoted(self._roster.name(meant))}, "
                    "as the game's other rows have it."
                )


def _best_fit(lineup: Lineup, rows: list[Line]) -> tuple[int, list[Lineup]] | None:
    """The fewest slips with which the rows are those of this lineup, and what each should say."""
    a, b, c, d = lineup
    seats = (a, b, c, d), (b, a, c, d), (c, d, a, b), (d, c, a, b)
    readings = [[reading for seat in seats if (reading := _reading(line, seat))] for line in rows]
    fits = (
        (sum(slips for slips, _ in chosen), [names for _, names in chosen])
        for chosen in product(*readings)
        if len({names[0] for _, names in chosen}) == 4
    )
    return min(fits, default=None)


def _reading(line: Line, seat: Lineup) -> tuple[int, Lineup] | None:
    """The row as this seat's, with the slips that it takes, unless they are too many."""
    me, partner, left, right = seat
    given = line.names
    if given[2] == right or given[3] == left:
        left, right = right, left
    slips = (given[0] != me) + (given[1] != partner) + (given[2] != left) + (given[3] != right)
    return (slips, (me, partner, left, right)) if slips <= _MOST_SLIPS_IN_A_ROW else None
