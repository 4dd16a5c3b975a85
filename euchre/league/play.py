"""How a player bid and what they were dealt, counted over hands."""

from collections.abc import Iterable
from itertools import zip_longest
from math import sqrt
from typing import NamedTuple

from euchre.cards import PACK, left_bower, right_bower
from euchre.game import Game
from euchre.hand import Hand
from euchre.scoring import Outcome
from euchre.seats import Seat

# Bowers are counted for the upcard's suit, which nobody chooses: whoever names trump picks the suit
# of their own jacks. One upcard in six is itself a bower, leaving one to deal rather than two.
_BOWERS_A_HAND = (1 / 6 * 1 + 5 / 6 * 2) * 5 / 23
_BOTH_BOWERS = 5 / 6 * (5 * 4) / (23 * 22)
_VARIANCE = _BOWERS_A_HAND + 2 * _BOTH_BOWERS - _BOWERS_A_HAND**2


class HandCounts(NamedTuple):
    """Counts that add up across hands and games. Stored in this order: append, never insert."""

    hands: int = 0
    calls: int = 0
    made: int = 0
    marches: int = 0
    loners: int = 0
    loners_made: int = 0  # all five tricks, alone
    bowers: int = 0
    other_packs: int = (
        0  # hands that were not dealt from the 24 cards, whose bowers are not counted
    )

    @property
    def euchred(self) -> int:
        return self.calls - self.made

    @property
    def bower_hands(self) -> int:
        """The hands whose bowers are counted."""
        return self.hands - self.other_packs

    @property
    def bowers_expected(self) -> float:
        return self.bower_hands * _BOWERS_A_HAND

    @property
    def bowers_usual(self) -> range:
        """Where a fair deal leaves the count about 19 times in 20."""
        spread = 2 * sqrt(self.bower_hands * _VARIANCE)
        low, high = self.bowers_expected - spread, self.bowers_expected + spread
        return range(max(0, round(low)), round(high) + 1)


def total(plays: Iterable[Iterable[int]]) -> HandCounts:
    """The sum of several `HandCounts`. Those stored before a count was added lack it."""
    return HandCounts(*map(sum, zip_longest(*plays, fillvalue=0)))


def play_of(game: Game, seat: Seat) -> HandCounts:
    """One seat's counts for a finished game."""
    return total(_play_of_hand(hand, seat) for hand in game.hands)


def _play_of_hand(hand: Hand, seat: Seat) -> HandCounts:
    upcard, contract, result = hand.public.upcard, hand.public.contract, hand.public.result
    if upcard is None or result is None:
        return HandCounts()
    if len(hand.public.variant.cards) == len(PACK):
        bowers = {right_bower(upcard.suit), left_bower(upcard.suit)} & {*hand.dealt.hands[seat]}
        dealt = HandCounts(hands=1, bowers=len(bowers))
    else:
        dealt = HandCounts(hands=1, other_packs=1)
    if contract is None or contract.maker != seat:
        return dealt
    marched = result.outcome is Outcome.MARCH
    return dealt._replace(
        calls=1,
        made=int(contract.makers_side in result.sides),
        marches=int(marched),
        loners=int(contract.alone),
        loners_made=int(contract.alone and marched),
    )
