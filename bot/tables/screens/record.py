"""A finished game as files in Euchre Game Notation."""

from datetime import UTC, datetime

from bot.tables.model import Status, Table
from bot.tables.screens.seat_names import seat_names
from euchre.records.egn_writer import write_records
from euchre.refusal import Refusal


def record_files(table: Table) -> tuple[tuple[str, bytes], ...]:
    """A game's record: one file, unless the game has more deals than the format allows in one."""
    if table.status is not Status.FINISHED:
        raise Refusal("Only a finished game has a record.")
    game = table.game
    records = write_records(
        game if game.turn is None else game.as_of(len(game.hands) - 2),  # stopped in mid-hand
        seat_names(table),
        title=f"Game {table.id}",
        date=datetime.fromtimestamp(table.opened_at, UTC),
    )
    if len(records) == 1:
        return ((f"game-{table.id}.egn", records[0].encode()),)
    return tuple(
        (f"game-{table.id}-part-{part}.egn", record.encode())
        for part, record in enumerate(records, 1)
    )
