"""What an organiser chooses when opening a night or a tournament."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum

from euchre.house_rules import HouseRules
from euchre.league.standings import Measure
from euchre.league.teams.draw import TournamentFormat


class CompetitionKind(StrEnum):
    """Each is also the name of its command."""

    NIGHT = "night"
    TOURNAMENT = "tournament"


class Pairing(StrEnum):
    """How a night's next round is seated."""

    ROTATE = "rotate"
    MOVE_UP = "winners move up"
    PERFECT = "perfect chart"


@dataclass(frozen=True, slots=True, kw_only=True)
class CompetitionTerms:
    """With neither `hands` nor `points`, a game ends as the server's house rules say."""

    in_person: bool = False
    hands: int = 0
    points: int = 0

    # A night's.
    computers: bool = False  # whether those left over play with computers rather than sit out
    pairing: Pairing = Pairing.ROTATE
    measure: Measure = Measure.AVERAGE
    minutes: int = 0  # a round's time limit, if it has one
    bye: int = 0  # the points for sitting a round out

    # A tournament's.
    format: TournamentFormat = TournamentFormat.ROUND_ROBIN
    round_robin_best_of: int = 1
    knockout_best_of: int = 1
    qualifiers: int = 0  # 0: by the number of teams
    days: int = 0  # for each round; 0 for one evening, without due dates

    def rules(self, house: HouseRules) -> HouseRules:
        """The rules of a game, given the server's. A competition's tables always seat four."""
        own = {"players": 4, "hands": self.hands, "points": self.points}
        return house.changed({name: value for name, value in own.items() if value})

    def best_of(self, *, knockout: bool) -> int:
        return self.knockout_best_of if knockout else self.round_robin_best_of

    def as_text(self) -> str:
        return json.dumps(asdict(self), default=lambda choice: choice.value)

    @classmethod
    def from_text(cls, text: str) -> "CompetitionTerms":
        choices = {"pairing": Pairing, "measure": Measure, "format": TournamentFormat}
        stored = json.loads(text)
        stored |= {name: kind(stored[name]) for name, kind in choices.items() if name in stored}
        return cls(**stored)
