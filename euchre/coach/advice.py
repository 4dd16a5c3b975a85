"""A hint: the move to make, why, and how the others compare with it."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from euchre.actions import Action, Pass
from euchre.coach.conventions import DONATING
from euchre.coach.explaining import explain, named
from euchre.coach.reasons import reason_for
from euchre.players import expert
from euchre.players.expert import Option
from euchre.players.forecast import Outlook
from euchre.players.levels import Level, choose
from euchre.players.manners import goes_alone, mannerly
from euchre.refusal import Refusal
from euchre.views import Phase, SeatView

__all__ = ["Advice", "Comparison", "Option", "account_for", "advise"]

# How another move stands beside the one advised:
#   as good      too close to call
#   worse        it shows fewer points
#   score        it shows as many points or more, but does less for winning the game from this score
#   rule         it is rated a little higher, but breaks a rule of good manners
#   better       the expert prefers it to a lower level's move
Comparison: TypeAlias = Literal["as good", "worse", "score", "rule", "better"]

_CLOSE: Final = 0.05  # points; figures are shown to a tenth
_FAR: Final = 0.4  # points behind at which a loner is not worth answering
_MOST_NAMED: Final = 4  # there can be ten ways to go under
_UNSOUND: Final = "by too little to make up for how it would look"


@dataclass(frozen=True, slots=True)
class Advice:
    """`options` holds every legal move: `best`, then the rest by their worth to the game."""

    best: Action
    reason: str
    options: tuple[Option, ...]
    comparisons: tuple[Comparison, ...] = ()  # for each option after the first


def advise(view: SeatView, seed: int, level: Level = "expert") -> Advice:
    """The move that this level makes. The points are the expert's reckoning at every level."""
    if not view.legal:
        raise Refusal("It is not your turn, so there is no move to suggest.")
    options = expert.options(view, seed)
    move = options[0].action if level == "expert" else choose(level, view, seed)
    return _advice(view, options, move, brief=True)


def account_for(view: SeatView, move: Action, seed: int) -> Advice:
    """What can be said, in full, for a legal move that has been made, or else against it."""
    return _advice(view, expert.options(view, seed), move, brief=False)


def _advice(view: SeatView, options: tuple[Option, ...], move: Action, *, brief: bool) -> Advice:
    best, *others = sorted(options, key=lambda option: option.action != move)
    outlook, experts = Outlook(view), best is options[0]
    polite = {outlook.stand_ins[each] for each in mannerly(outlook)}
    allowed = [each for each, equal in outlook.stand_ins.items() if equal in polite]
    found = {other: _compare(best, other, other.action in allowed, experts) for other in others}
    return Advice(move, _reason(view, best, found, brief), (best, *others), tuple(found.values()))


def _compare(best: Option, other: Option, allowed: bool, experts: bool) -> Comparison:
    """How `other` stands beside the advised move, which is the expert's own if `experts`."""
    behind, fewer = best.worth - other.worth, best.points - other.points
    shows_fewer = round(other.points, 1) < round(best.points, 1)
    if behind < -_CLOSE and not experts:
        return "better"
    outscores = not shows_fewer and (behind > 2 * _CLOSE or fewer < -_CLOSE)
    if outscores and behind >= -_CLOSE and behind - fewer > _CLOSE:
        return "score"
    if behind < -_CLOSE and (not allowed or goes_alone(other.action)):
        return "rule"
    return "worse" if shows_fewer and behind >= _CLOSE else "as good"


def _reason(view: SeatView, best: Option, others: dict[Option, Comparison], brief: bool) -> str:
    """Why the move beats the nearest that it does beat, and then what its figures leave unsaid."""
    if not others or view.hand.phase in (Phase.CUT, Phase.BLIND_CALL):
        return reason_for(view, best.action)

    def those(comparison: Comparison) -> list[Action]:
        return [other.action for other in others if others[other] == comparison]

    if better := those("better"):
        why = "" if brief else f" {explain(view, better[0], best.action)}"
        return f"The expert rates {named(better[0])} higher.{why}"
    # A loner that nobody would think of is no rival, and a bid is best explained against a pass.
    wild = [o.action for o in others if goes_alone(o.action) and best.points - o.points > _FAR]
    rivals = sorted(
        (move for move in those("worse") if move not in wild),
        key=lambda move: move != Pass() or goes_alone(best.action),
    )
    scored, ruled, equal = those("score"), those("rule"), those("as good")
    sentences = [explain(view, best.action, rival, brief=brief) for rival in (scored or rivals)[:1]]
    if view.hand.bidding and equal and not sentences:
        sentences.append(reason_for(view, best.action))
    if scored and DONATING not in sentences[0]:
        sentences.append(f"At this score, {named(scored[0])} would do no more to win the game.")
    if ruled:
        but = "not by enough to leave your partner out" if goes_alone(ruled[0]) else _UNSOUND
        sentences.append(f"The figures favour {named(ruled[0])}, but {but}.")
    if equal:
        either = "either" if len(equal) == 1 else "any of them"
        moves = " or ".join(map(named, equal[:_MOST_NAMED]))
        sentences.append(f"It is too close to call against {moves}, so {either} is fine.")
    return " ".join(sentences) or reason_for(view, best.action, next(iter(others)).action)
