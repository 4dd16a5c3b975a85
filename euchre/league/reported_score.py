"""Whether a score that someone reports is one that the game's rules can produce."""

from collections.abc import Sequence
from typing import NamedTuple

from euchre.house_rules import HouseRules
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.scoring import lone_march_points
from euchre.seats import Score
from euchre.variant import variant_for


class _SideScore(NamedTuple):
    """A side's points, its reported loners, and what its other hands can each be worth."""

    points: int
    loners: int
    worths: frozenset[int]
    loner_worth: int

    @property
    def other_points(self) -> int:
        return self.points - self.loner_worth * self.loners

    @property
    def fewest_hands(self) -> int:
        # A hand worth the most is in every quickest way to a high score.
        most = max(self.worths)
        skipped = max(self.other_points // most - most, 0)
        fewest = [0]
        for points in range(1, self.other_points - skipped * most + 1):
            fewest.append(1 + min(fewest[points - w] for w in self.worths if w <= points))
        return self.loners + skipped + fewest[-1]

    @property
    def most_hands(self) -> int:
        return self.loners + self.other_points

    def before_last_hand(self) -> list["_SideScore"]:
        """Each way that the side can have stood before it last scored."""
        ways = [self._replace(points=self.points - worth) for worth in self.worths]
        if self.loners:
            before = self.points - self.loner_worth
            ways.append(self._replace(points=before, loners=self.loners - 1))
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
    rules, made = rules.in_force, _by_side(score, loners or ())
    worths, lone = (
        _worths(rules, counted_loners=loners is not None),
        lone_march_points(rules.variant),
    )
    if loners:
        check_loners(score, loners)
    sides = [_SideScore(*side, worths, lone) for side in zip(score, made, strict=True)]
    *_, low, high = sorted(sides, key=lambda side: side.points)
    if not rules.hands:
        fault = _target_fault(rules, high, low, stopped=stopped)
    elif knockout and any(
        before.points == low.points and not _hands_fault(rules, [before, low], stopped=stopped)
        for before in high.before_last_hand()
    ):
        fault = None
    else:
        fault = _hands_fault(rules, sides, stopped=stopped)
    if fault:
        raise Refusal(f"The score cannot be {'–'.join(map(str, score))}: {fault}.")
    if knockout and high.points == low.points:
        raise Refusal("A knockout game cannot end level. Play one more hand, and report the total.")


def check_loners(score: Score, loners: Sequence[int]) -> None:
    """Refuses more loners, by seat, than their side's points can hold under any rules."""
    worth = lone_march_points(variant_for(len(loners)))
    for points, made in zip(score, _by_side(score, loners), strict=True):
        if points < worth * made:
            raise Refusal(
                f"A side that made {counted(made, 'loner')} has at least "
                f"{worth * made} points, not {points}. "
                "Count only loners that took all five tricks."
            )


def _by_side(score: Score, loners: Sequence[int]) -> list[int]:
    return [sum(loners[side :: len(score)]) for side in range(len(score))]


def _worths(rules: HouseRules, *, counted_loners: bool) -> frozenset[int]:
    """What a hand can be worth to a side, other than a loner that was counted."""
    if not rules.variant.has_partners:
        return frozenset((1, 2, 3) if rules.players == 3 else (1, 2))
    worths = {1, 2, rules.euchred_loner}
    if rules.defend_alone or rules.defend_any or rules.misplays == "penalise" or not counted_loners:
        worths.add(lone_march_points(rules.variant))
    return frozenset(worths)


def _target_fault(
    rules: HouseRules, high: _SideScore, low: _SideScore, *, stopped: bool
) -> str | None:
    """What is wrong with the two highest scores of a game to a number of points."""
    target, margin = rules.points, 2 if rules.win_by_two else 1
    # Two of three players can reach the target together, and then they play on.
    if low.points >= target and not rules.win_by_two and len(rules.variant.sides) == 2:
        return f"the game ends as soon as one side reaches {target}"
    if high.points < target:
        return None if stopped else f"the game goes on until a side reaches {target}"
    ahead = "two ahead" if rules.win_by_two else "ahead"
    if high.points < low.points + margin:
        return None if stopped else f"the game goes on until one side is {ahead}"
    winning = max(target, low.points + margin)
    if any(before.points < winning for before in high.before_last_hand()):
        return None
    most = high.loner_worth if rules.variant.has_partners else max(high.worths)
    if high.points < winning + most:
        return f"in a game to {target}, only a loner can take a side to {high.points}"
    if winning > target:
        return f"the game ends as soon as a side with {target} or more is {ahead}"
    return f"in a game to {target}, a side can reach at most {target + most - 1}"


def _hands_fault(rules: HouseRules, sides: Sequence[_SideScore], *, stopped: bool) -> str | None:
    """What is wrong with the scores of a game of a fixed number of hands."""
    loners = sum(side.loners for side in sides)
    matter = rules.variant.has_partners and sides[0].loner_worth not in sides[0].worths
    given = f" with {counted(loners, 'loner')} made" if loners or matter else ""
    needed = [side.fewest_hands for side in sides]
    # Two of three players can score in the same hand.
    fewest = sum(needed) if len(sides) == 2 else max(needed)
    most = sum(side.most_hands for side in sides)
    if fewest > rules.hands:
        return f"that takes at least {fewest} hands{given}, and the game has {rules.hands}"
    # Unless the dealer is stuck, a hand can be thrown in and score nothing.
    if most < rules.hands and rules.stick_the_dealer and not stopped:
        hands = counted(most, "hand")
        return (
            f"every hand scores, so that is at most {hands}{given}, and the game has {rules.hands}"
        )
    return None
