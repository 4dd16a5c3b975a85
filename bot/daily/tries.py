"""What becomes of a try at the daily deals when its table closes."""

from dataclasses import replace
from functools import partial

from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.daily.deals import net_points
from bot.tables.kinds import Kind
from bot.tables.model import Afterword, Status, Table
from storage.daily import dailies
from storage.db.database import Reader, Transaction


async def record_try(tx: Transaction, table: Table) -> None:
    """Keep the points of a finished try."""
    if table.kind is Kind.DAILY:
        await dailies.finish_try(tx, table.id, map(net_points, table.game.hands))


async def way_on(db: Reader, table: Table) -> Afterword | None:
    """The button that a closed try gains: to its result, or else to the day's deals."""
    if table.kind is not Kind.DAILY:
        return None
    if table.status is Status.FINISHED and (daily := await dailies.of_table(db, table.id)):
        button = Button("How did I do?", button_id("daily-result", daily.id), Style.GOOD)
    else:
        button = Button("Today's deals", button_id("daily"), Style.GOOD)
    return partial(_with_button, button)


def _with_button(button: Button, screen: Screen, *_: object) -> Screen:
    *rows, last = screen.rows
    return replace(screen, rows=(*rows, (button, *last)))
