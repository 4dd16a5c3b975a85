"""Saving and loading tables. The log is the truth: a game is loaded by replaying it."""

import asyncio
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.tables.endings import cut_short, played_off
from bot.tables.kinds import POLICIES, Kind
from bot.tables.model import ChosenCard, Presence, Reason, Status, Table
from bot.tables.terms import TERMS, Terms
from euchre.actions import read_action
from euchre.cards import card_from_code
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import RULES_VERSION, HouseRules
from euchre.seats import Seat
from storage.core.stored_rules import NeedsNewerRelease, Unreadable, rules_as_text, rules_from_text
from storage.db.database import Conflict, Reader, SqlRow, Transaction, next_id
from storage.db.rows import from_row, insert_rows, to_row
from storage.tables import seats

# The columns that are written once, those that a lobby settles and the deal fixes, and the rest.
_FIXED = (
    *("id", "kind", "guild_id", "channel_id", "parent_id", "opened_at", "closes_at"),
    *("night_id", "match_id", "stop_at", "play_off", "follows", "in_chat"),
)
_SETTLED = ("series_wins", "computer_seats", "open_seats")  # with the rules and terms
_CHANGING = (
    *("status", "reason", "level", "sequence", "waiting_since", "due_at"),
    *("nudged", "returned", "extended", "typist", "reposts", "notice", "notices"),
    *("motion", "motion_sides", "motion_at", "closed_at", "ahead", "secret_changes"),
    *("claims", "undos"),
)
_NUMBERS = ("series_wins", "motion_sides", "claims")  # tuples, stored as text
_UPDATE = "UPDATE tables SET first_dealer = $3, {} WHERE id = $1 AND sequence = $2".format(
    ", ".join(f"{column} = ${n}" for n, column in enumerate(_CHANGING, 4))
)
_SETTLE = "UPDATE tables SET {} WHERE id = $1".format(
    ", ".join(f"{column} = ${n}" for n, column in enumerate(("rules", *TERMS, *_SETTLED), 2))
)
_REPLAYED_AT_ONCE = 20


class LogEntry(NamedTuple):
    """A deal, which has no seat, or a move. Only a move that a person made has an interaction."""

    decision: int
    seat: Seat | None
    entry: str
    interaction_id: int | None


@dataclass(frozen=True, slots=True)
class TableRows:
    """A stored table that has not been replayed. Its id and sequence identify it."""

    id: int
    sequence: int
    table: dict[str, Any] = field(compare=False, repr=False)
    sitters: list[dict[str, Any]] = field(compare=False, repr=False)
    log: list[LogEntry] = field(compare=False, repr=False)
    more: dict[str, Any] = field(compare=False, repr=False)  # fields of the `Table`, ready made


class Damaged(Unreadable):
    """A stored game whose log will not replay."""

    def __init__(self, table_id: int) -> None:
        super().__init__(
            f"Game {table_id} is damaged and has been set aside. You are free to start another."
        )


async def insert(tx: Transaction, table: Table) -> Table:
    """Store a new table and return it numbered. `Conflict` if its channel or a sitter is taken."""
    table = replace(table, id=await next_id(tx, "tables"))
    row = _columns(table, (*_FIXED, *_CHANGING)) | _settled(table)
    row |= {
        "rules_version": RULES_VERSION,
        "first_dealer": table.game.first_dealer,
        "set_deals": "\n".join(deal.as_text() for deal in table.set_deals),
    }
    await insert_rows(tx, "tables", row)
    await seats.write(tx, table)
    await seats.write_waiting(tx, table)
    await _append(tx, Table(), table)
    return table


