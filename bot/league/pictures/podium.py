"""The podium and table at the close of a night or season, and the table alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.core.drawing import card_art
from bot.core.drawing.picture import Picture, alt_text, fits_alt, in_alt, png_of
from bot.core.drawing.shapes import (
    BRIGHT,
    FELT,
    GOLD,
    GROUND,
    MARGIN,
    MUTED,
    PANEL,
    Align,
    Area,
    Box,
    Drawing,
    Text,
)
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.user_text import short_name

_MOST_ROWS = 12
_LONGEST_NAME = 32

_MEDALS = {1: GOLD, 2: "#cfd8e3", 3: "#e09a5f"}
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
_STEP_HEIGHTS = {1: 164, 2: 122, 3: 88}
_NAMES_ON_A_STEP = 4
_CROWN_HEIGHT = 40

_ROW, _TIGHT_ROW = 58, 44
_RANK_WIDTH = 72
_NARROWEST_NAME = 170


@dataclass(frozen=True, slots=True)
class Placing:
    """A row of the table, with a figure for each column. Those who tie share a rank."""

    rank: int
    name: str
    figures: tuple[str, ...]


def draw_podium(title: str, columns: Sequence[str], rows: Sequence[Placing]) -> Picture:
    """The podium over the top of the table. `columns` heads the figures, most important first."""
    for row in rows:
        if len(row.figures) != len(columns):
            raise Refusal(
                f"The table has {counted(len(columns), 'column')}, "
                f"but {in_alt(row.name)} has {counted(len(row.figures), 'figure')}."
            )
    rows = sorted(rows, key=lambda row: row.rank)
    opening = f"{in_alt(title)}: podium and standings."
    return Picture(
        png_of(lay_out(title, columns, rows)), "podium.png", _alt(opening, columns, rows)
    )


def draw_table(title: str, columns: Sequence[str], rows: Sequence[Placing]) -> Picture:
    """A page of standings, with every row. `rows` are in order of rank, and there is one."""
    names = [row.name for row in rows]
    rows = [replace(row, name=short_name(row.name, _LONGEST_NAME, names)) for row in rows]
    drawing = Drawing()
    drawing.add(Text(drawing.band(80, gap=12), title, 40, align="centre", stand_in="Standings"))
    _table(drawing, columns, rows, len(rows), _TIGHT_ROW)
    drawing.band(MARGIN)
    return Picture(
        png_of(drawing), "standings.png", _alt(f"{in_alt(title)}: standings.", columns, rows)
    )


def lay_out(title: str, columns: Sequence[str], rows: Sequence[Placing]) -> Drawing:
    """The picture's shapes, from rows in order of rank."""
    names = [row.name for row in rows]
    top = [
        replace(row, name=short_name(row.name, _LONGEST_NAME, names)) for row in rows[:_MOST_ROWS]
    ]
    rows = [*top, *rows[_MOST_ROWS:]]
    drawing = Drawing()
    drawing.add(Text(drawing.band(80, gap=12), title, 40, align="centre", stand_in="Standings"))
    _podium(drawing, rows)
    if rows:
        _table(drawing, columns, rows, _MOST_ROWS, _ROW)
    else:
        _note(drawing, "No results")
    drawing.band(MARGIN)
    return drawing


def _note(drawing: Drawing, words: str) -> None:
    drawing.add(Text(drawing.band(40, gap=8), words, 26, MUTED, "centre", stand_in="…"))


def _name(area: Area, index: int, row: Placing, size: int, *, centred: bool = False) -> Text:
    align: Align = "centre" if centred else "left"
    return Text(area, row.name, size, BRIGHT, align, stand_in=f"Player {index + 1}")


def _podium(drawing: Drawing, rows: Sequence[Placing]) -> None:
    """A step for each medal won, shared by all who tie for it."""
    medallists = [(index, row) for index, row in enumerate(rows) if row.rank in _MEDALS]
    steps = {rank: list(tied) for rank, tied in groupby(medallists, lambda pair: pair[1].rank)}
    if not steps:
        return
    tallest = max(
        _STEP_HEIGHTS[rank] + _names_height(len(tied)) + _CROWN_HEIGHT * (rank == 1)
        for rank, tied in steps.items()
    )
    stage = drawing.band(tallest + 40, gap=8)
    drawing.add(Box(stage, FELT, 24))
    width = min(300, (stage.width - 48) / len(steps))
    x, floor = stage.at(0.5, 0)[0] - width * len(steps) / 2, stage.bottom
    for rank in (2, 1, 3):
        if rank in steps:
            height = _STEP_HEIGHTS[rank]
            _step(drawing, Area(x + 4, floor - height, width - 8, height), rank, steps[rank])
            x += width


