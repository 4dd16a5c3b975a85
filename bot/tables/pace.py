"""How long things take at a table. All times are in seconds."""

from dataclasses import dataclass

from bot.core.runtime.timing import DAY, HOUR, MINUTE

UNCLOCKED_TURN = 7 * DAY  # even with no turn clock, a forgotten table is not kept for ever
LOBBY_IDLE, SLOW_LOBBY_IDLE = 15 * MINUTE, DAY
HOLD, SLOW_HOLD = 5 * MINUTE, 12 * HOUR  # of a seat, for someone who has been asked to play
REMINDER = 0.75  # how much of a slow game's turn clock has run by the last reminder
PAUSE = 15 * MINUTE
MOTION = 5 * MINUTE
SLOW_TURN, SLOW_TURN_ALONE = 20, 45  # before an alert, with other people waiting and without


@dataclass(frozen=True, slots=True)
class Pace:
    """The pauses that people see, and how often the sweep runs."""

    computer: float = 1.5  # the same for every move, so that it says nothing of the cards
    next_hand: float = 3
    board: float = 1  # between edits of one board
    sweep: float = 5
