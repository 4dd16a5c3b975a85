"""What the seat to move knows of the cards, as masks."""

from enum import IntEnum
from functools import reduce
from operator import or_

from euchre.actions import Action, Discard, Give, Play
from euchre.cards import NO_TRUMP
from euchre.players.masks import ABOVE, BEATS, BIT, SUIT, TRUMPS, highest, lowest, mask_of, touching
from euchre.scoring import TRICKS_TO_MAKE
from euchre.seats import Seat
from euchre.views import Phase, SeatView

EUCHRED, MADE, MARCHED = range(3)  # how a hand can end, from the makers' worst to their best


class Manner(IntEnum):
    """How a card was played to its trick."""

    LED = 0
    WENT_AHEAD = 1
    FOLLOWED = 2
    THREW_TO_PARTNER = 3
    THREW_TO_OPPONENT = 4


class Sight:
    """One view, counted. Until trump is named, the cards are laid out as in no-trump."""

    def __init__(self, view: SeatView) -> None:
        hand, contract = view.hand, view.hand.contract
        self.view, self.trump = view, hand.trump or NO_TRUMP
        self.hand = mask_of(view.cards, self.trump)
        self.moves: dict[int, Action] = {
            BIT[self.trump][move.card]: move
            for move in view.legal
            if isinstance(move, Play | Discard | Give)
        }
        self.playable = sum(self.moves)
        seats = view.variant.clockwise_from(view.seat)
        self.playing = [seat for seat in seats if not hand.sits_out(seat)]  # from this seat
        self.makers = contract.makers if contract else ()
        self.making = view.seat in self.makers

        self.plays: list[tuple[Seat, int, Manner]] = []
        self.lacks = [0] * len(seats)  # the suits that each seat has failed to follow
        self.made = self.lost = 0  # the makers' tricks
        self.led = self.best = 0  # the suit led to this trick, and the card that is winning it
        self.winner = view.seat
        self._follow_tricks()

        seen = {*view.cards, *view.put_away}
        if hand.upcard and not hand.picked_up:
            seen.add(hand.upcard)
        gone = mask_of(seen, self.trump) | sum(card for _, card, _ in self.plays)
        self.unseen = mask_of(view.variant.cards, self.trump) & ~gone

        others = [seat for seat in self.playing if seat != view.seat]
        waiting = others[: len(others) - len(hand.trick)]
        self.theirs = self._may_hold(others, allies=False)
        self.partners = self._may_hold(others, allies=True)
        # The same, of those who have yet to play to this trick.
        self.threats = self._may_hold(waiting, allies=False)
        self.support = self._may_hold(waiting, allies=True)
        self.ours = bool(self.led) and self.allied(view.seat, self.winner)

    def allied(self, seat: Seat, other: Seat) -> bool:
        """Whether both are makers or both defenders."""
        return (seat in self.makers) == (other in self.makers)

    @property
    def settled(self) -> bool:
        """Whether the hand's score is known already, whatever cards are played."""
        return self.lost >= TRICKS_TO_MAKE or (self.made >= TRICKS_TO_MAKE and self.lost > 0)

    def goes_ahead(self, card: int) -> bool:
        """Whether this card would be the best of the trick so far."""
        return not self.led or bool(card & BEATS[self.best])

    def secures(self, card: int) -> bool:
        """Whether the trick is certain to be this side's once this card is played."""
        if self.goes_ahead(card):
            return not self.threats & BEATS[card]
        return self.ours and not self.threats & BEATS[self.best]

    def runs(self) -> dict[int, int]:
        """Each run of equal playable cards, under the one card that stands for it.

        That is the lowest, but in leading a side suit's best it is the top, lest partner trump it.
        """
        leading = self.view.hand.phase is Phase.PLAY and not self.led
        found = {}
        for run in touching(self.playable, self.unseen | self.best):
            top = highest(run)
            signals = leading and not top & TRUMPS and not self.unseen & ABOVE[top]
            found[top if signals else lowest(run)] = run
        return found

    def _may_hold(self, seats: list[Seat], allies: bool) -> int:
        those = (seat for seat in seats if self.allied(seat, self.view.seat) == allies)
        return reduce(or_, (self.unseen & ~self.lacks[seat] for seat in those), 0)

    def _follow_tricks(self) -> None:
        for trick in self.view.hand.tricks:
            for seat, card in trick:
                self._note(seat, BIT[self.trump][card])
            self.made += self.winner in self.makers
            self.lost += self.winner not in self.makers
            self.led = self.best = 0
        for seat, card in self.view.hand.trick:
            self._note(seat, BIT[self.trump][card])

    def _note(self, seat: Seat, card: int) -> None:
        if self.goes_ahead(card):
            manner = Manner.WENT_AHEAD if self.led else Manner.LED
            self.led, self.best, self.winner = self.led or SUIT[card], card, seat
        elif card & self.led:
            manner = Manner.FOLLOWED
        elif self.allied(seat, self.winner):
            manner = Manner.THREW_TO_PARTNER
        else:
            manner = Manner.THREW_TO_OPPONENT
        if not card & self.led:
            self.lacks[seat] |= self.led
        self.plays.append((seat, card, manner))
