"""What the judge makes of a game, and a game as it stands in a person's own record."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple
from zlib import crc32

from bot.tables.kinds import Kind
from euchre.coach.drills import Drill, in_other_suits
from euchre.players.habits import Lapse, Occasion
from euchre.seats import Score, Seat, Side
from euchre.variant import variant_for


class JudgedChoice(NamedTuple):
    """One decision that a person made. Moves are spelt as in the log."""

    user_id: int
    hand: int  # the index in `Game.hands`
    move: int  # the index in that hand's moves
    number: int  # of the hand, as players count
    trick: int  # from 1, or 0 before the first lead
    made: str
    other: str  # the better move if there is a cost, and the obvious one if there is a gain
    cost: float
    gain: float
    occasion: Occasion
    lapse: Lapse | None


@dataclass(frozen=True, slots=True)
class Loss:
    """The points that one person gave up over some hands."""

    hands: int = 0
    bidding: float = 0
    play: float = 0
    squares: float = 0  # of each hand's loss, summed

    def __add__(self, other: "Loss") -> "Loss":
        return Loss(
            self.hands + other.hands,
            self.bidding + other.bidding,
            self.play + other.play,
            self.squares + other.squares,
        )

    @property
    def points(self) -> float:
        return self.bidding + self.play

    @property
    def average(self) -> float:
        return self.points / self.hands

    @property
    def margin(self) -> float:
        """Two standard errors of the average."""
        spread = max(self.squares - self.points * self.average, 0) / max(self.hands - 1, 1)
        return 2 * sqrt(spread / self.hands)


class Accuracy(NamedTuple):
    """A person, and what they lost."""

    user_id: int
    name: str
    loss: Loss


class GameReport(NamedTuple):
    """What anyone may know. Those who hide their average are left out of it."""

    par: float  # the net points that the cards promised North and South
    best_play: JudgedChoice | None
    players: tuple[Accuracy, ...]


@dataclass(frozen=True, slots=True)
class OwnDrill:
    """A drill as it is stored for one person, with how far they have got with it."""

    user_id: int
    id: int
    text: str
    table_id: int | None = None  # of the game in which they went wrong, unless it is a stored one
    answers: int = 0
    owed: int = 1  # right answers, before it is no longer asked
    due_at: float = 0

    def as_asked(self) -> Drill:
        """The drill in the suits of its next asking."""
        return Drill.from_text(in_other_suits(self.text, self.id + self.answers))


def new_drill(user_id: int, text: str, table_id: int | None = None) -> OwnDrill:
    return OwnDrill(user_id, crc32(text.encode()), text, table_id)


class OwnGame(NamedTuple):
    """A finished game that a person began, wherever it was played."""

    id: int
    at: float
    size: int
    seat: Seat
    score: Score
    computers: str | None  # their level, if every opponent was one
    kind: Kind | None = None  # of a game that was played alone
    guild_id: int | None = None  # of the league that has its result
    voided: bool = False

    @property
    def side(self) -> Side:
        return variant_for(self.size).side_of(self.seat)
