"""What makes the daily deals the same for everyone: seat, rules, cards and computers' answers."""

from zlib import crc32

from bot.tables.dealer import Dealer
from euchre.dealing import Shuffle
from euchre.hand import Hand
from euchre.house_rules import STANDARD
from euchre.seats import SEAT_NAMES, side_of
from storage.model import Table

# With a fixed number of hands the computers play for points, so the score so far changes nothing.
DAILY_RULES = STANDARD.changed({"hands": 4})
DAILY_SEAT = SEAT_NAMES.index("South")
FIRST_DEALER = SEAT_NAMES.index("East")  # so that the player speaks first


def next_shuffle(table: Table, dealer: Dealer) -> Shuffle:
    return table.set_deals[len(table.game.hands)] if table.set_deals else dealer.shuffle()


def position_seed(hand: Hand) -> int:
    """The same for the same play of the same deal, at any table."""
    moves = (str(move.action) for move in hand.moves)
    return crc32(" ".join([hand.shuffle.as_text(), *moves]).encode())


def net_points(hand: Hand) -> int:
    """What a finished deal gave the player's side, or took from it."""
    assert hand.public.result
    score, us = hand.public.result.added_to((0, 0)), side_of(DAILY_SEAT)
    return score[us] - score[1 - us]
