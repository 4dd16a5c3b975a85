"""What a hand is worth."""

from dataclasses import dataclass
from enum import Enum

from euchre.actions import Move
from euchre.cards import Suit
from euchre.house_rules import HouseRules
from euchre.seats import Score, Seat, Side, partner_of, side_of

TRICKS = 5
TRICKS_TO_MAKE = 3


@dataclass(frozen=True, slots=True)
class Contract:
    """Who made trump, and who plays without a partner."""

    maker: Seat
    trump: Suit
    alone: bool = False
    lone_defender: Seat | None = None

    def sits_out(self, seat: Seat) -> bool:
        partner = partner_of(seat)
        return (self.alone and partner == self.maker) or partner == self.lone_defender

    @property
    def players(self) -> int:
        """How many cards make a trick."""
        return 4 - self.alone - (self.lone_defender is not None)

    def euchre_points(self, rules: HouseRules) -> int:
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
    """How a hand ended. `side` is None when nobody scored."""

    outcome: Outcome
    side: Side | None = None
    points: int = 0
    cause: Move | None = None  # the misplay, or the claim of a redeal

    def added_to(self, score: Score) -> Score:
        return (
            score[0] + self.points * (self.side == 0),
            score[1] + self.points * (self.side == 1),
        )


def score_tricks(contract: Contract, makers_tricks: int, rules: HouseRules) -> Result:
    makers = side_of(contract.maker)
    if makers_tricks < TRICKS_TO_MAKE:
        return Result(Outcome.EUCHRE, 1 - makers, contract.euchre_points(rules))
    if makers_tricks == TRICKS:
        return Result(Outcome.MARCH, makers, 4 if contract.alone else 2)
    return Result(Outcome.MADE, makers, 1)


def score_misplay(
    outcome: Outcome, misplay: Move, contract: Contract | None, rules: HouseRules
) -> Result:
    """Never less than the wronged side could have won by play, so that a renege cannot pay."""
    wronged = 1 - side_of(misplay.seat)
    if contract is None:
        points = 2
    elif side_of(contract.maker) == wronged:
        points = 4 if contract.alone else 2
    else:
        points = contract.euchre_points(rules)
    return Result(outcome, wronged, points, misplay)
