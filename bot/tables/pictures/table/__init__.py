"""The picture of a table in play, pasted together from cached sprites.

Importing this package does not load Pillow: the first call of `draw_table` or `prepare` does.
"""

from dataclasses import dataclass
from zlib import adler32

from bot.core.drawing.picture import Picture
from bot.tables.pictures.table.alt import describe
from bot.tables.pictures.table.layout import common_sprites, lay_out
from bot.tables.pictures.table.scene import TableScene

__all__ = ["TablePicture", "TableScene", "draw_table", "prepare"]


@dataclass(frozen=True, slots=True)
class TablePicture:
    """A table's picture, not drawn until it is sent."""

    scene: TableScene

    def drawn(self) -> Picture:
        return draw_table(self.scene)


def draw_table(scene: TableScene) -> Picture:
    """The table as a palette PNG of constant size, in a file named after its content."""
    from bot.tables.pictures.table import pasting

    png = pasting.paste(lay_out(scene))
    return Picture(png, f"table-{adler32(png):08x}.png", describe(scene))


def prepare() -> None:
    """Load Pillow and paint the sprites that tables share. It may run in a thread."""
    from bot.tables.pictures.table import pasting

    for sprite in common_sprites():
        pasting.packed(sprite)
