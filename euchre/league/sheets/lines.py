"""From the rows under a header to lines that each say who played, when, and for what score."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from euchre.league.sheets import cells
from euchre.league.sheets.columns import Columns
from euchre.league.sheets.dates import fault_of, read_dates
from euchre.league.sheets.headings import Places
from euchre.league.sheets.names import name_key
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import Partners, Remarks, When, listed, quoted, rows_named
from euchre.refusal import Refusal
from euchre.user_text import tidy

Row = tuple[int, list[str]]

_SPELLINGS_KEPT = 30_000
_SUMMARY = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|sum|average|avg)(?: points| score)?[.:]?")


class Line(NamedTuple):
    """One row's account of a game. Names are keys, the row's own side first; "" is a blank."""

    row: int
    when: When
    names: tuple[str, ...]
    scores: tuple[int | None, ...]
    loners: tuple[int | None, ...]
    hands_total: int | None
    table: str | None
    winner: str
    game_id: str | None


def _when(played_on: date | None, week: str | None, round: str | None) -> When:
    # Without dates, only the week tells one night's first round from another's.
    if week:
        week = week.casefold().removeprefix("week").strip()
        round = f"Week {week}, round {round}" if round else f"Week {week}"
    return When(played_on, round)


class LineReader:
    """Reads one tab. A sheet repeats few spellings many times, so each is worked out once."""

    def __init__(
        self,
        header: Sequence[str],
        columns: Columns,
        roster: Roster,
        teams: Mapping[str, Partners] | None = None,
    ) -> None:
        """`teams` gives the two members of each named team."""
        self.remarks = Remarks()
        self._teams = {name_key(name): members for name, members in (teams or {}).items()}
        self._header = header
        self._columns = columns
        self._roster = roster
        cache = lru_cache(_SPELLINGS_KEPT)
        self._clean = cache(cells.clean)
        self._is_bye = cache(lambda cell: cells.is_bye(self._clean(cell)))
        self._is_blank = cache(lambda cell: cells.is_blank(self._clean(cell)))
        self._count = cache(lambda cell, what: cells.read_count(self._clean(cell), what))
        self._round = cache(lambda cell: cells.read_round(self._clean(cell)))
        self._when = cache(_when)
        self._members = cache(
            lambda cell: self._teams.get(name_key(cells.unguarded(self._clean(cell))))
        )

    def lines(self, rows: list[Row]) -> Iterator[Line]:
        """The rows that are games; the others go into the remarks."""
        columns = self._columns
        headings = [self._clean(cell).casefold() for cell in self._header]
        first = columns.sides[0][0]
        rows = [
            (row, texts)
            for row, texts in rows
            if self._clean(texts[first]).casefold() != headings[first]
            or [self._clean(cell).casefold() for cell in texts] != headings
        ]
        # In our own export a blank means unknown, never “as above”.
        if columns.game_id is None:
            for place in (columns.date, columns.week, columns.round, columns.table):
                if place is not None:
                    self._fill_down(rows, place)
        rows = [(row, texts) for row, texts in rows if self._tells_of_a_game(row, texts)]
        dates = self._dates(rows)
        unknown_teams = []
        for row, texts in rows:
            try:
                yield from self._lines_of(row, texts, dates)
            except Refusal as cause:
                self.remarks.leave_out(cause, f"Row {row}: ")
                if isinstance(cause, cells.UnknownTeam):
                    unknown_teams.append((self.remarks.odd_rows[-1], texts))
        # In a sheet of named teams, a name such as Salt & Pepper would pass for two players.
        if 2 * len(unknown_teams) > len(rows):
            places = [side[0] for side in columns.sides[columns.by_player :] if len(side) == 1]
            names = {
                self._clean(texts[place]): None for _, texts in unknown_teams for place in places
            }
            unknown = [quoted(name) for name in names if name and not self._members(name)]
            raise Refusal(
                f"{unknown_teams[0][0]} If {listed(unknown, 6)} are teams' names, enter those "
                "teams with their members in a tournament first, or write two names in each cell."
            )

    def _fill_down(self, rows: list[Row], place: int) -> None:
        """Fill a column that is written only where it changes, as merged cells are saved."""
        column = [self._clean(texts[place]) for _, texts in rows]
        if not any(column[:1]) or any(
            above and above == below for above, below in pairwise(column)
        ):
            return
        filled = []
        for (_, above), (row, texts) in pairwise(rows):
            if not self._clean(texts[place]):
                if self._clean(texts[self._columns.sides[0][0]]):
                    filled.append(row)
                texts[place] = above[place]
        if filled:
            heading = quoted(tidy(self._header[place]))
            self.remarks.repairs.append(f"{rows_named(filled)}: {heading} is taken from above.")

    def _tells_of_a_game(self, row: int, texts: list[str]) -> bool:
        columns = self._columns
        seats = columns.sides[0] + columns.sides[1]
        names = [texts[place] for place in seats if not self._is_blank(texts[place])]
        scores = [texts[place] for place in columns.scores or columns.hands or columns.games]
        table = [] if columns.table is None else [texts[columns.table]]
        if any(map(self._is_bye, names + scores + table)) or (
            len(seats) < 4 and any(map(self._pair_has_bye, names))
        ):
            self.remarks.byes += 1
            return False
        if len(names) > 1 or (names and table and not self._is_blank(table[0])):
            return not (len(names) < len(seats) and self._is_summary(row, texts))
        if self._is_summary(row, texts):
            return False
        in_a_round = columns.round is not None and not self._is_blank(texts[columns.round])
        if columns.by_player and names and in_a_round:
            self.remarks.byes += 1
            self.remarks.repairs.append(f"Row {row}: one player alone is read as a bye.")
        elif names or not all(map(self._is_blank, scores)):
            self.remarks.doubts.append(f"Row {row} names no game and is left out.")
        return False

    def _pair_has_bye(self, cell: str) -> bool:
        return "bye" in cell.casefold() and any(map(self._is_bye, re.split("[&/+]| and ", cell)))

    def _is_summary(self, row: int, texts: list[str]) -> bool:
        label = next(filter(None, map(self._clean, texts)), "")
        labels = (label, self._clean(texts[self._columns.sides[0][0]]))
        if summary := any(map(_SUMMARY.fullmatch, labels)):
            self.remarks.repairs.append(f"Row {row} sums up other rows and is left out.")
        return summary

    def _dates(self, rows: list[Row]) -> Callable[[list[str]], date | None]:
        if (place := self._columns.date) is None:
            return lambda texts: None
        first_rows: dict[str, int] = {}
        for row, texts in rows:
            if not self._is_blank(texts[place]):
                first_rows.setdefault(self._clean(texts[place]), row)
        faults = {cell: fault for cell in first_rows if (fault := fault_of(cell))}
        readable = {cell: row for cell, row in first_rows.items() if cell not in faults}
        dates = read_dates(readable, self._header[place])

        def date_in(texts: list[str]) -> date | None:
            if (cell := self._clean(texts[place])) in faults:
                raise Refusal(faults[cell])
            return dates.get(cell)

        return date_in

    def _lines_of(
        self, row: int, texts: list[str], dates: Callable[[list[str]], date | None]
    ) -> list[Line]:
        """One line, or one for each game of a match."""
        columns = self._columns

        def cell(place: int | None) -> str:
            return "" if place is None else texts[place]

        if columns.extra_players:
            self._refuse_extra_players(texts)
        own, other = columns.sides
        names = self._side(row, texts, own, paired=not columns.by_player and len(own) == 1)
        names += self._side(row, texts, other, paired=len(other) == 1)
        winner = cell(columns.winner)
        members = self._members(winner) if winner and self._teams else None
        game_id = cells.clean(cell(columns.game_id)) if columns.game_id is not None else ""
        first, *later = self._scores(texts)
        line = Line(
            row,
            self._when(
                dates(texts), self._round(cell(columns.week)), self._round(cell(columns.round))
            ),
            names,
            first,
            tuple([self._count(texts[place], "number of loners") for place in columns.loners]),
            self._hands_total(texts) if columns.hands else None,
            self._round(cell(columns.table)),
            " & ".join(members) if members else self._clean(winner),
            cells.unguarded(game_id) or None,
        )
        return [line, *[line._replace(scores=scores, loners=()) for scores in later]]

    def _refuse_extra_players(self, texts: list[str]) -> None:
        for place in self._columns.extra_players:
            if not self._is_blank(texts[place]):
                name, heading = quoted(self._clean(texts[place])), quoted(tidy(self._header[place]))
                raise Refusal(f"{name} is in the column {heading}. {cells.FOUR_PLAYERS_ONLY}")

    def _side(self, row: int, texts: list[str], places: Places, *, paired: bool) -> tuple[str, ...]:
        """The keys of a side's players. If `paired`, one cell has both names, or their team's."""
        if not paired:
            return tuple([self._roster.enter(texts[place], row) for place in places])
        cell = self._clean(texts[places[0]])
        members = self._members(cell) if self._teams else None
        names = map(cells.guarded, members) if members else cells.split_partners(cell)
        keys = tuple([self._roster.enter(name, row) for name in names])
        if not members:
            self.remarks.pair_cells.setdefault(keys[0], cell)
        elif frozenset(keys) not in self.remarks.team_names:
            self.remarks.team_names[frozenset(keys)] = name_key(cell)
            pair = " and ".join(map(quoted, members))
            self.remarks.repairs.append(f"The team {quoted(cell)} is read as {pair}.")
        return keys

    def _scores(self, texts: list[str]) -> list[tuple[int | None, ...]]:
        """The scores of each game in the row."""
        columns = self._columns
        games: list[Sequence[str]] = [[texts[place] for place in columns.scores]]
        if columns.games:
            played = [texts[place] for place in columns.games if not self._is_blank(texts[place])]
            games = [cells.split_scores(self._clean(cell)) for cell in played or [""]]
        elif len(columns.scores) == 1 and not columns.by_player:
            games = [cells.split_scores(self._clean(games[0][0]))]
        return [tuple([self._count(score, "score") for score in game]) for game in games]

    def _hands_total(self, texts: list[str]) -> int | None:
        try:
            points = [self._count(texts[place], "hand's score") for place in self._columns.hands]
        except Refusal:
            # Beside a total the hands are only a check, so a scribble there stops nothing.
            if self._columns.scores:
                return None
            raise
        return None if set(points) == {None} else sum(filter(None, points))
