"""The kinds of table, and the one record that says how each is run."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto


class Kind(StrEnum):
    """What a table is for. It is stored, and never changes."""

    PICK_UP = "pick-up"  # gathered in a lobby
    PRACTICE = "practice"
    GUIDED = "guided"  # practice with set hands, each of which teaches something
    DAILY = "daily"
    NIGHT = "night"
    TOURNAMENT = "tournament"


class Tempo(Enum):
    """How a table's clock treats its players."""

    BY_TERMS = auto()  # the turn clock says whether it is a quick game or one that can wait
    ROUND = auto()  # other tables wait for it, so it is a quick game whatever its clock
    ON_TAP = auto()  # nobody waits, and each hand is dealt when its player asks
    ANY_TIME = auto()  # nobody waits, and there is only the table's closing time


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """How tables of one kind are run. The defaults are those of a pick-up game."""

    label: str = ""  # in a footer. Without one it says whether the game is ranked
    tempo: Tempo = Tempo.BY_TERMS
    ranked: bool = True  # whether it can be. A ranked game has no hints, and a simple stand-in
    counts: bool = False  # whether the result matters even when it is not ranked
    hints: bool = True
    undo: bool = False
    stand_in: str = "expert"  # the computer that plays for someone who is away
    rematch: bool = True
    arranged: bool = False  # seated by a competition, so that it has no lobby and no queue
    # Other people play the same deals, so computers answer everyone alike and no record is given.
    shared_deals: bool = False
    way_back: str | None = "`/join` in its channel"  # after leaving. Without one, that ends it


_PRACTICE = Policy(label="practice", tempo=Tempo.ON_TAP, ranked=False, way_back=None)
_CONTEST = Policy(counts=True, hints=False, stand_in="simple", rematch=False)

POLICIES = {
    Kind.PICK_UP: Policy(),
    Kind.PRACTICE: replace(_PRACTICE, undo=True),
    Kind.GUIDED: _PRACTICE,
    Kind.DAILY: replace(
        _CONTEST,
        label="daily deals",
        tempo=Tempo.ANY_TIME,
        ranked=False,
        shared_deals=True,
        way_back="`/daily`",
    ),
    Kind.NIGHT: replace(_CONTEST, label="league night", tempo=Tempo.ROUND, arranged=True),
    Kind.TOURNAMENT: replace(_CONTEST, label="tournament", arranged=True),
}
