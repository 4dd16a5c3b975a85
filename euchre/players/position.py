"""The public state of the card play in ranked masks, and how the club player plays on from it."""

from typing import Final, NamedTuple

from euchre.house_rules import HouseRules
from euchre.players import tactics
from euchre.players.masks import ALL, BEATS, BIT, SUIT
from euchre.scoring import Contract
from euchre.seats import SEATS, Seat, left_of
from euchre.views import PublicHand

# How a hand ends for the makers.
EUCHRED: Final = 0
MADE: Final = 1
MARCHED: Final = 2


class Position(NamedTuple):
    maker: Seat
    players: int
    following: tuple[Seat, ...]  # who plays after each seat
    turn: Seat
    waiting: int  # cards still to come in this trick
    led: int  # the suit, or 0 before the lead
    best: int
    winner: Seat
    live: int  # the cards that have not been seen to go
    possible: tuple[int, ...]  # the suits that each seat has not shown out of
    made: int  # tricks to the makers
    lost: int

    def playable(self, hand: int) -> int:
        """The cards of this hand that may be played now."""
        return hand & self.led or hand

    def after(self, card: int) -> "Position":
        """The position once the seat whose turn it is has played this card."""
        maker, players, following, seat, waiting, led, best, winner = self[:8]
        possible, made, lost = list(self.possible), self.made, self.lost
        if not led or card & BEATS[best]:
            best, winner = card, seat
        led = led or SUIT[card]
        if not card & led:
            possible[seat] &= ~led
        seat, waiting = following[seat], waiting - 1
        if not waiting:
            defenders = (winner ^ maker) & 1
            made, lost = made + 1 - defenders, lost + defenders
            seat, waiting, led, best = winner, players, 0, 0
        trick = seat, waiting, led, best, winner
        return Position(
            maker, players, following, *trick, self.live ^ card, tuple(possible), made, lost
        )


def opening(contract: Contract, dealer: Seat, rules: HouseRules, turned_down: int) -> Position:
    """The position before the first lead. `turned_down` is the upcard if nobody took it."""
    away = [contract.sits_out(seat) for seat in SEATS]
    following = []
    for seat in SEATS:
        seat = left_of(seat)
        while away[seat]:
            seat = left_of(seat)
        following.append(seat)
    by_loner = contract.alone and rules.loner_lead == "left of loner"
    leader = following[contract.maker if by_loner else dealer]
    return Position(
        maker=contract.maker,
        players=contract.players,
        following=tuple(following),
        turn=leader,
        waiting=contract.players,
        led=0,
        best=0,
        winner=leader,
        live=ALL ^ turned_down,
        possible=tuple(0 if away[seat] else ALL for seat in SEATS),
        made=0,
        lost=0,
    )


def history(hand: PublicHand) -> tuple[list[tuple[Position, int]], Position]:
    """Each card played so far with the position it was played in, and the position now."""
    assert hand.contract and hand.upcard
    bit = BIT[hand.contract.trump]
    turned_down = 0 if hand.picked_up else bit[hand.upcard]
    position = opening(hand.contract, hand.dealer, hand.rules, turned_down)
    plays = []
    for trick in (*hand.tricks, hand.trick):
        for played in trick:
            plays.append((position, bit[played.card]))
            position = position.after(bit[played.card])
    return plays, position


def club_card(position: Position, hand: int) -> int:
    """What the club player plays from this hand."""
    maker, _, following, seat, waiting, led, best, winner, live, possible, made, lost = position
    return _card(
        hand, seat, maker, following, waiting, led, best, winner, live, [*possible], made, lost
    )


def _card(
    hand: int,
    seat: Seat,
    maker: Seat,
    following: tuple[Seat, ...],
    waiting: int,
    led: int,
    best: int,
    winner: Seat,
    live: int,
    possible: list[int],
    made: int,
    lost: int,
) -> int:
    live ^= hand
    left, right = possible[seat - 3] & live, possible[seat - 1] & live
    if led:
        # After a lead, the only opponent who can still be to play is the next one round.
        behind = following[seat]
        out = possible[behind] & live if waiting > 1 and (behind ^ seat) & 1 else 0
        return tactics.follow(hand, out, left | right, led, best, not (winner ^ seat) & 1)
    return tactics.lead(
        hand, left, possible[seat - 2] & live, right, (seat - maker) & 3, made, lost
    )


def play_out(position: Position, deal: list[int], card: int = 0) -> int:
    """How the hand ends when four club players finish it, starting with `card` if one is given.

    This is `Position.after` in a loop, unrolled because nearly all thinking time is spent here.
    """
    maker, players, following, seat, waiting, led, best, winner, live, shown, made, lost = position
    hands, possible = deal.copy(), list(shown)
    while True:
        hand = hands[seat]
        if not card:
            card = hand & led or hand
            if card & (card - 1):
                card = _card(
                    hand, seat, maker, following, waiting, led, best, winner, live,
                    possible, made, lost,
                )  # fmt: skip
        hands[seat] = hand ^ card
        live ^= card
        if not led:
            led, best, winner = SUIT[card], card, seat
        else:
            if card & BEATS[best]:
                best, winner = card, seat
            if not card & led:
                possible[seat] &= ~led
        card = 0
        waiting -= 1
        if waiting:
            seat = following[seat]
            continue
        if (winner ^ maker) & 1:
            lost += 1
        else:
            made += 1
        if lost >= 3:
            return EUCHRED
        if made >= 3 and lost:
            return MADE
        if made == 5:
            return MARCHED
        seat, waiting, led = winner, players, 0
