"""From the rows under a header to lines that each say who played, when, and for what score."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from euchre.league.sheets import cells
from euchre.league.sheets.columns import Columns
from euchre.league.sheets.headings import Header, Places
from euchre.league.sheets.names import name_key
from euchre.league.sheets.questions import Answers
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.rows import SPELLINGS_KEPT, DateOf, Row, RowReader
from euchre.league.sheets.sheet import Partners, When, listed, quoted, week_named
from euchre.league.sheets.teams import Lineups
from euchre.refusal import Refusal

_SIDE_WORDS = ({"1", "a", "us", "we", "home", "ns"}, {"2", "b", "them", "they", "away", "ew"})
_WON_AND_LOST = (
    {"w", "won", "win", "y", "yes", "true", "1"},
    {"l", "lost", "loss", "lose", "n", "no", "false", "0"},
)
_TIED = {"t", "tie", "tied", "d", "draw", "drawn"}


class Line(NamedTuple):
    """One row's account of a game. Names are keys, the row's own side first; "" is a blank."""

    row: int
    when: When
    names: tuple[str, ...]
    scores: tuple[int | None, ...]
    loners: tuple[int | None, ...]
    hands_total: int | None
    table: str | None
    game_id: str | None


def _when(played_on: date | None, week: str | None, round: str | None) -> When:
    # Without dates, only the week tells one night's first round from another's.
    if week:
        round = f"{week_named(week)}, round {round}" if round else week_named(week)
    return When(played_on, round)


class LineReader(RowReader):
    """Reads a tab of games."""

    def __init__(
        self,
        header: Header,
        columns: Columns,
        roster: Roster,
        teams: Lineups,
        answers: Answers,
        year: int,
    ) -> None:
        super().__init__(header, columns.sides[0][0], answers, year)
        self._columns, self._roster, self._teams = columns, roster, teams
        self._scores_share_a_cell = len(columns.scores) == 1 and not columns.by_player
        cache = lru_cache(SPELLINGS_KEPT)
        self._is_bye = cache(lambda cell: cells.is_bye(self._clean(cell)))
        self._when = cache(_when)

    def lines(self, rows: list[Row], not_played: dict[int, str]) -> Iterator[Line]:
        """The rows that are games; the others go into the remarks.

        Rows that are marked as not played are added to `not_played`, each with its mark.
        """
        columns = self._columns
        rows = self._without_headers(rows, columns.used)
        # In our own export a blank means unknown, never “as above”.
        if columns.game_id is None:
            self._fill_down(rows, columns.date, columns.week, columns.round, columns.table)
        rows = [(row, texts) for row, texts in rows if self._tells_of_a_game(row, texts)]
        dates = self._dates(rows, columns.date)
        if columns.by_player and len(columns.scores) == 1:
            scores = {self._clean(texts[columns.scores[0]]) for _, texts in rows}
            self._scores_share_a_cell = 2 * sum(map(cells.is_two_scores, scores)) > len(scores)
        if (place := columns.not_played) is not None:
            heading = self._header.named([place])
            not_played |= {
                row: heading
                for row, texts in rows
                if not (self._is_blank(texts[place]) or _word(texts[place]) in _WON_AND_LOST[1])
            }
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
            unknown = [quoted(name) for name in names if name and name not in self._teams]
            raise Refusal(
                f"{unknown_teams[0][0]} If {listed(unknown, 6)} are teams' names, enter those "
                "teams with their members in a tournament first, or write two names in each cell."
            )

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

    def _lines_of(self, row: int, texts: list[str], dates: DateOf) -> list[Line]:
        """One line, or one for each game of a match."""
        columns = self._columns

        def cell(place: int | None) -> str:
            return "" if place is None else texts[place]

        if columns.extra_players:
            self._refuse_extra_players(texts)
        own, other = columns.sides
        names = self._side(row, texts, own, paired=not columns.by_player and len(own) == 1)
        names += self._side(row, texts, other, paired=len(other) == 1)
        game_id = cells.clean(cell(columns.game_id)) if columns.game_id is not None else ""
        first, *later = self._scores(texts)
        if len(first) == 4:
            names, first = self._paired_by_score(names, first)
        elif len(first) == 2:
            first = self._winner_ahead(row, texts, names, first)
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
            cells.unguarded(game_id) or None,
        )
        return [line, *[line._replace(scores=scores, loners=()) for scores in later]]

    def _paired_by_score(
        self, names: tuple[str, ...], scores: tuple[int | None, ...]
    ) -> tuple[tuple[str, ...], tuple[int | None, ...]]:
        """The names and both sides' scores, from a score for each player."""
        for order in ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)):
            a, b, c, d = (scores[seat] for seat in order)
            if a == b and c == d:
                return tuple(names[seat] for seat in order), (a, c)
        raise Refusal("the four scores are not those of two partnerships.")

    def _winner_ahead(
        self, row: int, texts: list[str], names: tuple[str, ...], score: tuple[int | None, ...]
    ) -> tuple[int | None, ...]:
        """The score, checked against the side that the row calls the winner."""
        first, second = score
        if first is None or second is None:
            return score
        winner = 0 if self._columns.winners_first else self._winner(row, texts, names)
        if winner is None or (second >= first if winner else first >= second):
            return score
        if not self._scores_share_a_cell:
            raise Refusal("the winners have the lower score.")
        # People write 10-7 whichever side won.
        self.remarks.repairs.append(f"Row {row}: the winners are given the higher score.")
        return second, first

    def _winner(self, row: int, texts: list[str], names: tuple[str, ...]) -> int | None:
        """The side that the row says won, if it says. Refuses words that name neither."""
        columns = self._columns
        for place, words in ((columns.outcome, _WON_AND_LOST), (columns.winner, _SIDE_WORDS)):
            if place is None or self._is_blank(texts[place]):
                continue
            cell = self._clean(texts[place])
            if (word := _word(cell)) in _TIED:
                return None
            named = self._named_in(row, texts, cell)
            for side, players in enumerate((names[:2], names[2:])):
                if word.removeprefix("team") in words[side] or named <= set(players):
                    return side
            cells.refuse_forfeit(cell)
            raise Refusal(f"{quoted(cell)} under {self._header.named([place])} is not who won.")
        return None

    def _named_in(self, row: int, texts: list[str], cell: str) -> set[str]:
        """The keys of the players in a cell that may hold a team, two names or one."""
        try:
            names: Sequence[str] = self._members(row, texts, cell) or cells.split_partners(cell)
        except cells.UnknownTeam:
            names = [cell]
        return set(map(self._roster.key, names))

    def _members(self, row: int, texts: list[str], cell: str) -> Partners | None:
        """The pair of the team that a cell names, guarded so that they are read as they are."""
        if not self._teams:
            return None
        place = self._columns.week if self._columns.date is None else self._columns.date
        night = "" if place is None else self._clean(texts[place])
        if pair := self._teams.pair(cells.unguarded(cell), row, night, texts):
            return cells.guarded(pair[0]), cells.guarded(pair[1])
        return None

    def _refuse_extra_players(self, texts: list[str]) -> None:
        for place in self._columns.extra_players:
            if not self._is_blank(texts[place]):
                name, heading = quoted(self._clean(texts[place])), self._header.named([place])
                raise Refusal(f"{name} is in the column {heading}. {cells.FOUR_PLAYERS_ONLY}")

    def _side(self, row: int, texts: list[str], places: Places, *, paired: bool) -> tuple[str, ...]:
        """The keys of a side's players. If `paired`, one cell has both names, or their team's."""
        if not paired:
            return tuple([self._roster.enter(texts[place], row) for place in places])
        cell = self._clean(texts[places[0]])
        members = self._members(row, texts, cell)
        names = members or cells.split_partners(cell)
        keys = tuple([self._roster.enter(name, row) for name in names])
        if not members:
            self.remarks.pair_cells.setdefault(keys[0], cell)
        elif frozenset(keys) not in self.remarks.team_names:
            self.remarks.team_names[frozenset(keys)] = name_key(cell)
            pair = " and ".join(quoted(cells.unguarded(name)) for name in members)
            self.remarks.repairs.append(f"The team {quoted(cell)} is read as {pair}.")
        return keys

    def _scores(self, texts: list[str]) -> list[tuple[int | None, ...]]:
        """The scores of each game in the row."""
        columns = self._columns
        games: list[Sequence[str]] = [[texts[place] for place in columns.scores]]
        if columns.games:
            played = [texts[place] for place in columns.games if not self._is_blank(texts[place])]
            games = [cells.split_scores(self._clean(cell)) for cell in played or [""]]
        elif self._scores_share_a_cell:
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


def _word(cell: str) -> str:
    return "".join(filter(str.isalnum, name_key(cell)))
