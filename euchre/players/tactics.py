"""The club player's rules of thumb for the play of the cards, on ranked masks.

The expert runs them some fifty thousand times a move, so they take bare numbers. Throughout, `out`
is the cards that the opponents still to play might hold.
"""

from functools import cache
from typing import Final

from euchre.players.masks import (
    ACES,
    ALL,
    BEATS,
    SIDE_SUITS,
    SUIT,
    TRUMPS,
    bits,
    highest,
)

MAKER: Final = 0  # a role is a seat counted from the maker's
PARTNER: Final = 2

# A side card's rank, counted so that every ace is 5.
_RANK: Final = {card: 6 - (suit & -card).bit_count() for suit in SIDE_SUITS for card in bits(suit)}


def lead(hand: int, out: int, role: int, alone: bool, ruffed: int, fed: int, lost: int) -> int:
    """The card to lead. Opponents may trump the suits in `ruffed`, and partner those in `fed`."""
    trumps = hand & TRUMPS
    side = hand ^ trumps
    against = out & TRUMPS
    if not side:
        top = highest(trumps)
        return top if top > against or trumps.bit_count() == 2 else trumps & -trumps
    winner = _side_winner(side, out, ruffed)
    if trumps:
        top, count = highest(trumps), trumps.bit_count()
        if not against:
            if alone and role == MAKER:
                return top
        elif role == MAKER:
            if top > against:
                if count > 1 or winner or (alone and not lost):
                    return top
            elif count > 2 or (count == 2 and winner and against.bit_count() > 3):
                return top if alone else trumps & -trumps
        elif role == PARTNER:
            if top > against or (against | trumps).bit_count() > 5:
                return top
        elif top > against and winner and (count > 1 or side == winner):
            return top
    return winner or _side_loser(side, out, ruffed, fed, trumps)


def _side_winner(side: int, out: int, ruffed: int) -> int:
    """The unbeaten side card that is least likely to be trumped, or 0."""
    best, most = 0, -1
    for suit in SIDE_SUITS:
        held = side & suit
        if held > out & suit and not suit & ruffed:
            followers = (out & suit).bit_count()
            if followers > most:
                best, most = held, followers
    return highest(best) if best else 0


def _side_loser(side: int, out: int, ruffed: int, fed: int, trumps: int) -> int:
    best, most = 0, -99
    for suit in SIDE_SUITS:
        held = side & suit
        if held:
            single = not held & (held - 1)
            card = held if single else highest(held)
            merit = -_RANK[card] + (4 if single and trumps else 0) + (8 if suit & fed else 0)
            if suit & ruffed:
                merit -= 2
            if merit > most:
                best, most = card, merit
    return best


def follow(hand: int, out: int, live: int, led: int, best: int, ours: bool) -> int:
    """The card to play to a trick that `best` is winning, for our side if `ours`.

    `out` is 0 for the last of the opponents' turns gone; `live` is what they may hold later.
    """
    cards = hand & led
    if cards:
        winners = cards & BEATS[best]
        if not winners:
            return cards & -cards
        threats = out & led & BEATS[best]
        if not threats:
            return cards & -cards if ours else winners & -winners
        if winners > threats:
            winners &= BEATS[highest(threats)]
            return winners & -winners
        if ours:
            return cards & -cards
        return winners & -winners if led == TRUMPS else highest(winners)
    winners = hand & TRUMPS & BEATS[best]
    if winners and not (ours and (best & TRUMPS or not out & led & BEATS[best])):
        return winners & -winners
    return throw(hand, live)


def throw(hand: int, out: int) -> int:
    """The card that will be missed least."""
    trumps = hand & TRUMPS
    best, least = trumps & -trumps, 99
    for suit in SIDE_SUITS:
        held = hand & suit
        if held:
            card = held & -held
            cost = _RANK[card]
            if card > out & suit:
                cost += 10
            elif card == held and trumps:
                cost -= 4
            if cost < least:
                best, least = card, cost
    return best


def discard(hand: int) -> int:
    """The card that the dealer puts away from six."""
    return _discard(hand & ~TRUMPS) or hand & -hand


@cache
def _discard(side: int) -> int:
    def cost(card: int) -> int:
        held = side & SUIT[card]
        if card & ACES:
            return 20 + card.bit_length() // -17
        return _RANK[card] - 6 * (held == card) + 2 * bool(held & ACES)

    return min(bits(side & ALL), key=cost, default=0)