async def update(tx: Transaction, before: Table, after: Table) -> None:
    """Compare and swap: `Conflict` unless the stored table is still `before`."""
    changing = _columns(after, _CHANGING).values()
    if not await tx.execute(_UPDATE, after.id, before.sequence, after.game.first_dealer, *changing):
        raise Conflict(f"table {after.id} has moved on")
    if before.status is Status.LOBBY:
        await tx.execute(_SETTLE, after.id, *_settled(after).values())
    if (before.held, before.queue) != (after.held, after.queue):
        await tx.execute("DELETE FROM waiting WHERE table_id = $1", after.id)
        await seats.write_waiting(tx, after)
    if (before.sitters, before.live, before.can_wait) != (
        after.sitters,
        after.live,
        after.can_wait,
    ):
        await tx.execute("DELETE FROM seats WHERE table_id = $1", after.id)
        await seats.write(tx, after)
    if after.undos != before.undos:
        sql = "DELETE FROM log WHERE table_id = $1 AND decision > $2"
        await tx.execute(sql, after.id, after.decision)
    await _append(tx, before, after)


def _settled(table: Table) -> dict[str, object]:
    return {"rules": rules_as_text(table.rules), **to_row(table.terms), **_columns(table, _SETTLED)}


def _columns(table: Table, names: Iterable[str]) -> dict[str, object]:
    row = to_row(table, **{name: " ".join(map(str, getattr(table, name))) for name in _NUMBERS})
    row["ahead"] = "\n".join(f"{seat} {card.code} {by}" for seat, card, by in table.ahead)
    return {name: row[name] for name in names}


def _chosen_card(line: str) -> ChosenCard:
    seat, code, interaction_id = line.split()
    return ChosenCard(int(seat), card_from_code(code), int(interaction_id))


def _interaction_behind(before: Table, after: Table) -> int | None:
    """The interaction by which a person made this move, or chose it ahead."""
    if after.last_interaction_id != before.last_interaction_id:
        return after.last_interaction_id
    choice = before.chosen(before.game.turn)
    return choice.interaction_id if choice else None


async def _append(tx: Transaction, before: Table, after: Table) -> None:
    interaction_id = _interaction_behind(before, after)
    entries = enumerate(_new_entries(before.game, after.game), before.decision + 1)
    rows = [
        (after.id, decision, after.sequence, seat, entry, interaction_id)
        for decision, (seat, entry) in entries
    ]
    if rows:
        await tx.execute_many(
            "INSERT INTO log (table_id, decision, sequence, seat, entry, interaction_id)"
            " VALUES ($1, $2, $3, $4, $5, $6)",
            rows,
        )


def _new_entries(before: Game, after: Game) -> Iterator[tuple[Seat | None, str]]:
    for index in range(max(len(before.hands) - 1, 0), len(after.hands)):
        hand, known = after.hands[index], 0
        if index < len(before.hands):
            known = len(before.hand.moves)
        else:
            yield None, f"deal {hand.shuffle.as_text()}"
        yield from ((seat, str(action)) for seat, action in hand.moves[known:])


async def load(db: Reader, table_id: int, known: Table | None = None) -> Table | None:
    """Load a table, or None if there is none. Raises `Unreadable` if it cannot be loaded.

    Given an earlier copy, replays only what has happened since.
    """
    game = known.game if known and known.game.hands else None
    if (rows := await read(db, table_id, known.decision if known else 0)) is None:
        return None
    if known and known.undos != rows.table["undos"]:  # the copy has moves that were taken back
        return await load(db, table_id)
    with _replaying(table_id):
        game = game or _undealt(rows.table)
        for start in range(0, len(rows.log), _REPLAYED_AT_ONCE):
            await asyncio.sleep(0)  # a whole game at once would hold up everyone else
            game = _after(game, rows.log[start : start + _REPLAYED_AT_ONCE], rows.table)
        return _table(rows, game, known.last_interaction_id if known else 0)


async def read(db: Reader, table_id: int, after: int = 0) -> TableRows | None:
    """The quick half of `load`. `after` is a decision up to which the log is left out."""
    while rows := await db.fetch("SELECT * FROM tables WHERE id = $1", table_id):
        _check_known(row := dict(rows[0]))
        sitters = await db.fetch("SELECT * FROM seats WHERE table_id = $1 ORDER BY seat", table_id)
        held, queue = await seats.waiting(db, table_id)
        log = await db.fetch(
            "SELECT decision, seat, entry, interaction_id FROM log"
            " WHERE table_id = $1 AND decision > $2 ORDER BY decision",
            table_id,
            after,
        )
        more: dict[str, Any] = {"held": held, "queue": queue}
        # These reads belong together only if nothing was committed between them.
        if await sequence_of(db, table_id) == (sequence := row["sequence"]):
            entries = [LogEntry(*entry) for entry in log]
            return TableRows(table_id, sequence, row, list(map(dict, sitters)), entries, more)
    return None


