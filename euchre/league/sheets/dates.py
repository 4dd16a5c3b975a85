"""Dates as people and spreadsheets spell them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from euchre.league.sheets.questions import Answers, Choice, Question
from euchre.league.sheets.sheet import day_words, quoted

# Spelt out, since the calendar module's names follow the host's locale.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_TIME = re.compile(r"(?:(?<=\d)t|,? (?:at )?)\d{1,2}(?::\d\d.*| ?[ap]m)$")
_FILLER = re.compile(
    r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b|\b(?:of|the)\b"
    r"|(?<=\d)(?:st|nd|rd|th)\b|[年月日]"
)
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)")
_YEARS = range(1900, 2200)
_MONTH_FIRST, _DAY_FIRST = "month-first", "day-first"
_NO_YEAR = 4  # stands in for a year that is not written, and has a 29 February
_YEARS_OFFERED = 12


def read_dates(
    spellings: Sequence[str], heading: str, answers: Answers, layout: str, opening: str, year: int
) -> dict[str, date]:
    """The date for each spelling in a column. Asks for the order or the year where none shows.

    The order is remembered for sheets of this `layout`, and the year for those with this `opening`.
    """
    readings = {cell: _readings(cell) for cell in spellings}
    shown = {order for found in readings.values() if len(found) == 1 for order in found} - {""}
    if hint := re.search(r"\b(d+\W?m+|m+\W?d+)\W?y", heading.casefold()):
        shown.add(_DAY_FIRST if hint[1][0] == "d" else _MONTH_FIRST)
    dates = {}
    for cell, found in readings.items():
        # Only those who put the day first write 03.04.2025.
        orders = shown or ({_DAY_FIRST} if re.search(r"\d\. ?\d+\.", cell) else set())
        meant = {day for order, day in found.items() if order in orders} or set(found.values())
        if len(meant) > 1:
            choices = tuple(Choice(order, f"{day.day} {day:%B}") for order, day in found.items())
            question = Question(
                "dates", f"Which day is {quoted(cell)}?", choices, f"dates {layout}"
            )
            shown = {answers.to(question)}
            meant = {found[order] for order in shown}
        dates[cell] = meant.pop()
    if yearless := {cell: day for cell, day in dates.items() if day.year == _NO_YEAR}:
        ways = _with_years(yearless, year)
        choices = tuple(Choice(answer, span_words(*days.values())) for answer, days in ways.items())
        first = next(iter(yearless))
        text = f"Dates such as {quoted(first)} have no year. When were they?"
        dates |= ways[answers.to(Question("year", text, choices, f"year {first} {opening}"))]
    return dates


def span_words(*days: date) -> str:
    """`4 Mar 2025 to 11 Mar 2025`, or the one day."""
    return " to ".join(map(day_words, sorted({min(days), max(days)})))


def _with_years(days: Mapping[str, date], latest: int) -> dict[str, dict[str, date]]:
    """The ways to give these days their years, newest first: `2025`, and perhaps `2024-25`.

    A season that runs over New Year begins after the longest gap between its days.
    """
    ordered = sorted(set(days.values()))
    over_new_year = timedelta(366) - (ordered[-1] - ordered[0])
    gap, start = max(((b - a, b) for a, b in pairwise(ordered)), default=(timedelta(), date.min))
    ways = {}
    for year in range(latest, latest - _YEARS_OFFERED, -1):
        with suppress(ValueError):  # 29 February
            ways[str(year)] = {cell: day.replace(year=year) for cell, day in days.items()}
        with suppress(ValueError):
            if gap > over_new_year / 2:
                ways[f"{year - 1}-{year % 100:02}"] = {
                    cell: day.replace(year=year - (day >= start)) for cell, day in days.items()
                }
    return ways


def days_meant(cell: str, latest: date) -> set[date]:
    """Each date that one spelling could be. Without a year, it is the last such up to `latest`."""
    days = set()
    for day in _readings(cell).values():
        year = latest.year - ((day.month, day.day) > (latest.month, latest.day))
        with suppress(ValueError):  # 29 February
            days.add(day.replace(year=year) if day.year == _NO_YEAR else day)
    return days


def fault_of(cell: str) -> str | None:
    """Why the cell is no date in any order, if it is none."""
    return None if _readings(cell) else f"{quoted(cell)} is not a date like 2025-03-14."


@lru_cache(4096)
def _readings(cell: str) -> dict[str, date]:
    """Each date that the cell could be, by the order that it assumes ("" if it assumes none)."""
    text = _TIME.sub("", cell[:80].casefold().lstrip("'"))
    if serial := _SERIAL.fullmatch(text):
        return {"": _SERIAL_ZERO + timedelta(int(serial[1]))}
    packed = _PACKED.fullmatch(text)
    parts = packed.groups() if packed else re.findall(r"\d+|[^\W\d]+", _FILLER.sub(" ", text))
    if len(parts) == 2 and not re.fullmatch(r"\d+[.,]\d+", text):
        parts = *parts, ""
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        orders = {"": (first, second, third)}
    elif not first.isdecimal():
        orders = {"": (third, first, second)}
    elif not second.isdecimal():
        orders = {"": (third, second, first)}
    else:
        orders = {_MONTH_FIRST: (third, first, second), _DAY_FIRST: (third, second, first)}
    return {order: day for order, fields in orders.items() if (day := _date(*fields))}


def _date(year: str, month: str, day: str) -> date | None:
    if len(month) >= 3:
        named = (str(n) for n, name in enumerate(_MONTHS, 1) if name.startswith(month))
        month = next(named, "")
    try:
        if not year:
            return date(_NO_YEAR, int(month), int(day))
        full_year = int(year) + (len(year) == 2) * (2000 if int(year) < 70 else 1900)
        return date(full_year, int(month), int(day)) if full_year in _YEARS else None
    except (ValueError, OverflowError):
        return None
