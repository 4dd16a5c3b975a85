"""How long things take. All times are in seconds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from euchre.refusal import Refusal

Clock: TypeAlias = Callable[[], float]

MINUTE, HOUR, DAY = 60, 3600, 86_400

SHORTEST_TURN, LONGEST_TURN = 30, DAY
UNCLOCKED_TURN = 7 * DAY  # even with no turn clock, a forgotten table is not kept for ever
LOBBY_IDLE = 15 * MINUTE
PAUSE = 15 * MINUTE
MOTION = 5 * MINUTE


@dataclass(frozen=True, slots=True)
class Pace:
    computer: float = 1.5  # the same for every move, so that it says nothing of the cards
    next_hand: float = 3
    board: float = 1  # between edits of one board
    sweep: float = 5


def check_turn_clock(seconds: int) -> int:
    if seconds and not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal(
            f"The turn clock is {SHORTEST_TURN} to {LONGEST_TURN} seconds (a day), or 0 for off."
        )
    return seconds