def replay(rows: TableRows) -> Table:
    """The slow half of `load`, which a worker can do."""
    with _replaying(rows.id):
        return _table(rows, _after(_undealt(rows.table), rows.log, rows.table), 0)


@contextmanager
def _replaying(table_id: int) -> Iterator[None]:
    try:
        yield
    except Exception:
        # Without its cause, which might name a hidden card.
        raise Damaged(table_id) from None


def _check_known(row: SqlRow) -> None:
    """Refuse a game that a newer release stored, which must not be taken for a damaged one."""
    if row["status"] == Status.SET_ASIDE:
        return
    if row["rules_version"] > RULES_VERSION or row["kind"] not in POLICIES:
        raise NeedsNewerRelease(f"Game {row['id']}")
    with suppress(ValueError, TypeError):  # damage, which replaying will find
        rules_from_text(row["rules"], f"Game {row['id']}")


def _undealt(row: SqlRow) -> Game:
    return Game(HouseRules(**json.loads(row["rules"])), row["first_dealer"])


def _after(game: Game, log: Sequence[LogEntry], row: SqlRow) -> Game:
    for expected, (decision, seat, entry, _) in enumerate(log, Table(game=game).decision + 1):
        if decision != expected:
            raise ValueError("the log has a gap")
        if seat is None:
            game = game.deal(Shuffle.from_text(entry.removeprefix("deal ")))
        else:
            game = game.after(seat, read_action(entry))
            game = played_off(game) if row["play_off"] else game
    return game


def _table(rows: TableRows, game: Game, earlier_interaction_id: int) -> Table:
    row, sitters = rows.table, rows.sitters
    status = Status(row["status"])
    if status is Status.SET_ASIDE or row["rules_version"] != RULES_VERSION:
        raise ValueError("not a game that this release plays")
    if not {row["first_dealer"], *(sitter["seat"] for sitter in sitters)} <= set(
        game.variant.seats
    ):
        raise ValueError("there is no such seat")
    if row["reason"] == Reason.STOPPED:
        game = cut_short(game)
    unplayed = status in (Status.PLAYING, Status.PAUSED) and not game.hands
    if unplayed or game.over != (status is Status.FINISHED):
        raise ValueError("the log does not fit the status")
    return from_row(
        Table,
        row,
        terms=from_row(Terms, row),
        set_deals=tuple(map(Shuffle.from_text, row["set_deals"].splitlines())),
        ahead=tuple(map(_chosen_card, row["ahead"].splitlines())),
        afterwords={},
        **{name: tuple(map(int, row[name].split())) for name in _NUMBERS},
        game=game,
        sitters=tuple(map(seats.sitter, sitters)),
        last_interaction_id=max(
            [earlier_interaction_id, *(e.interaction_id or 0 for e in rows.log)]
        ),
        **rows.more,
    )


async def set_aside(tx: Transaction, table_id: int, now: float) -> bool:
    """Free a damaged live table's channel and players, keeping its log. False if it was closed."""
    # The sequence rises so that no cached copy plays on, and so that the sweep tells the players.
    closed = await tx.execute(
        "UPDATE tables SET status = $2, closed_at = $3, due_at = NULL, sequence = sequence + 1"
        " WHERE id = $1 AND closed_at IS NULL",
        table_id,
        Status.SET_ASIDE,
        now,
    )
    await tx.execute("UPDATE seats SET live = 0 WHERE table_id = $1", table_id)
    return closed > 0


async def hold_clock(tx: Transaction, table_id: int, now: float) -> None:
    """Start the wait of a game that cannot be loaded again, so that nobody is timed out for it."""
    await tx.execute("UPDATE tables SET waiting_since = $2 WHERE id = $1", table_id, now)


