"""What a hand is worth."""

from dataclasses import dataclass, field
from enum import Enum

from euchre.actions import Move
from euchre.cards import Suit
from euchre.house_rules import HouseRules
from euchre.seats import Score, Seat, Side
from euchre.variant import FOUR_HANDED, Variant

TRICKS = 5
TRICKS_TO_MAKE = 3


def lone_march_points(variant: Variant) -> int:
    """What all five tricks are worth to a maker who chose to go alone."""
    return 5 if variant.players == 6 else 4


@dataclass(frozen=True, slots=True)
class Contract:
    """Who made trump, who plays with and against them, and who sits out."""

    maker: Seat
    trump: Suit  # which may be `NO_TRUMP`
    alone: bool = False  # by choice, so never with two or three players
    lone_defender: Seat | None = None
    variant: Variant = field(default=FOUR_HANDED, repr=False)

    @property
    def makers_side(self) -> Side:
        return self.variant.side_of(self.maker)

    @property
    def makers(self) -> tuple[Seat, ...]:
        """The maker and any partners, whether or not they sit out."""
        return self.variant.seats_of(self.makers_side)

    @property
    def defenders(self) -> tuple[Seat, ...]:
        """Everybody else, from the maker's left."""
        return self.variant.opponents_of(self.maker)

    def team_of(self, seat: Seat) -> tuple[Seat, ...]:
        """The makers or the defenders, whichever this seat is among."""
        return self.makers if seat in self.makers else self.defenders

    def sits_out(self, seat: Seat) -> bool:
        if self.alone and self.variant.are_partners(seat, self.maker):
            return True
        defender = self.lone_defender
        return defender is not None and self.variant.are_partners(seat, defender)

    def next_player(self, seat: Seat) -> Seat:
        """The first seat to the left of this one that does not sit out."""
        seat = self.variant.left_of(seat)
        return self.next_player(seat) if self.sits_out(seat) else seat

    @property
    def players(self) -> int:
        """How many cards make a trick."""
        loners = self.alone + (self.lone_defender is not None)
        return self.variant.players - loners * (self.variant.players // 2 - 1)

    @property
    def march_points(self) -> int:
        """What all five tricks are worth to the makers."""
        if self.alone:
            return lone_march_points(self.variant)
        return 3 if self.variant.players == 3 else 2

    def euchre_points(self, rules: HouseRules) -> int:
        """What a euchre is worth to each defending side."""
        if self.lone_defender is not None:
            return 4
        return rules.euchred_loner if self.alone else 2


class Outcome(Enum):
    MADE = "made"
    MARCH = "march"
    EUCHRE = "euchre"
    RENEGE = "renege"
    OUT_OF_TURN = "out of turn"
    THROWN_IN = "thrown in"
    REDEAL = "redeal"


@dataclass(frozen=True, slots=True)
class Result:
    """How a hand ended, and the points that each of `sides` scored by it."""

    outcome: Outcome
    sides: tuple[Side, ...] = ()  # none after a throw-in or a redeal; two only with three players
    points: int = 0
    cause: Move | None = None  # the misplay, or the claim of a redeal

    @property
    def side(self) -> Side | None:
        """The side that scored in a game of two sides, or None if neither did."""
        (side,) = self.sides or (None,)
        return side

    def points_to(self, side: Side) -> int:
        return self.points if side in self.sides else 0

    def added_to(self, score: Score) -> Score:
        after = list(score)
        for side in self.sides:
            after[side] += self.points
        return tuple(after)


def score_tricks(contract: Contract, makers_tricks: int, rules: HouseRules) -> Result:
    """The result of a hand that was played out."""
    makers = contract.makers_side
    if makers_tricks < TRICKS_TO_MAKE:
        defenders = contract.variant.other_sides(makers)
        return Result(Outcome.EUCHRE, defenders, contract.euchre_points(rules))
    if makers_tricks == TRICKS:
        return Result(Outcome.MARCH, (makers,), contract.march_points)
    return Result(Outcome.MADE, (makers,), 1)


def score_misplay(
    outcome: Outcome, misplay: Move, contract: Contract | None, rules: HouseRules
) -> Result:
    """The penalty for a misplay: the most that the wronged could have won, so it cannot pay."""
    others = rules.variant.other_sides(rules.variant.side_of(misplay.seat))
    if contract is None:
        return Result(outcome, others, 2, misplay)
    if misplay.seat in contract.makers:
        return Result(outcome, others, contract.euchre_points(rules), misplay)
    return Result(outcome, (contract.makers_side,), contract.march_points, misplay)
