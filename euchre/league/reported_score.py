"""Whether a score that someone reports is one that the game's rules can produce."""

from collections.abc import Sequence
from typing import NamedTuple

from euchre.house_rules import HouseRules
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.seats import SIDES, Score, seats_of

_LONER = 4  # points for taking all five tricks alone


class _SideScore(NamedTuple):
    """A side's points, its reported loners, and what its other hands can each be worth."""

    points: int
    loners: int
    worths: frozenset[int]

    @property
    def other_points(self) -> int:
        return self.points - _LONER * self.loners

    @property
    def fewest_hands(self) -> int:
        hands, left = self.loners, self.other_points
        for worth in sorted(self.worths, reverse=True):
            hands, left = hands + left // worth, left % worth
        return hands

    @property
    def most_hands(self) -> int:
        return self.loners + self.other_points

    def before_last_hand(self) -> list["_SideScore"]:
        """Each way that the side can have stood before it last scored."""
        ways = [self._replace(points=self.points - worth) for worth in self.worths]
        if self.loners:
            ways.append(self._replace(points=self.points - _LONER, loners=self.loners - 1))
        return [way for way in ways if way.other_points >= 0]


def check_score(
    rules: HouseRules,
    score: Score,
    loners: Sequence[int] | None = None,
    *,
    stopped: bool = False,
    knockout: bool = False,
) -> None:
    """Refuses a result that no game under these rules can have.

    `loners` are those made, by seat, or None if nobody counted. A `stopped` game may have ended
    early. A `knockout` game that would end level goes on until a side scores.
    """
    if min(*score, *(loners or ())) < 0:
        raise Refusal("Scores and loners cannot be negative.")
    worths = {1, 2, rules.euchred_loner}
    if loners is None or rules.defend_alone or rules.misplays == "penalise":
        worths.add(_LONER)
    made = [sum(loners[seat] for seat in seats_of(side)) if loners else 0 for side in SIDES]
    sides = [_SideScore(score[side], made[side], frozenset(worths)) for side in SIDES]
    check_loners(score, loners or (0,) * 4)
    low, high = sorted(sides, key=lambda side: side.points)
    if not rules.hands:
        fault = _target_fault(rules.points, high, low, stopped=stopped)
    elif knockout and any(
        before.points == low.points and not _hands_fault(rules, before, low, stopped=stopped)
        for before in high.before_last_hand()
    ):
        fault = None
    else:
        fault = _hands_fault(rules, high, low, stopped=stopped)
    if fault:
        raise Refusal(f"The score cannot be {score[0]}–{score[1]}: {fault}.")
    if knockout and high.points == low.points:
        raise Refusal("A knockout game cannot end level. Play one more hand, and report the total.")


def check_loners(score: Score, loners: Sequence[int]) -> None:
    """Refuses more loners, by seat, than their side's points can hold under any rules."""
    for side in SIDES:
        made = sum(loners[seat] for seat in seats_of(side))
        if score[side] < _LONER * made:
            raise Refusal(
                f"A side that made {counted(made, 'loner')} has at least "
                f"{_LONER * made} points, not {score[side]}. "
                "Count only loners that took all five tricks."
            )


def _target_fault(target: int, high: _SideScore, low: _SideScore, *, stopped: bool) -> str | None:
    if low.points >= target:
        return f"the game ends as soon as one side reaches {target}"
    if high.points < target:
        return None if stopped else f"the game goes on until a side reaches {target}"
    if any(before.points < target for before in high.before_last_hand()):
        return None
    if high.points < target + _LONER:
        return f"in a game to {target}, only a loner can take a side to {high.points}"
    return f"in a game to {target}, a side can reach at most {target + _LONER - 1}"


def _hands_fault(
    rules: HouseRules, high: _SideScore, low: _SideScore, *, stopped: bool
) -> str | None:
    loners = high.loners + low.loners
    given = f" with {counted(loners, 'loner')} made" if loners or _LONER not in high.worths else ""
    fewest, most = high.fewest_hands + low.fewest_hands, high.most_hands + low.most_hands
    if fewest > rules.hands:
        return f"that takes at least {fewest} hands{given}, and the game has {rules.hands}"
    # Unless the dealer is stuck, a hand can be thrown in and score nothing.
    if most < rules.hands and rules.stick_the_dealer and not stopped:
        hands = counted(most, "hand")
        return (
            f"every hand scores, so that is at most {hands}{given}, and the game has {rules.hands}"
        )
    return None
