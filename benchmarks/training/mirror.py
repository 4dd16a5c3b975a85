"""A hand of the Python engine, followed move by move on the C engine of `engine.h`."""

import ctypes
from collections.abc import Iterable
from pathlib import Path

from benchmarks.training.native import Rules, compiled
from euchre.actions import (
    Action,
    Call,
    DefendAlone,
    Discard,
    Give,
    GoAlone,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import ALL_CARDS, Card
from euchre.hand import Hand
from euchre.house_rules import HouseRules

SOURCE = Path(__file__).with_suffix(".c")
PASS, CALL, ALONE, REDEAL, GO_UNDER, MOVES = 33, 34, 44, 45, 46, 47
_SUITS, _RANKS = "schdn", "789TJQKA"
_CARDS = {
    card: 32 if card.code == "B" else 8 * _SUITS.index(card.code[1]) + _RANKS.index(card.code[0])
    for card in ALL_CARDS
}


class Mirror:
    """`c` is the program, for the questions that `mirror.c` answers."""

    def __init__(self, source: Path = SOURCE, *options: str) -> None:
        self.c = c = compiled(source, *options)
        c.legal.restype = c.held.restype = c.encoded.restype = ctypes.c_uint64
        c.redealt.restype = c.game_over.restype = ctypes.c_bool

    def deal(self, hand: Hand, rules: HouseRules) -> None:
        """Start from the cards of a hand that has been dealt."""
        hands, self._upcard, buried = hand.dealt
        cards = [_CARDS[card] for pile in (*hands, [self._upcard], buried) for card in pile]
        same = {name: getattr(rules, name) for name, _ in Rules._fields_ if hasattr(rules, name)}
        theirs = Rules(**same, lead_left_of_loner=rules.loner_lead == "left of loner")
        self.c.deal(ctypes.byref(theirs), hand.public.dealer, bytes(cards))

    def follow(self, action: Action) -> None:
        """Make a legal move. The C engine puts cards under one at a time."""
        self.c.follow(self.number(action))
        for card in action.cards if isinstance(action, GoUnder) else ():
            self.c.follow(_CARDS[card])

    def number(self, action: Action) -> int:
        match action:
            case Play(card) | Discard(card) | Give(card):
                return _CARDS[card]
            case Pass():
                return PASS
            case Order(alone):
                return CALL + 5 * alone + _SUITS.index(self._upcard.suit.letter)
            case Call(suit, alone):
                return CALL + 5 * alone + _SUITS.index(suit.letter)
            case GoAlone() | DefendAlone():
                return ALONE
        return REDEAL if action == Redeal() else GO_UNDER


def set_of(cards: Iterable[Card]) -> int:
    """These cards as the C engine holds them."""
    return sum(1 << _CARDS[card] for card in cards)