async def left_stranded(db: Reader, table_id: int) -> tuple[int | None, tuple[int, ...]]:
    """The channel and players of a game that was set aside in play, until they are told."""
    rows = await db.fetch(
        "SELECT channel_id, user_id FROM tables LEFT JOIN seats"
        " ON table_id = id AND presence IN ($3, $4)"
        " WHERE id = $1 AND status = $2 AND delivered < sequence ORDER BY seat",
        table_id,
        Status.SET_ASIDE,
        Presence.HERE,
        Presence.AWAY,
    )
    return rows[0][0] if rows else None, tuple(user_id for _, user_id in rows if user_id)


async def sequence_of(db: Reader, table_id: int) -> int | None:
    return await _first(db, "SELECT sequence FROM tables WHERE id = $1", table_id)


async def channel_of(db: Reader, table_id: int) -> int | None:
    sql = "SELECT channel_id FROM tables WHERE id = $1 AND channel_id IS NOT NULL"
    return await _first(db, sql, table_id)


async def live_in_channel(db: Reader, channel_id: int) -> int | None:
    return await _first(
        db, "SELECT id FROM tables WHERE channel_id = $1 AND closed_at IS NULL", channel_id
    )


async def live_in_threads(db: Reader, channel_id: int) -> list[int]:
    """The tables for which the bot made threads in this channel, newest first."""
    sql = "SELECT id FROM tables WHERE parent_id = $1 AND closed_at IS NULL ORDER BY id DESC"
    return [table_id for (table_id,) in await db.fetch(sql, channel_id)]


async def between_games(db: Reader, channel_id: int, since: float) -> int | None:
    """A game of a series that finished in this channel since then, and has had no rematch."""
    rows = await db.fetch(
        "SELECT id FROM tables AS game WHERE channel_id = $1 AND best_of > 1 AND closed_at > $2"
        " AND NOT EXISTS (SELECT 1 FROM tables WHERE follows = game.id) ORDER BY id DESC",
        *(channel_id, since),
    )
    return int(rows[0][0]) if rows else None


async def rematches_of(db: Reader, table_id: int) -> list[bool]:
    """For each rematch that has been opened, whether cards were dealt."""
    rows = await db.fetch(
        "SELECT EXISTS (SELECT 1 FROM log WHERE table_id = id) FROM tables WHERE follows = $1",
        table_id,
    )
    return [bool(dealt) for (dealt,) in rows]


async def latest_for_person(db: Reader, user_id: int) -> int | None:
    """The newest table at which this person sat and cards were dealt."""
    return await _first(
        db,
        "SELECT table_id FROM seats WHERE user_id = $1"
        " AND EXISTS (SELECT 1 FROM log WHERE log.table_id = seats.table_id)"
        " ORDER BY live DESC, table_id DESC LIMIT 1",
        user_id,
    )


async def last_practice_level(db: Reader, user_id: int) -> str | None:
    """The level of the computers in this person's latest practice game."""
    rows = await db.fetch(
        "SELECT level FROM seats JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND kind = $2 ORDER BY id DESC LIMIT 1",
        user_id,
        Kind.PRACTICE,
    )
    return str(rows[0][0]) if rows else None


async def decisions_of_people(db: Reader, table_id: int) -> set[int]:
    """The decisions that a person made, and not a computer, a stand-in or quick finish."""
    sql = "SELECT decision FROM log WHERE table_id = $1 AND interaction_id IS NOT NULL"
    return {decision for (decision,) in await db.fetch(sql, table_id)}


async def live_in_server(db: Reader, guild_id: int) -> list[int]:
    sql = "SELECT id FROM tables WHERE guild_id = $1 AND closed_at IS NULL"
    return [table_id for (table_id,) in await db.fetch(sql, guild_id)]


async def finished(db: Reader) -> list[int]:
    sql = "SELECT id FROM tables WHERE status = $1 ORDER BY id"
    return [table_id for (table_id,) in await db.fetch(sql, Status.FINISHED)]


async def _first(db: Reader, sql: str, key: int) -> int | None:
    rows = await db.fetch(sql, key)
    return int(rows[0][0]) if rows else None
