"""The three computer players, by name."""

from typing import Literal, TypeAlias, get_args

from euchre.actions import Action
from euchre.players import club, expert, simple
from euchre.views import SeatView

Level: TypeAlias = Literal["simple", "club", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


def choose(level: Level, view: SeatView, seed: int) -> Action:
    """The move for a seat whose turn it is. The same view and seed always give the same move."""
    match level:
        case "simple":
            return simple.choose(view)
        case "club":
            return club.choose(view, seed)
        case "expert":
            return expert.choose(view, seed)
