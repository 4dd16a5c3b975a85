"""Which of a table's readers can do without a move, at each level of load. No I/O."""

from typing import NamedTuple

from bot.core.runtime.load import LoadLevel
from bot.tables.model import Status, Table
from storage.core.posts import Address, Place


class Audience(NamedTuple):
    """Who is shown a change, besides whoever made it and whoever acts next."""

    board: bool = True
    waiting_players: bool = True

    def includes(self, address: Address) -> bool:
        return self.board if address.place is Place.BOARD else self.waiting_players


def audience(before: Table, after: Table, level: LoadLevel) -> Audience:
    if after.stalled and not before.stalled and after.sequence == before.sequence + 1:
        # When a rush ends, hundreds stall at once, and catching all of them up would be another.
        return Audience(waiting_players=False)
    if level < LoadLevel.ONE_PICTURE or not _only_moves(before, after):
        return Audience()
    was, hand = before.game.hand.public, after.game.hand.public
    if after.slow and hand.trick:
        return Audience()  # its followers may choose ahead, and the next move may be hours away
    trick_ended = len(hand.tricks) > len(was.tricks)
    if level >= LoadLevel.WAITING_BY_HAND:
        return Audience(trick_ended and level < LoadLevel.BOARD_BY_HAND, waiting_players=False)
    if before.plays_itself:
        return Audience(board=False, waiting_players=False)
    milestone = trick_ended or hand.contract != was.contract
    return Audience(milestone or level < LoadLevel.BOARD_BY_TRICK, waiting_players=milestone)


def audience_on_loading(table: Table, level: LoadLevel) -> Audience:
    """Whose messages catch up when a table is loaded, if they already show the hand in play.

    After a restart, every table has such messages.
    """
    if table.slow or table.status is not Status.PLAYING or table.game.turn is None:
        return Audience()
    return Audience(level < LoadLevel.BOARD_BY_HAND, level < LoadLevel.WAITING_BY_HAND)


def _only_moves(before: Table, after: Table) -> bool:
    """Whether nothing has happened but bids or cards, within a hand that goes on."""
    moves, changes = after.decision - before.decision, after.sequence - before.sequence
    return (
        len(before.game.hands) == len(after.game.hands)
        and after.game.turn is not None
        and (moves == changes or (moves > changes and before.plays_itself))
        and (before.status, before.sitters) == (after.status, after.sitters)
    )
