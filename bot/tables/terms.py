"""A table's terms: the house rules, and the choices that never change how its log replays."""

from typing import Any

from bot.tables.seating import Person, sit, start
from euchre.game import Game
from euchre.seats import SEAT_NAMES
from storage.model import Table
from storage.preferences import ServerSettings

PRACTICE = ServerSettings(turn_seconds=0)


def new_table(terms: ServerSettings, **facts: Any) -> Table:
    """An empty lobby on these terms. `facts` are any other fields of the table."""
    return Table(
        game=Game(terms.rules),
        turn_seconds=terms.turn_seconds,
        quick_finish=terms.quick_finish,
        **facts,
    )


def terms_of(table: Table) -> ServerSettings:
    """What another table needs, to be opened on the same terms."""
    return ServerSettings(table.rules, table.turn_seconds, quick_finish=table.quick_finish)


def practice_table(
    person: Person, terms: ServerSettings = PRACTICE, level: str = "expert"
) -> Table:
    """A started game of one person, sitting South, against three computers."""
    table = sit(new_table(terms, casual=True), person, SEAT_NAMES.index("South"))
    return start(table, level)
