"""The cards that a partner can be trusted to choose from: none is wasted, and no sure thing risked.

Club and expert play only these, whatever their arithmetic says of the others. All masks are ranked.
"""

from typing import NamedTuple

from euchre.players.masks import (
    ACES,
    ALL,
    BEATS,
    SIDE_SUITS,
    SUIT,
    TRUMPS,
    bits,
    highest,
    plain,
    ranked,
    sure_tricks,
    touching,
)
from euchre.players.position import EUCHRED, MADE, MARCHED, Position, history
from euchre.scoring import TRICKS, TRICKS_TO_MAKE
from euchre.views import SeatView


class Sight(NamedTuple):
    """What the seat to play knows of the cards."""

    position: Position
    hand: int
    unseen: int

    @classmethod
    def of(cls, view: SeatView) -> "Sight":
        trump = view.hand.trump
        assert trump
        position, hand = history(view.hand)[1], ranked(plain(view.cards), trump)
        return cls(position, hand, position.live & ~hand & ~ranked(plain(view.put_away), trump))

    @property
    def theirs(self) -> int:
        """The cards that an opponent may hold."""
        possible, seat = self.position.possible, self.position.turn
        return self.unseen & (possible[seat - 1] | possible[seat - 3])

    @property
    def partners(self) -> int:
        """The cards that partner may hold."""
        return self.unseen & self.position.possible[self.position.turn - 2]

    @property
    def threats(self) -> int:
        """The cards that may be held by an opponent who has yet to play to this trick."""
        position = self.position
        if not position.led:
            return self.theirs
        behind = position.following[position.turn]
        waits = position.waiting > 1 and (behind ^ position.turn) & 1
        return self.unseen & position.possible[behind] if waits else 0

    @property
    def ours(self) -> bool:
        """Whether partner is winning the trick so far."""
        return bool(self.position.led) and not (self.position.winner ^ self.position.turn) & 1

    @property
    def making(self) -> bool:
        return not (self.position.turn ^ self.position.maker) & 1

    def goes_ahead(self, card: int) -> bool:
        """Whether this card would be the best of the trick so far."""
        return not self.position.led or bool(card & BEATS[self.position.best])

    def secures(self, card: int) -> bool:
        """Whether the trick is certain to be this side's once this card is played."""
        if self.goes_ahead(card):
            return not self.threats & BEATS[card]
        return self.ours and not self.threats & BEATS[self.position.best]


def trusted(sight: Sight) -> int:
    """The thrifty cards, unless some card makes sure of the best result left: then only those."""
    position, cards = sight.position, thrifty(sight)
    if sight.making:
        best = MADE if position.lost else MARCHED
    else:
        best = MADE if position.made >= TRICKS_TO_MAKE else EUCHRED
    sure = sum(c for c in bits(position.playable(sight.hand)) if sure_ending(sight, c) == best)
    # Giving up a trick that could be taken looks like a risk to partner, even where it is none.
    at_once = sum(card for card in bits(sure & cards) if position.led and sight.secures(card))
    return at_once or sure & cards or spare(sure) or cards & ~_needed_guard(sight)


def _needed_guard(sight: Sight) -> int:
    """The one trump that guards the second best, when that is to be the side's third trick."""
    position, trumps = sight.position, sight.hand & TRUMPS
    guard, won = trumps & -trumps, position.made if sight.making else position.lost
    if won != TRICKS_TO_MAKE - 1 or trumps.bit_count() != 2 or sight.secures(guard):
        return 0
    second_best = (sight.theirs & BEATS[trumps ^ guard]).bit_count() == 1
    smaller = (sight.unseen & BEATS[guard] & ~BEATS[trumps ^ guard]) != 0
    return guard if second_best and smaller and position.playable(sight.hand) & ~TRUMPS else 0


def thrifty(sight: Sight) -> int:
    """The playable cards, less each that does no more for this trick than a lower one would."""
    position, hand = sight.position, sight.hand
    if not position.led:
        return sum(_lead_from(run, sight) for run in touching(hand, sight.unseen))
    cards, threats = 0, sight.threats
    left = threats & BEATS[position.best] if sight.ours else None
    for card in bits(position.playable(hand) & BEATS[position.best]):
        if threats & BEATS[card] != left:
            cards, left = cards | card, threats & BEATS[card]
    following = hand & position.led
    return cards | (following & -following or spare(hand, sight.theirs))


def _lead_from(run: int, sight: Sight) -> int:
    """The lowest of equal cards, but the top of a side suit's best, lest partner trump it."""
    top = highest(run)
    partnered = sight.position.possible[sight.position.turn - 2]
    if partnered and not top & TRUMPS and not sight.unseen & SUIT[top] & BEATS[top]:
        return top
    return run & -run


def spare(hand: int, theirs: int = ALL) -> int:
    """The cards that may be thrown away: each side suit's lowest, then an ace, then a trump.

    An ace may go first only if the opponents have none of its suit, and every other card may yet
    beat one of theirs.
    """
    lowest = sum((held := hand & suit) & -held for suit in SIDE_SUITS)
    small = lowest & ~ACES
    if not small:
        return lowest or hand & -hand
    if all(theirs & SUIT[card] & (card - 1) for card in bits(small)):
        return small | sum(ace for ace in bits(lowest & ACES) if not theirs & SUIT[ace])
    return small


def sure_ending(sight: Sight, card: int) -> int:
    """The worst that the hand can end for this side after this card: EUCHRED, MADE or MARCHED.

    It counts only on the seat's own cards, and errs towards the worse ending.
    """
    position, secured = sight.position, sight.secures(card)
    others = sight.theirs | sight.partners
    partner_waits = position.waiting > 2 or (position.waiting == 2 and not sight.threats)
    overtaken = partner_waits and sight.partners & BEATS[card]
    leads = secured and sight.goes_ahead(card) and not overtaken
    if not position.led and card & TRUMPS and leads:
        others ^= (trumps := others & TRUMPS) & -trumps
    rest = sight.hand ^ card
    tricks = secured + max(sure_tricks(rest, sight.theirs), _run_of_tricks(rest, others, leads))
    made = position.made + tricks if sight.making else TRICKS - position.lost - tricks
    return MARCHED if made == TRICKS else MADE if made >= TRICKS_TO_MAKE else EUCHRED


def _run_of_tricks(hand: int, others: int, leads: bool) -> int:
    """The tricks that a hand takes by drawing all the others' trumps and then cashing winners."""
    trumps, against, tricks = hand & TRUMPS, others & TRUMPS, 0
    if not leads:
        if not trumps or hand != trumps or highest(trumps) < against:
            return 0
        # It takes the next trick whatever is led, with the lowest trump that cannot be beaten.
        trumps, tricks = trumps ^ next(card for card in bits(trumps) if card > against), 1
    while against:
        if trumps < against:
            return 0
        trumps, against, tricks = trumps ^ highest(trumps), against & (against - 1), tricks + 1
    winners = sum(card > others & SUIT[card] for card in bits(hand & ~TRUMPS))
    return tricks + trumps.bit_count() + winners
