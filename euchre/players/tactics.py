"""The club player's rules of thumb for the play of the cards, on ranked masks.

The expert runs them many thousands of times a move, so they take bare numbers.
"""

from functools import cache
from typing import Final

from euchre.players.masks import (
    ACES,
    BEATS,
    NEXT,
    SIDE_SUITS,
    SUIT,
    TRUMPS,
    bits,
    highest,
)

PARTNER: Final = 2  # a role is a seat counted from the maker's, so odd ones defend

# A side card's rank, counted so that every ace is 5.
_RANK: Final = {card: 6 - (suit & -card).bit_count() for suit in SIDE_SUITS for card in bits(suit)}


def lead(hand: int, left: int, partner: int, right: int, role: int, made: int, lost: int) -> int:
    """The card to lead, given what each other seat may hold and the makers' tricks so far."""
    out = left | right
    trumps, against = hand & TRUMPS, out & TRUMPS
    side = hand ^ trumps
    if not side:
        return highest(trumps)
    winner, loser, losers = _side_leads(side, left, partner, right, trumps, made + lost)
    # With no opponent's trump to draw, a trump lead would only draw partner's.
    if trumps and (against or not partner & TRUMPS):
        top, count = highest(trumps), trumps.bit_count()
        if (made if role & 1 else lost) == 2:  # every trick left is needed
            return top
        if role & 1:
            if top > against and (against.bit_count() < 3 or (winner and not losers)):
                return top
        elif role == PARTNER:
            if top > against or (against | trumps).bit_count() > 5:
                return top
        elif not partner:
            if count > 1 or top > against or made > 2:
                return top
        elif top > against:
            if losers < 3 and (count > 1 or winner or losers < 2):
                return top
        elif count > 2 or (count == 2 and (lost or (winner and against.bit_count() > 3))):
            return trumps & -trumps
    if role & 1 and not (left and right) and not made + lost and losers > 1 and loser:
        return loser  # a lone ace will keep, and partner may be able to trump something else
    return winner or loser


def _side_leads(
    side: int, left: int, partner: int, right: int, trumps: int, tricks: int
) -> tuple[int, int, int]:
    """The best unbeaten side card and the best of the rest (or 0), and how many are beaten."""
    winner = loser = losers = 0
    safest = most = -99
    for suit in SIDE_SUITS:
        held = side & suit
        if not held:
            continue
        card, out = 1 << (held.bit_length() - 1), (left | right) & suit
        ruffed = (left & TRUMPS and not left & suit) or (right & TRUMPS and not right & suit)
        if card > out and not ruffed:
            if out.bit_count() > safest:
                winner, safest = card, out.bit_count()
            continue
        if card < out:
            losers += held.bit_count()
        if trumps & (trumps - 1) and left and right and held != card and tricks < 2:
            card, merit = held & -held, 3 + held.bit_count()
        elif tricks:
            merit = -2 * (out & -card).bit_count() - 3 * bool(ruffed)
        elif left and right:
            merit = 4 * (held == card and trumps > 0) - _RANK[card]
        else:
            # Against a loner: a suit that partner may trump, but not one that needs guarding.
            merit = 7 * (held == card) - 3 * out.bit_count() - _RANK[card]
        if partner & TRUMPS and not partner & suit:
            merit += 4
        if merit > most:
            loser, most = card, merit
    return winner, loser, losers


def follow(hand: int, out: int, later: int, led: int, best: int, ours: bool) -> int:
    """The card to play to a trick that `best` is winning, for our side if `ours`.

    `out` is what an opponent still to play may hold, and `later` what either opponent may.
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
        if ours or threats.bit_count() > 2:
            return cards & -cards
        return winners & -winners if led == TRUMPS else highest(winners)
    winners = hand & TRUMPS & BEATS[best]
    if winners and not (ours and (best & TRUMPS or not out & led & BEATS[best])):
        return winners & -winners
    return _throw(hand, later)


def _throw(hand: int, out: int) -> int:
    """The card that will be missed least, when the opponents may hold `out`."""
    trumps = hand & TRUMPS
    best, least = trumps & -trumps, 99
    for suit in SIDE_SUITS:
        held = hand & suit
        if held:
            card = held & -held
            above = out & suit & -card
            cost = _RANK[card] - 6 * above.bit_count()
            if not above:
                cost += 30 if card == held else 10
            elif card == held:
                cost -= 24 if trumps else 0
            elif hand.bit_count() > 3 and (above & -highest(held)).bit_count() == 1:
                cost += 15  # it guards the second best card of the suit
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
            return 19 if card & NEXT else 20  # the short suit's ace is the likeliest to be trumped
        return _RANK[card] - 6 * (held == card) + 2 * bool(held & ACES)

    return min(bits(side), key=cost, default=0)
