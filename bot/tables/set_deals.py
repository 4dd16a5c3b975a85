"""Deals that are the same for everyone: a guided game's, and how any such are dealt."""

from zlib import crc32

from bot.tables.dealer import Dealer
from bot.tables.model import Table
from euchre.cards import card_from_code, cards_from_codes
from euchre.dealing import Shuffle
from euchre.hand import Hand
from euchre.seats import SEAT_NAMES

GUIDED_FIRST_DEALER = SEAT_NAMES.index("West")
# The upcard, and the cards of North, East, South (the learner) and West.
# The simple computers bid on these as the lessons need.
_GUIDED_CARDS = (
    # Partner orders up and leads. South must follow suit twice, and can then trump.
    ("9h", "Jh Ah As Kd 9c", "Ks Qd Ac Qc 9d", "Ts Qs Jd Td Qh", "9s Js Jc Kc Tc"),
    # Everyone turns diamonds down, and South has spades to call.
    ("9d", "Kh Qh Ad 9s Jc", "Th Td 9c Kc Qs", "Js As Ks Ac 9h", "Ah Qd Tc Qc Ts"),
    # South bids first, with a loner.
    ("9c", "Qs Ts Kd Qd 9h", "Ad Jd Kh Qh Tc", "Jc Js Ac Kc Ah", "As Ks Td 9d Th"),
)
GUIDED_DEALS = tuple(
    Shuffle.stacked(dealer % 4, [cards_from_codes(hand) for hand in hands], card_from_code(upcard))
    for dealer, (upcard, *hands) in enumerate(_GUIDED_CARDS, GUIDED_FIRST_DEALER)
)


def next_shuffle(table: Table, dealer: Dealer) -> Shuffle:
    deals = table.set_deals
    return deals[len(table.game.hands)] if deals else dealer.shuffle(table.variant)


def position_seed(hand: Hand) -> int:
    """A seed for a computer's move, which is the same for the same play of the same deal at any
    table.
    """
    moves = (str(move.action) for move in hand.moves)
    return crc32(" ".join([hand.shuffle.as_text(), *moves]).encode())
