"""Tables of figures that fit a phone: a line a player, and twenty to a page."""

from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")

ROWS_A_PAGE = 20
_PAD = "\N{NO-BREAK SPACE}"  # Discord trims ordinary spaces


def figure_lines(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """The headings and then each row, as code so that the columns line up.

    Names go after these, where no script's width can bend the columns.
    """
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    padded = (
        (cell.rjust(width, _PAD) for cell, width in zip(line, widths, strict=True))
        for line in lines
    )
    return [f"`{_PAD.join(cells)}`" for cells in padded]


def page_of(rows: Sequence[_T], page: int) -> tuple[list[_T], int, int]:
    """The rows of the nearest page to this one, its number from 0, and how many pages there are."""
    pages = -(-len(rows) // ROWS_A_PAGE)
    page = max(0, min(page, pages - 1))
    return list(rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE]), page, pages
