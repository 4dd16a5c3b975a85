"""A table is told in pages, a message each: the lobby, each hand from 0, and the close."""

from dataclasses import replace

from euchre.seats import SEATS
from storage.model import Presence, Status, Table

LOBBY = -1


def last_hand_page(table: Table) -> int:
    return len(table.game.hands) - 1


def last_board_page(table: Table) -> int:
    return last_hand_page(table) + (bool(table.game.hands) and not table.live)


def as_of(table: Table, page: int) -> Table:
    """The table as an earlier hand left it, with no word of what has happened since."""
    if page >= last_hand_page(table):
        return table
    game = table.game.as_of(page)
    table = replace(table, game=game, status=Status.PLAYING, reason=None, motion=None)
    sitters = (table.sitter_at(seat, table.decision) for seat in SEATS)
    return replace(table, sitters=tuple(replace(s, presence=Presence.HERE) for s in sitters if s))
