"""The audit of every game that the bot dealt: its moves, its result and its boards."""

from collections import Counter
from typing import NamedTuple

from bot.daily.deals import DAILY_SEAT
from euchre.scoring import TRICKS
from storage.db.connect import connected
from storage.tables import tables as stored
from tests.loopback.party import REMATCH


class Entry(NamedTuple):
    seat: int | None
    text: str
    interaction_id: int | None


async def automatic_moves(database):
    """The table and decision of each move that a computer, or quick finish, was right to make."""
    automatic = set()
    async with connected(f"sqlite:///{database}") as db:
        for (table_id,) in await db.fetch("SELECT id FROM tables"):
            table, decision = await stored.load(db, table_id), 0
            for hand in table.game.hands:
                decision += 1 + len(hand.moves)
                tricks = hand.public.tricks[table.settled_after(hand.public) or TRICKS :]
                cards = sum(map(len, tricks))
                automatic |= {(str(table_id), each) for each in range(decision - cards, decision)}
        by_computers = await db.fetch(
            "SELECT table_id, decision FROM log JOIN daily_tries USING (table_id) WHERE seat != $1",
            DAILY_SEAT,
        )
    return automatic | {(str(table_id), decision - 1) for table_id, decision in by_computers}


def audit_games(db, parties, moves, automatic):
    """Returns how much was played, and the cases of each thing that must not happen."""
    rows = db.execute("SELECT table_id, decision, seat, entry, interaction_id FROM log")
    # A button carries the number of entries before its move, and the log counts from 1.
    log = {(str(table), decision - 1): Entry(*rest) for table, decision, *rest in rows}
    dealt = db.execute("SELECT id FROM league_results WHERE plays IS NOT NULL")
    results = Counter(str(game) for (game,) in dealt)
    meant = {each.id: (move.table, move.decision) for move in moves for each in move.attempts}
    deals = Counter(table for (table, _), entry in log.items() if entry.seat is None)
    games = Counter(table for party in parties for table in party.endings)
    played = {
        "Moves": len(moves),
        "Moves tried more than once": sum(len(move.attempts) > 1 for move in moves),
        "Moves stored but never confirmed": sum(
            not move.confirmation and _stored(move, log) for move in moves
        ),
        "Games finished": len(games),
    }
    faults = {
        "Confirmed moves lost": [m for m in moves if m.confirmation and not _stored(m, log)],
        "Moves applied twice": [
            key
            for key, entry in log.items()
            if entry.interaction_id and meant.get(entry.interaction_id) != key
        ],
        "Moves made for a person who was timed out": [
            key
            for key, entry in log.items()
            if entry.seat is not None and not entry.interaction_id and key not in automatic
        ],
        "Results counted twice, or never": list((results - games) + (games - results)),
        "Channel messages posted twice, or never": [
            each for party in parties for each in _misposts(party, deals)
        ],
    }
    return played, faults


def _stored(move, log):
    entry = log.get((move.table, move.decision))
    attempts = [attempt.id for attempt in move.attempts]
    return bool(entry) and entry.text == move.action and entry.interaction_id in attempts


def _misposts(party, deals):
    if party.channel.without_bot:  # where a post has no nonce, and a board may be reused
        return
    endings = Counter(each for m in party.channel.history() for each in m.buttons(REMATCH))
    yield from (f"{count} messages with {button}" for button, count in endings.items() if count > 1)
    for table in party.endings:
        boards = {update.message for update in party.boards[table]}
        if len(boards) != deals[table]:
            yield f"table {table}: {len(boards)} boards for {deals[table]} hands"
