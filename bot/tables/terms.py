"""A table's terms: the house rules, and the choices that never change how its log replays."""

from typing import Any

from bot.tables.model import Table
from euchre.game import Game
from storage.core.preferences import ServerSettings

SERIES_LENGTHS = (1, 3, 5, 7)


def new_table(terms: ServerSettings, **facts: Any) -> Table:
    """An empty lobby on these terms. `facts` are any other fields of the table."""
    return Table(
        game=Game(terms.rules),
        turn_seconds=terms.turn_seconds,
        quick_finish=terms.quick_finish,
        best_of=terms.best_of,
        **facts,
    )


def terms_of(table: Table) -> ServerSettings:
    """What another table needs, to be opened on the same terms."""
    return ServerSettings(
        table.rules, table.turn_seconds, quick_finish=table.quick_finish, best_of=table.best_of
    )