def _names_height(count: int) -> int:
    return 66 if count == 1 else 40 * min(count, _NAMES_ON_A_STEP)


def _step(drawing: Drawing, step: Area, rank: int, tied: Sequence[tuple[int, Placing]]) -> None:
    drawing.add(
        Box(step, _MEDALS[rank], 14),
        Box(step.part(0, 0.5, 1, 0.5), _MEDALS[rank]),
        Box(step._replace(y=step.bottom - 8, height=8), "#00000026"),
        Text(step, _ORDINALS[rank], 64 - 8 * rank, GROUND, "centre"),
    )
    height = _names_height(len(tied))
    names = Area(step.x, step.y - 6 - height, step.width, height)
    lines = min(len(tied), _NAMES_ON_A_STEP)
    for line, (index, row) in enumerate(tied[:lines]):
        area = names.part(0, line / lines, 1, 1 / lines)
        if line == lines - 1 and len(tied) > lines:
            drawing.add(Text(area, f"and {len(tied) - line:,} more", 26, align="centre"))
        else:
            drawing.add(_name(area, index, row, 32, centred=True))
    if rank == 1:
        crown = Area(names.at(0.5, 0)[0] - 28, names.y - _CROWN_HEIGHT - 4, 56, _CROWN_HEIGHT)
        drawing.add(card_art.crown(crown, GOLD))


def _table(
    drawing: Drawing, columns: Sequence[str], rows: Sequence[Placing], most: int, height: int
) -> None:
    heading = drawing.band(48, gap=12)
    shown, sharing = rows[:most], Counter(row.rank for row in rows)
    widths = _column_widths(columns, shown, heading.width - _RANK_WIDTH - _NARROWEST_NAME - 16)
    _, *cells = _cells(heading, widths)
    for cell, column in zip(cells, columns, strict=False):
        drawing.add(Text(cell, column, 22, MUTED, "right"))
    for index, row in enumerate(shown):
        band = drawing.band(height, gap=4)
        badge = Area(band.x + 8, band.y + (height - 40) / 2, _RANK_WIDTH - 18, 40)
        medal = _MEDALS.get(row.rank)
        drawing.add(Box(band, PANEL, 12))
        if medal:
            drawing.add(Box(badge, medal, 20))
        rank = f"{'=' if sharing[row.rank] > 1 else ''}{row.rank}"
        name, *cells = _cells(band, widths)
        drawing.add(Text(badge, rank, 26, GROUND if medal else MUTED, "centre"))
        drawing.add(_name(name, index, row, 28))
        for cell, figure in zip(cells, row.figures, strict=False):
            drawing.add(Text(cell, figure, 26, BRIGHT if cell is cells[0] else MUTED, "right"))
    if len(rows) > len(shown):
        _note(drawing, f"and {len(rows) - len(shown):,} more")
    if len(columns) > len(widths):
        _note(drawing, f"Not shown: {', '.join(columns[len(widths) :])}")


def _column_widths(columns: Sequence[str], rows: Sequence[Placing], room: float) -> list[int]:
    """Widths for as many columns as can be read on a phone, allowing for the widest font."""
    widths: list[int] = []
    for number, column in enumerate(columns):
        longest = max(len(row.figures[number]) for row in rows)
        width = 18 + min(200, max(16 * longest, 13 * len(column), 32))
        if sum(widths) + width > room:
            break
        widths.append(width)
    return [width + min(16, int(room - sum(widths)) // len(widths)) for width in widths]


def _cells(band: Area, widths: Sequence[int]) -> list[Area]:
    """The name's place in a row, then each figure's."""
    left = band.x + _RANK_WIDTH
    cells = [band._replace(x=left, width=band.right - 16 - sum(widths) - left)]
    for width in widths:
        cells.append(band._replace(x=cells[-1].right + 4, width=width - 4))
    return cells


def _alt(opening: str, columns: Sequence[str], rows: Sequence[Placing]) -> str:
    lines = []
    for row in rows[:_MOST_ROWS]:
        figures = (
            f"{column} {figure}" for column, figure in zip(columns, row.figures, strict=True)
        )
        lines.append(f"{row.rank}. {', '.join((in_alt(row.name), *figures))}.")
    while True:
        left_out = len(rows) - len(lines)
        sentences = [opening, *lines, f"And {left_out:,} more." if left_out else ""]
        if not lines or fits_alt(" ".join(sentences)):
            return alt_text(sentences if rows else [opening, "No results."])
        lines.pop()
