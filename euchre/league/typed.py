"""A score, a date and a night's total, as people type them into a form."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from euchre.league.nights import Total
from euchre.league.sheets import name_key
from euchre.league.sheets.dates import days_meant
from euchre.league.sheets.sheet import day_words, quoted
from euchre.refusal import Refusal
from euchre.seats import Score

_SCORE = re.compile(r"(\d{1,3}(?:(?: ?(?:[-–—:/]|to) ?| )\d{1,3})+)(?:[,;. ]+(.*))?", re.DOTALL)
_LONERS = re.compile(r"(.+?)[: ]+(\d{1,2})(?: loners?)?")
_FIGURES = re.compile(r"(\d{1,3})(?:[,/ ]+(\d{1,2})(?: loners?)?)?")
_NAME_AND_FIGURES = re.compile(r"(.*):(.*)|(.+?)[,= ]+(\d.*)")
_LIST_MARK = re.compile(r"^(\d{1,3}[.)]|[-•*]) ")
_LONERS_WORTH = 4


def read_score(
    typed: str, names: Sequence[str], sides: int = 2
) -> tuple[Score, tuple[int, ...] | None]:
    """The score and the loners by seat in `10-4, Ann 2`. Loners are None if none is given."""
    found = _SCORE.fullmatch(" ".join(typed.split()))
    score = tuple(map(int, re.findall(r"\d+", found[1]))) if found else ()
    if not found or len(score) != sides:
        example = "-".join(("10", "4", "7")[:sides])
        raise Refusal(f"{quoted(typed)} is not a score like {example}.")
    loners = [0] * len(names)
    for part in filter(None, map(str.strip, re.split("[,;]", found[2] or ""))):
        counted = None if name_key(part) in map(name_key, names) else _LONERS.fullmatch(part)
        loners[_seat_of(counted[1] if counted else part, names)] += (
            int(counted[2]) if counted else 1
        )
    return score, tuple(loners) if found[2] else None


def _seat_of(typed: str, names: Sequence[str]) -> int:
    """The one player who has this name, or whose name begins so."""
    key, keys = name_key(typed), list(map(name_key, names))
    seats = [seat for seat, each in enumerate(keys) if each == key]
    seats = seats or [seat for seat, each in enumerate(keys) if each.startswith(key)]
    if len(seats) != 1:
        raise Refusal(
            f"{quoted(typed)} is not one player of that game. Loners follow the score, "
            "as in 10-4, Ann 2."
        )
    return seats[0]


def score_as_typed(score: Score, loners: Sequence[int] | None, names: Sequence[str]) -> str:
    """What `read_score` reads back."""
    made = [f"{name} {count}" for name, count in zip(names, loners or (), strict=False) if count]
    return ", ".join(["-".join(map(str, score)), *made])


def read_day(typed: str, today: date) -> date:
    """A day that has come. One with no year is the latest such."""
    with suppress(ValueError):
        return today - timedelta(("today", "yesterday").index(typed.casefold()))
    # A server without a time zone may be a day ahead of ours.
    latest = today + timedelta(1)
    days = days_meant(typed, latest)
    if len(days) != 1:
        raise Refusal(f"{quoted(typed)} is not one date. Write it like {day_words(today)}.")
    if (day := days.pop()) > latest:
        raise Refusal(f"{day_words(day)} is still to come.")
    return day


def read_total(line: str) -> tuple[str, Total | None]:
    """The name, points and loners in `Ann: 34, 2` or `Ann 34`. `Ann:` has no total."""
    found = _NAME_AND_FIGURES.fullmatch(_LIST_MARK.sub("", " ".join(line.split())))
    name, rest = (
        (part.strip() for part in found.groups() if part is not None) if found else ("", "")
    )
    if name and not rest:
        return name, None
    if not (name and (figures := _FIGURES.fullmatch(rest))):
        raise Refusal(f"{quoted(line)} is not a name and a total, like Ann: 34.")
    total = Total(int(figures[1]), int(figures[2]) if figures[2] else None)
    if (total.loners or 0) * _LONERS_WORTH > total.points:
        raise Refusal(f"{quoted(line)} has more loners than its points allow. Points come first.")
    return name, total


def total_as_typed(name: str, total: Total | None) -> str:
    """What `read_total` reads back."""
    return f"{name}: {', '.join(str(figure) for figure in total or () if figure is not None)}"
