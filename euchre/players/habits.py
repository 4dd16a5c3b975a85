"""Kinds of decision, the ways to get them wrong, and the habit that many decisions show."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Final, Literal, Protocol, TypeAlias

from euchre.actions import Action, Call, Discard, Give, GoAlone, Order, Pass, Play
from euchre.cards import Card, Suit, strength, suit_of
from euchre.views import Phase, SeatView

# Both are plain strings, so that they can be stored as they are.
Occasion: TypeAlias = Literal[
    "dealer",
    "dealer's partner",
    "against the dealer",
    "second round",
    "discard",
    "lone defence",
    "partner's best",
    "lead as maker",
    "lead as defender",
    "follow",
    "void",
]
Lapse: TypeAlias = Literal[
    "passed",
    "called",
    "went alone",
    "took partner",
    "played trump",
    "kept trump",
    "too high",
    "too low",
    "wrong suit",
    "reneged",
    "other",
]

_WHEN: Final[dict[Occasion, str]] = {
    "dealer": "as dealer",
    "dealer's partner": "as the dealer's partner",
    "against the dealer": "when the other side would get the upcard",
    "second round": "in the second round",
    "discard": "when you discard",
    "lone defence": "when you may defend alone",
    "partner's best": "when your partner goes alone",
    "lead as maker": "when your side named trump",
    "lead as defender": "when defending",
    "follow": "when following suit",
    "void": "when you cannot follow suit",
}
_WHAT: Final[dict[Lapse, str]] = {
    "passed": "pass too often",
    "called": "name trump too often",
    "went alone": "go alone too often",
    "took partner": "go alone too seldom",
    "played trump": "{verb} a trump too often",
    "kept trump": "{verb} a trump too seldom",
    "too high": "{verb} too high a card",
    "too low": "{verb} too low a card",
    "wrong suit": "{verb} the wrong suit",
}
_PAIRS: Final[tuple[tuple[Lapse, Lapse], ...]] = (
    ("passed", "called"),
    ("went alone", "took partner"),
    ("played trump", "kept trump"),
    ("too high", "too low"),
)
_OPPOSITE: Final = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_LEAST_TIMES: Final = 6
_LEAST_COST: Final = 0.02  # points for each decision of the kind
_ERRORS: Final = 3.0  # some thirty habits are looked for, so each must be well beyond chance


class Costed(Protocol):
    """What a habit is found from: a `judge.Decision`, or a stored row with these three fields."""

    @property
    def occasion(self) -> Occasion: ...
    @property
    def lapse(self) -> Lapse | None: ...
    @property
    def cost(self) -> float: ...


@dataclass(frozen=True, slots=True)
class Habit:
    """One lapse, made `times` in `chances` decisions of one kind, which cost `cost` in all."""

    occasion: Occasion
    lapse: Lapse
    times: int
    chances: int
    cost: float

    @property
    def sentence(self) -> str:
        """`You pass too often as dealer.`"""
        verb = "lead" if self.occasion.startswith("lead") else "play"
        if self.occasion == "partner's best":
            verb = "give"
        elif self.occasion == "discard" or (self.lapse == "wrong suit" and verb == "play"):
            verb = "name" if self.occasion == "second round" else "give up"
        return f"You {_WHAT[self.lapse].format(verb=verb)} {_WHEN[self.occasion]}."


def habit_of(decisions: Iterable[Costed]) -> Habit | None:
    """The costliest habit in one player's decisions, sound ones included, or None.

    A habit is a lapse that recurs, costs enough to be worth mending, and outweighs the opposite
    lapse by more than chance would: someone who errs both ways has no habit.
    """
    occasions: dict[Occasion, list[Costed]] = {}
    for decision in decisions:
        occasions.setdefault(decision.occasion, []).append(decision)
    habits = []
    for occasion, met in occasions.items():
        for lapse in _WHAT:
            costs = [each.cost for each in met if each.lapse == lapse]
            against = [-each.cost for each in met if each.lapse == _OPPOSITE.get(lapse, "")]
            excess, error = sum(costs + against), sqrt(sum(cost**2 for cost in costs + against))
            if len(costs) >= _LEAST_TIMES and excess > max(_ERRORS * error, _LEAST_COST * len(met)):
                habits.append(Habit(occasion, lapse, len(costs), len(met), sum(costs)))
    return max(habits, key=lambda habit: habit.cost, default=None)


def occasion_of(view: SeatView) -> Occasion:
    """The kind of decision that this seat faces."""
    hand = view.hand
    match hand.phase:
        case Phase.ROUND_ONE if hand.dealer in view.variant.opponents_of(view.seat):
            return "against the dealer"
        case Phase.ROUND_ONE:
            return "dealer" if view.seat == hand.dealer else "dealer's partner"
        case Phase.BLIND_CALL | Phase.ALONE:
            return "dealer"
        case Phase.GIVE:
            return "partner's best"
        case Phase.ROUND_TWO:
            return "second round"
        case Phase.DISCARD:
            return "discard"
        case Phase.DEFEND:
            return "lone defence"
    assert hand.contract
    if not hand.trick:
        return "lead as maker" if view.seat in hand.contract.makers else "lead as defender"
    trump = hand.contract.trump
    led = suit_of(hand.trick[0].card, trump)
    return "follow" if any(suit_of(card, trump) is led for card in view.cards) else "void"


def lapse_of(view: SeatView, made: Action, best: Action) -> Lapse | None:
    """How the move made differs from the best one, or None if it is the best."""
    if made == best:
        return None
    if made not in view.legal:
        return "reneged"
    match made, best:
        case Pass(), Order() | Call():
            return "passed"
        case Order() | Call(), Pass():
            return "called"
        case Call(suit), Call(better) if suit is not better:
            return "wrong suit"
        case Order(alone) | Call(_, alone), Order() | Call():
            return "went alone" if alone else "took partner"
        case (GoAlone(), Pass()) | (Pass(), GoAlone()):
            return "went alone" if made == GoAlone() else "took partner"
        case Play(card) | Discard(card) | Give(card), Play(right) | Discard(right) | Give(right):
            assert view.hand.trump
            return _card_lapse(card, right, view.hand.trump)
    return "other"


def _card_lapse(made: Card, best: Card, trump: Suit) -> Lapse:
    suit, better = suit_of(made, trump), suit_of(best, trump)
    if suit is better:
        return "too high" if strength(made, trump) > strength(best, trump) else "too low"
    if trump in (suit, better):
        return "played trump" if suit is trump else "kept trump"
    return "wrong suit"
