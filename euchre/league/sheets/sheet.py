"""What a score sheet says, however it was laid out and saved."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from euchre.user_text import shortened

Partners = tuple[str, str]
Side = Partners  # a public name, kept for programs that import it

UNNAMED_GUEST = "Guest"
"""The name, in any case, of someone who filled a seat and has no record in the league."""


@dataclass(frozen=True, slots=True)
class SheetGame:
    """One game. `score` and `loners` (those made) follow the order of `sides`.

    `key` is the same however the sheet was saved, and differs between two identical games in
    one sheet. Reading sets `row` and `key`; writing ignores them.
    """

    row: int
    sides: tuple[Partners, Partners]
    score: tuple[int, int]
    played_on: date | None = None
    round: str | None = None
    loners: tuple[int, int, int, int] | None = None
    key: str = ""
    game_id: str | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    """A file's games, with a sentence for each repair and doubt, and how many rows were byes.

    Look-alike names are not among the doubts: `similar_names` finds them, given who is known.
    `assumed_encoding` is the code page taken for a file that is not Unicode, which is a doubt.
    """

    games: tuple[SheetGame, ...]
    repairs: tuple[str, ...]
    doubts: tuple[str, ...]
    byes: int
    assumed_encoding: str | None = None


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


def quoted(text: str) -> str:
    """A cell's text, short enough for a message."""
    return f"“{shortened(text, 40)}”"


def rows_named(rows: Iterable[int]) -> str:
    """`Row 4`, `Rows 4, 5 and 9`, or the first few of many."""
    *first, last = map(str, sorted(rows))
    if len(first) > 5:
        first, last = first[:4], f"{len(first) - 3:,} more"
    return f"Rows {', '.join(first)} and {last}" if first else f"Row {last}"
