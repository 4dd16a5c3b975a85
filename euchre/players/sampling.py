"""Deals that fit what one seat knows, the likelier ones drawn more often.

The hidden hands are dealt one at a time to many deals at once. After each hand the deals are
redrawn by how well it explains its holder's bids and cards (a particle filter).
"""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from math import comb
from random import Random
from typing import Final, NamedTuple, TypeAlias

from euchre.cards import PACK, Rank
from euchre.players.masks import ALL, BIT, bits, plain
from euchre.players.position import history
from euchre.refusal import Refusal
from euchre.seats import SEATS, Seat
from euchre.views import Phase, SeatView

BURIED: Final = 4
# Plain masks: what each seat holds now, then the cards under the upcard.
ImaginedDeal: TypeAlias = tuple[int, ...]
# How well a seat's moves are explained by the plain cards that it holds, and its discard or 0.
Likelihood = Callable[[Seat, int, int], float]

_PARTICLES: Final = 128
_ATTEMPTS: Final = 200
_LOW: Final = plain(card for card in PACK if card.rank <= Rank.TEN)


class _Pile(NamedTuple):
    place: int  # a seat, or BURIED
    known: int  # cards that are surely in it
    missing: int  # how many more it holds
    allowed: int
    discarded: bool  # whether an unseen card was put away from it


class Sampler:
    """Draws deals for one decision."""

    def __init__(self, view: SeatView, likelihood: Likelihood) -> None:
        hand = view.hand
        assert hand.upcard
        played = [card for trick in (*hand.tricks, hand.trick) for _, card in trick]
        self._unseen = ALL & ~plain({*view.cards, *view.put_away, *played, hand.upcard})
        self._likelihood = likelihood
        self._start = [0] * 5
        self._start[view.seat] = plain(view.cards)
        self._piles = [_hand_pile(view, seat) for seat in SEATS if seat != view.seat]
        if hand.went_under not in (None, view.seat):
            self._piles.append(_Pile(BURIED, 0, 3, _LOW, False))
        maker = hand.contract.maker if hand.contract else None
        # Most is known about the maker, and the first hand dealt is the best explored.
        self._piles.sort(
            key=lambda pile: (
                pile.place != BURIED,
                pile.place != maker,
                (pile.allowed & self._unseen).bit_count(),
            )
        )

    def draw(self, count: int, rng: Random) -> Counter[ImaginedDeal]:
        """`count` deals, with how often each was drawn."""
        for _ in range(_ATTEMPTS):
            particles = [(self._unseen, self._start)] * _PARTICLES
            for pile in self._piles:
                keep = count if pile is self._piles[-1] else _PARTICLES
                particles = self._deal(pile, particles, keep, rng)
            if particles:
                return Counter((*deal[:BURIED], deal[BURIED] or rest) for rest, deal in particles)
        raise Refusal("No deal of the unseen cards fits the bids and cards played so far.")

    def _deal(
        self, pile: _Pile, particles: list[tuple[int, list[int]]], keep: int, rng: Random
    ) -> list[tuple[int, list[int]]]:
        place, known, missing, allowed, discarded = pile
        random, likelihood = rng.random, self._likelihood
        dealt, weights = [], []
        for rest, deal in particles:
            choices = bits(rest & allowed)
            size = len(choices)
            if size < missing:
                continue
            cards = 0
            for remaining in range(size, size - missing, -1):
                cards |= choices.pop(int(random() * remaining))
            rest ^= cards
            discard = bits(rest)[int(random() * rest.bit_count())] if discarded else 0
            # The more hands there were to choose from, the more deals this one stands for.
            weight = float(comb(size, missing))
            if place != BURIED:
                weight *= likelihood(place, cards | known, discard)
            if weight:
                deal = deal.copy()
                deal[place] = cards | known
                dealt.append((rest ^ discard, deal))
                weights.append(weight)
        return [dealt[i] for i in _redraw(weights, keep, rng)]


def _hand_pile(view: SeatView, seat: Seat) -> _Pile:
    hand = view.hand
    assert hand.upcard
    played = [card for trick in (*hand.tricks, hand.trick) for by, card in trick if by == seat]
    allowed, missing = ALL, 5 - len(played)
    if hand.trump and not hand.sits_out(seat):
        possible = history(hand)[1].possible[seat]
        allowed = plain(card for card, bit in BIT[hand.trump].items() if bit & possible)
    if seat != hand.dealer or not hand.picked_up:
        return _Pile(seat, 0, missing, allowed, False)
    assert hand.phase is not Phase.DISCARD
    upcard = plain([hand.upcard])
    if hand.upcard in played:
        return _Pile(seat, 0, missing, allowed, True)
    # The dealer is taken to have kept the upcard, until the play shows otherwise.
    if missing and upcard & allowed:
        return _Pile(seat, upcard, missing - 1, allowed, True)
    return _Pile(seat, 0, missing, allowed, False)


def _redraw(weights: list[float], count: int, rng: Random) -> list[int]:
    """`count` indices in proportion to the weights, evenly spaced so that little luck is added."""
    if not weights:
        return []
    totals = list(accumulate(weights))
    step, offset = totals[-1] / count, rng.random()
    index, last, drawn = 0, len(totals) - 1, []
    for nth in range(count):
        mark = (nth + offset) * step
        while index < last and totals[index] <= mark:
            index += 1
        drawn.append(index)
    return drawn
