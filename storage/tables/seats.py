"""Who sits at a table or waits on it, and where else a person is sitting."""

from typing import NamedTuple

from bot.core.model import Person
from bot.tables.model import HeldSeat, Presence, Sitter, TableFacts
from storage.db.database import Reader, SqlRow, Transaction
from storage.db.rows import from_row, insert_rows, to_row


class LiveSeat(NamedTuple):
    table_id: int
    can_wait: bool
    dealt: bool


async def write(tx: Transaction, table: TableFacts) -> None:
    rows = (
        to_row(s, table_id=table.id, live=table.live and s.seated, can_wait=table.can_wait)
        for s in table.sitters
    )
    await insert_rows(tx, "seats", *rows)


def sitter(row: SqlRow) -> Sitter:
    return from_row(Sitter, row)


async def write_waiting(tx: Transaction, table: TableFacts) -> None:
    people = [*table.held, *((person, None, None) for person in table.queue)]
    if people:
        await tx.execute_many(
            "INSERT INTO waiting (table_id, position, user_id, name, seat, notice)"
            " VALUES ($1, $2, $3, $4, $5, $6)",
            [(table.id, n, *person, *rest) for n, (person, *rest) in enumerate(people)],
        )


async def waiting(db: Reader, table_id: int) -> tuple[tuple[HeldSeat, ...], tuple[Person, ...]]:
    """A table's held seats, and its queue."""
    rows = await db.fetch(
        "SELECT user_id, name, seat, notice FROM waiting WHERE table_id = $1 ORDER BY position",
        table_id,
    )
    people = [HeldSeat(Person(user_id, name), *rest) for user_id, name, *rest in rows]
    return (
        tuple(each for each in people if each.seat is not None),
        tuple(each.person for each in people if each.seat is None),
    )


async def of_person(db: Reader, user_id: int) -> list[LiveSeat]:
    """This person's seats at live tables: the quick one first, and then the newest."""
    rows = await db.fetch(
        "SELECT table_id, can_wait, status FROM seats JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND live = 1 ORDER BY can_wait, table_id DESC",
        user_id,
    )
    return [LiveSeat(table_id, bool(waits), status != "lobby") for table_id, waits, status in rows]


async def held_for(db: Reader, user_id: int) -> list[int]:
    """The lobbies that hold a seat for this person."""
    rows = await db.fetch(
        "SELECT id FROM waiting JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND seat IS NOT NULL AND closed_at IS NULL",
        user_id,
    )
    return [table_id for (table_id,) in rows]


async def last_closed_at(db: Reader, user_id: int) -> float:
    """When the latest game closed in which this person held cards to the end. 0 if none has."""
    [(closed_at,)] = await db.fetch(
        "SELECT MAX(closed_at) FROM seats JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND presence IN ($2, $3) AND (began = 1 OR since > 0)",
        *(user_id, Presence.HERE, Presence.AWAY),
    )
    return float(closed_at or 0)


async def at_live_tables(db: Reader, user_id: int) -> dict[int, int | None]:
    """The channel of each live table where this person sits or once sat, by the table's id."""
    rows = await db.fetch(
        "SELECT id, channel_id FROM seats JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND closed_at IS NULL",
        user_id,
    )
    return dict(map(tuple, rows))


async def last_move(db: Reader, table_id: int, user_id: int) -> int | None:
    """The interaction id of this person's latest move, leaving out their substitutes' moves."""
    [(interaction_id,)] = await db.fetch(
        "SELECT MAX(interaction_id) FROM log JOIN seats mine USING (table_id, seat)"
        " WHERE table_id = $1 AND user_id = $2 AND decision > since AND NOT EXISTS"
        " (SELECT 1 FROM seats later WHERE later.table_id = $1 AND later.seat = mine.seat"
        " AND later.since > mine.since AND later.since < decision)",
        *(table_id, user_id),
    )
    return int(interaction_id) if interaction_id else None


async def in_quick_game(db: Reader, user_id: int) -> bool:
    return any(seat.dealt and not seat.can_wait for seat in await of_person(db, user_id))


async def last_closed(db: Reader, user_id: int, since: float) -> int | None:
    """The person's game that closed last, if that was after `since`."""
    rows = await db.fetch(
        "SELECT id FROM seats JOIN tables ON id = table_id WHERE user_id = $1 AND closed_at > $2"
        " ORDER BY closed_at DESC LIMIT 1",
        user_id,
        since,
    )
    return rows[0][0] if rows else None


async def forget_waiting(tx: Transaction, closed_before: float) -> None:
    await tx.execute(
        "DELETE FROM waiting WHERE EXISTS"
        " (SELECT 1 FROM tables WHERE id = table_id AND closed_at < $1)",
        closed_before,
    )
