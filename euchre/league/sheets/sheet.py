"""What a score sheet says, however it was laid out and saved."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from euchre.league.sheets.limits import MAX_ODD_ROWS, OverLimit
from euchre.league.sheets.questions import Answered, Question, Unanswered
from euchre.refusal import Refusal
from euchre.seats import Score
from euchre.user_text import shortened

Partners = tuple[str, str]

UNNAMED_GUEST = "Guest"
"""The name, in any case, of someone who filled a seat and has no record in the league."""
UNNAMED_KEY = UNNAMED_GUEST.casefold()


@dataclass(frozen=True, slots=True)
class SheetGame:
    """One game. `score` and `loners` (those made) follow the order of `sides`.

    `key` is the same however the sheet was saved, and differs between two identical games in
    one sheet. Reading sets `row` and `key`; writing ignores them.
    """

    row: int
    sides: tuple[Partners, Partners]
    score: Score
    played_on: date | None = None
    round: str | None = None
    loners: tuple[int, int, int, int] | None = None
    key: str = ""
    game_id: str | None = None
    has_points: bool = True  # False if the sheet says only who won, which is then 1–0
    night: int | None = (
        None  # its number in the season, which is written in an export, and never read
    )


class SheetTotal(NamedTuple):
    """One player's points for a night, and their loners made if the sheet gives them."""

    row: int
    name: str
    points: int
    loners: int | None = None


class SheetNight(NamedTuple):
    """A night that a sheet gives as totals. It may have a date, or a name such as Week 3."""

    played_on: date | None
    name: str | None
    totals: tuple[SheetTotal, ...]


@dataclass(frozen=True, slots=True)
class Known:
    """What the league can tell the reader of a sheet."""

    teams: Mapping[str, Sequence[Partners]] = field(default_factory=dict)  # their possible pairs
    members: Sequence[str] = ()  # whose names are taken as they are, even Ghost
    year: int = field(default_factory=lambda: date.today().year)
    given: Mapping[str, str] = field(default_factory=dict)  # these two as in `Answers`
    remembered: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A file's results, with a sentence for each repair and doubt, and how many rows were byes.

    Look-alike names are not among the doubts: `similar_names` finds them, given who is known.
    `assumed_encoding` is the code page taken for a file that is not Unicode, which is a doubt.
    `odd_rows` has a sentence for each row that cannot be read, if those were to be skipped.
    `pairs` has each cell that might be a team's name, with the two players it was read as.
    `columns` has the question that would change what each column is read as.
    """

    games: tuple[SheetGame, ...]
    repairs: tuple[str, ...]
    doubts: tuple[str, ...]
    byes: int
    assumed_encoding: str | None = None
    odd_rows: tuple[str, ...] = ()
    unread_columns: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str, str], ...] = ()
    nights: tuple[SheetNight, ...] = ()
    answered: tuple[Answered, ...] = ()
    to_remember: Mapping[str, str] = field(default_factory=dict)
    columns: tuple[Question, ...] = ()


class When(NamedTuple):
    """A game's date and round, as far as the sheet gives them."""

    played_on: date | None
    round: str | None


@dataclass(slots=True)
class Remarks:
    """What there is to tell the organiser about one tab, gathered while it is read."""

    repairs: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    byes: int = 0
    odd_rows: list[str] = field(default_factory=list)
    unread_columns: list[str] = field(default_factory=list)
    pair_cells: dict[str, str] = field(default_factory=dict)  # by the key of the first name in each
    team_names: dict[frozenset[str], str] = field(default_factory=dict)  # by the members' keys

    def leave_out(self, cause: Refusal, where: str = "") -> None:
        """Note a row that cannot be read. Refuses the file if it is over a limit."""
        if isinstance(cause, Unanswered):
            raise cause
        if isinstance(cause, OverLimit):
            raise OverLimit(f"{where}{cause}") from None
        self.odd_rows.append(f"{where}{cause}")
        if len(self.odd_rows) > MAX_ODD_ROWS:
            raise OverLimit(f"{self.odd_rows[0]} Over {MAX_ODD_ROWS:,} rows cannot be read.")


def week_named(week: str) -> str:
    """`Week 3`, from what a column of weeks holds."""
    return f"Week {week.casefold().removeprefix('week').strip()}"


def day_words(day: date) -> str:
    """`4 Mar 2025`, which is the same day for every reader, unlike Discord's timestamps."""
    return f"{day.day} {day:%b %Y}"


def quoted(text: str) -> str:
    """A cell's text, short enough for a message."""
    return f"“{shortened(text, 40)}”"


def listed(items: Sequence[str], most: int = 12) -> str:
    """`a, b and c`, or the first few of many."""
    *first, last = items if len(items) <= most else (*items[:most], f"{len(items) - most:,} more")
    return f"{', '.join(first)} and {last}" if first else last


def first_few(odd_rows: Sequence[str], most: int = 3) -> str:
    """The sentences about the first rows that cannot be read, and a count of the rest."""
    more = len(odd_rows) - most
    return " ".join(odd_rows[:most]) + f" {more:,} more cannot be read either." * (more > 0)


def rows_named(rows: Iterable[int]) -> str:
    """`Row 4`, `Rows 4, 5 and 9`, or the first few of many."""
    *first, last = map(str, sorted(rows))
    if len(first) > 5:
        first, last = first[:4], f"{len(first) - 3:,} more"
    return f"Rows {', '.join(first)} and {last}" if first else f"Row {last}"
