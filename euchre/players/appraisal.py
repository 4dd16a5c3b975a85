"""What a hand is worth in the bidding: a weighted count of things that a player would notice.

A bidding *turn* runs from 0 (first to speak) to 7 (the dealer in the second round).
"""

from collections.abc import Mapping
from functools import cache
from typing import Final

from euchre.cards import Card, Rank, Suit
from euchre.house_rules import HouseRules
from euchre.players.masks import ACES, KINGS, LEFT, NEXT, RIGHT, SIDE_SUITS, TRUMPS, sure_tricks
from euchre.players.weights import ALONE, CALL

_TRUMP_NAMES: Final = {
    RIGHT: "right",
    LEFT: "left",
    LEFT >> 1: "trump ace",
    LEFT >> 2: "trump king",
}
_OTHER_JACKS: Final = 1 << 2 | 1 << 8


def hand_features(hand: int) -> Mapping[str, int]:
    """What counts in a ranked hand of five."""
    trumps, aces = (hand & TRUMPS).bit_count(), (hand & ACES).bit_count()
    suits = [hand & suit for suit in SIDE_SUITS if hand & suit]
    losers = sum(held.bit_count() for held in suits if not held & ACES)
    long = int(trumps >= 3)
    return {
        **{name: int(bool(hand & card)) for card, name in _TRUMP_NAMES.items()},
        "trump queen": int(bool(hand & LEFT >> 3)),
        "both bowers": int(hand >= RIGHT | LEFT),
        **{f"{count} trumps": int(trumps >= count) for count in range(1, 6)},
        "three sure tricks": int(sure_tricks(hand) >= 3),
        "aces": aces,
        "ace of next": int(bool(hand & ACES & NEXT)),
        "aces with 2 trumps": aces * (trumps >= 2),
        "aces with 3 trumps": aces * long,
        "aces with right": aces * (hand >= RIGHT),
        "cards under aces": 5 - trumps - aces - losers,
        "kings": (hand & KINGS).bit_count(),
        "kings with aces": (hand & KINGS & hand >> 1).bit_count(),
        "voids with 2 trumps": (3 - len(suits)) * (trumps == 2),
        "voids with 3 trumps": (3 - len(suits)) * long,
        "no losers": int(losers == 0),
        "one loser": int(losers == 1),
        "cards of next": (hand & NEXT).bit_count(),
        "other jacks": (hand & _OTHER_JACKS).bit_count(),
        "both other jacks": int(hand & _OTHER_JACKS == _OTHER_JACKS),
        # A long hand is a different kind: its honours take tricks whoever names trump.
        "long with right": long * (hand >= RIGHT),
        "long with left": long * bool(hand & LEFT),
        "long with ace": long * bool(hand & LEFT >> 1),
        "long with bowers": long * (hand >= RIGHT | LEFT),
        "long, cards of next": long * (hand & NEXT).bit_count(),
        "long, other jacks": long * (hand & _OTHER_JACKS).bit_count(),
        "left, cards of next": bool(hand & LEFT) * (hand & NEXT).bit_count(),
    }


def table_features(upcard: Card, trump: Suit, rules: HouseRules) -> Mapping[str, int]:
    """What counts apart from the hand."""
    jack, is_next = upcard.rank is Rank.JACK, trump is upcard.suit.next
    return {
        "base": 1,
        "jack up": int(jack),
        "upcard rank": 0 if jack else upcard.rank - Rank.NINE,
        "next": int(is_next),
        "left turned down": int(jack and is_next),
        "no stick": int(not rules.stick_the_dealer),
        "led through loner": int(rules.loner_lead == "left of loner"),
    }


def weigh(features: Mapping[str, int], turn: int) -> tuple[float, float]:
    """Points gained by naming trump over passing, and by going alone over taking partner along."""
    present = [(name, count) for name, count in features.items() if count]
    return (
        sum(CALL[name][turn] * count for name, count in present),
        sum(ALONE[name][turn] * count for name, count in present),
    )


def _alike(held: int, suit: int) -> int:
    """One holding for all those in a side suit that differ only in nines, tens and queens."""
    small = suit & ~(ACES | KINGS | _OTHER_JACKS)
    count = (held & small).bit_count()
    held &= suit & ~small
    for _ in range(count):
        held |= small & -small
        small &= small - 1
    return held


_OTHER: Final = [_alike(held, SIDE_SUITS[0]) for held in range(64)]
_OTHERS: Final = [max(a, b) << 6 | min(a, b) for a in _OTHER for b in _OTHER]
_NEXT: Final = [_alike(held << 12, NEXT) for held in range(32)]


def appraise(hand: int, turn: int) -> tuple[float, float]:
    """`weigh(hand_features(hand), turn)`, remembered for the few thousand kinds of hand."""
    return _appraise(hand & TRUMPS | _NEXT[hand >> 12 & 31] | _OTHERS[hand & 0xFFF], turn)


@cache
def _appraise(hand: int, turn: int) -> tuple[float, float]:
    return weigh(hand_features(hand), turn)
