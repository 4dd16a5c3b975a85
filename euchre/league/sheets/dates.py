"""Dates as people and spreadsheets spell them."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache

from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal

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
_MONTH_FIRST, _DAY_FIRST = "month first", "day first"


def read_dates(first_rows: Mapping[str, int], heading: str) -> dict[str, date]:
    """The date for each spelling in a column, given the row where each first stands.

    `03/04/2025` is settled by the column's other dates or by its heading, and otherwise refused.
    """
    readings = {cell: _readings(cell) for cell in first_rows}
    shown = {order for found in readings.values() if len(found) == 1 for order in found} - {""}
    if hint := re.search(r"\b(d+\W?m+|m+\W?d+)\W?y", heading.casefold()):
        shown.add(_DAY_FIRST if hint[1][0] == "d" else _MONTH_FIRST)
    dates = {}
    for cell, found in readings.items():
        # Only those who put the day first write 03.04.2025.
        orders = shown or ({_DAY_FIRST} if re.search(r"\d\. ?\d+\.", cell) else set())
        meant = {day for order, day in found.items() if order in orders} or set(found.values())
        if len(meant) != 1:
            raise Refusal(f"Row {first_rows[cell]}: {_complaint(cell, sorted(meant))}")
        dates[cell] = meant.pop()
    return dates


def fault_of(cell: str) -> str | None:
    """Why the cell is no date in any order, if it is none."""
    return None if _readings(cell) else _complaint(cell, [])


def _complaint(cell: str, meant: list[date]) -> str:
    if not meant:
        return f"{quoted(cell)} is not a date with a day, month and year, like 2025-03-14."
    return (
        f"the date {quoted(cell)} could be {meant[0]} or {meant[1]}. Write the year first, "
        "or head the column “Date (MM/DD/YYYY)” or “Date (DD/MM/YYYY)”."
    )


@lru_cache(4096)
def _readings(cell: str) -> dict[str, date]:
    """Each date that the cell could be, by the order that it assumes ("" if it assumes none)."""
    text = _TIME.sub("", cell[:80].casefold().lstrip("'"))
    if serial := _SERIAL.fullmatch(text):
        return {"": _SERIAL_ZERO + timedelta(int(serial[1]))}
    packed = _PACKED.fullmatch(text)
    parts = packed.groups() if packed else re.findall(r"\d+|[^\W\d]+", _FILLER.sub(" ", text))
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
        full_year = int(year) + (len(year) == 2) * (2000 if int(year) < 70 else 1900)
        return date(full_year, int(month), int(day)) if full_year in _YEARS else None
    except (ValueError, OverflowError):
        return None
