"""A hint: the move to make, why, and what the others would score."""

from dataclasses import dataclass

from euchre.actions import Action
from euchre.players import expert
from euchre.players.expert import Option
from euchre.players.levels import Level, choose
from euchre.players.reasons import reason_for
from euchre.refusal import Refusal
from euchre.views import SeatView

__all__ = ["Advice", "Option", "advise"]


@dataclass(frozen=True, slots=True)
class Advice:
    """`options` holds every legal move: `best`, then the rest by their worth to the game."""

    best: Action
    reason: str
    options: tuple[Option, ...]


def advise(view: SeatView, seed: int, level: Level = "expert") -> Advice:
    """The move that this level makes. The points are the expert's reckoning at every level."""
    if not view.legal:
        raise Refusal("It is not your turn, so there is no move to suggest.")
    options = expert.options(view, seed)
    best = options[0].action if level == "expert" else choose(level, view, seed)
    ordered = sorted(options, key=lambda option: option.action != best)
    return Advice(best, reason_for(view, best), tuple(ordered))
