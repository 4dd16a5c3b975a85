"""Rules of thumb for the play of the cards in any game, and a hand finished by them.

The search runs them thousands of times a move, so they take bare numbers.
"""

from collections.abc import Sequence
from typing import Final

from euchre.players.masks import ACES, BEATS, SIDE_SUITS, SUIT, TRUMPS, bits, highest
from euchre.players.sight import EUCHRED, MADE, MARCHED, Sight
from euchre.trick_play import opened
from euchre.views import Phase

_MAKER, _PARTNER, _DEFENDER = range(3)
_RANK: Final = {card: (card.bit_length() - 1) % 8 - 2 for card in bits(sum(SIDE_SUITS))}  # ace: 5


class Playout:
    """Finishes the hand after a discard or a card. Each seat goes by what it would know."""

    def __init__(self, sight: Sight) -> None:
        hand, contract = sight.view.hand, sight.view.hand.contract
        assert contract
        self._sight, self._discarding = sight, hand.phase is Phase.DISCARD
        self._first = opened(hand).turn if self._discarding else sight.view.seat
        seats = sight.playing
        self._next = dict(zip(seats, seats[1:] + seats[:1], strict=True))
        self._roles = {
            seat: _MAKER
            if seat == contract.maker
            else _PARTNER
            if seat in sight.makers
            else _DEFENDER
            for seat in seats
        }
        self._opponents = {s: [o for o in seats if not sight.allied(s, o)] for s in seats}
        self._partners = {s: [o for o in seats if o != s and sight.allied(s, o)] for s in seats}

    def card(self) -> int:
        """The seat's own card, by the rules of thumb."""
        sight = self._sight
        if self._discarding:
            return discard(sight.hand)
        if sight.led:
            return _follow(
                sight.hand, sight.threats, sight.theirs, sight.led, sight.best, sight.ours
            )
        seat = sight.view.seat
        opponents = [sight.unseen & ~sight.lacks[other] for other in self._opponents[seat]]
        return _lead(
            sight.hand, opponents, sight.partners, self._roles[seat], sight.made, sight.lost
        )

    def ending(self, layout: Sequence[int], card: int) -> int:
        """`EUCHRED`, `MADE` or `MARCHED`, when the seats hold `layout` and this card goes first."""
        sight, after, roles = self._sight, self._next, self._roles
        hands, lacks, live = list(layout), sight.lacks.copy(), sight.unseen | sight.hand
        led, best, winner, made, lost = sight.led, sight.best, sight.winner, sight.made, sight.lost
        seat, waiting = self._first, len(after) - len(sight.view.hand.trick)
        assert seat is not None
        if self._discarding:
            hands[sight.view.seat] ^= card
            card = 0
        while True:
            hand = hands[seat]
            card = card or hand & led or hand
            if card & (card - 1):
                unseen, opponents = live ^ hand, self._opponents[seat]
                if led:
                    theirs = threats = 0
                    for other in opponents:
                        theirs |= unseen & ~lacks[other]
                    other = seat
                    for _ in range(waiting - 1):
                        if (other := after[other]) in opponents:
                            threats |= unseen & ~lacks[other]
                    card = _follow(hand, threats, theirs, led, best, winner not in opponents)
                else:
                    partners = 0
                    for other in self._partners[seat]:
                        partners |= unseen & ~lacks[other]
                    against = [unseen & ~lacks[other] for other in opponents]
                    card = _lead(hand, against, partners, roles[seat], made, lost)
            hands[seat], live = hand ^ card, live ^ card
            if not led or card & BEATS[best]:
                led, best, winner = led or SUIT[card], card, seat
            if not card & led:
                lacks[seat] |= led
            seat, waiting, card = after[seat], waiting - 1, 0
            if waiting:
                continue
            if roles[winner] == _DEFENDER:
                lost += 1
            else:
                made += 1
            if lost >= 3 or (made >= 3 and lost) or made == 5:
                return EUCHRED if lost >= 3 else MADE if lost else MARCHED
            seat, waiting, led = winner, len(after), 0


def _lead(hand: int, opponents: list[int], partner: int, role: int, made: int, lost: int) -> int:
    """The card to lead, given what the others may hold and the makers' tricks so far."""
    out = 0
    for cards in opponents:
        out |= cards
    trumps, against = hand & TRUMPS, out & TRUMPS
    side = hand ^ trumps
    if not side:
        return highest(trumps)
    winner, loser, losers = _side_leads(side, opponents, out, partner, trumps, made + lost)
    # With no opponent's trump to draw, a trump lead would only draw partner's.
    if trumps and (against or not partner & TRUMPS):
        top, count = highest(trumps), trumps.bit_count()
        if (made if role == _DEFENDER else lost) == 2:  # every trick left is needed
            return top
        if role == _DEFENDER:
            if top > against and (against.bit_count() < 3 or (winner and not losers)):
                return top
        elif role == _PARTNER:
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
    if role == _DEFENDER and len(opponents) == 1 and not made + lost and losers > 1 and loser:
        return loser  # a lone ace will keep, and partner may be able to trump something else
    return winner or loser


def _side_leads(
    side: int, opponents: list[int], theirs: int, partner: int, trumps: int, tricks: int
) -> tuple[int, int, int]:
    """The best unbeaten side card and the best of the rest (or 0), and how many are beaten."""
    winner = loser = losers = 0
    safest = most = -99
    for suit in SIDE_SUITS:
        held = side & suit
        if not held:
            continue
        card, out = 1 << (held.bit_length() - 1), theirs & suit
        ruffed = False
        for cards in opponents:
            if cards & TRUMPS and not cards & suit:
                ruffed = True
        if card > out and not ruffed:
            if out.bit_count() > safest:
                winner, safest = card, out.bit_count()
            continue
        if card < out:
            losers += held.bit_count()
        if trumps & (trumps - 1) and len(opponents) > 1 and held != card and tricks < 2:
            card, merit = held & -held, 3 + held.bit_count()
        elif tricks:
            merit = -2 * (out & -card).bit_count() - 3 * ruffed
        elif len(opponents) > 1:
            merit = 4 * (held == card and trumps > 0) - _RANK[card]
        else:
            # Against a loner: a suit that partner may trump, but not one that needs guarding.
            merit = 7 * (held == card) - 3 * out.bit_count() - _RANK[card]
        if partner & TRUMPS and not partner & suit:
            merit += 4
        if merit > most:
            loser, most = card, merit
    return winner, loser, losers


def _follow(hand: int, out: int, later: int, led: int, best: int, ours: bool) -> int:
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
    """The card to put away from six."""

    def cost(card: int) -> int:
        held = hand & SUIT[card]
        return 20 if card & ACES else _RANK[card] - 6 * (held == card) + 2 * bool(held & ACES)

    return min(bits(hand & ~TRUMPS), key=cost, default=hand & -hand)
