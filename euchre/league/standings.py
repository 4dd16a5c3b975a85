"""Who ranks above whom."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from euchre.league.tally import PlayerId, Tally
from euchre.refusal import Refusal

MOST_MINIMUM_GAMES = 1000
MOST_BEST_NIGHTS = 1000
GROWING_MINIMUM = 0  # in place of a number: half of the most games that anyone has played
FULL_GROWN_MINIMUM = 15  # more than one evening holds, and within any regular's reach


class Measure(Enum):
    """What a table can be ranked by."""

    AVERAGE = "points a game"
    POINTS = "total points"
    WINS = "wins"
    WIN_RATE = "win rate"
    RATING = "rating"
    NIGHTS = "night totals"

    @property
    def tie_breaks(self) -> list[str]:
        """What separates players who are level, in order."""
        # Nights may have no games, and everything that breaks a tie is made of games.
        return [name for name in _TIE_BREAKS if name != self.value and self is not Measure.NIGHTS]

    @property
    def is_total(self) -> bool:
        """Whether it only rises with more games, so that a few lucky ones cannot top it."""
        return self in (Measure.POINTS, Measure.WINS, Measure.NIGHTS)

    @property
    def in_points(self) -> bool:
        """Whether it is made of points, which a longer game gives more of."""
        return self in (Measure.AVERAGE, Measure.POINTS)

    @property
    def counts_totals(self) -> bool:
        """Whether totals without games count towards it."""
        return self in (Measure.POINTS, Measure.NIGHTS)

    def games_of(self, tally: Tally) -> int:
        """How many of a player's games count towards it. A night without games counts as one."""
        if self is Measure.NIGHTS:
            return tally.nights.attended
        if self is Measure.POINTS:
            return max(tally.scoring_games, tally.nights.attended)
        return tally.scoring_games if self.in_points else tally.games


_VALUES: Mapping[str, Callable[[Tally], float]] = {
    "points a game": lambda tally: tally.average,
    "total points": lambda tally: tally.total_points,
    "night totals": lambda tally: tally.nights.total,
    "wins": lambda tally: tally.wins,
    "win rate": lambda tally: tally.win_rate,
    "rating": lambda tally: round(tally.rating),  # as shown, so that no hidden fraction decides
    "point difference": lambda tally: tally.points - tally.conceded,
}
_TIE_BREAKS = ("wins", "points a game", "point difference")


@dataclass(frozen=True, slots=True)
class Ranking:
    """An organiser's choice of what ranks, and of how many games earn a rank."""

    measure: Measure = Measure.AVERAGE
    minimum_games: int = 1
    best_nights: int = 0  # how many of a player's night totals count, or 0 for all

    def __post_init__(self) -> None:
        if not GROWING_MINIMUM <= self.minimum_games <= MOST_MINIMUM_GAMES:
            raise Refusal(f"The minimum must be from 0 to {MOST_MINIMUM_GAMES:,} games.")
        if not 0 <= self.best_nights <= MOST_BEST_NIGHTS:
            raise Refusal(f"From 1 to {MOST_BEST_NIGHTS:,} nights can count, or 0 for all.")

    def among(self, tallies: Collection[Tally]) -> "Ranking":
        """This ranking, with its minimum as it stands for these players.

        A minimum that nobody has reached yet gives way to the growing one.
        """
        if self.measure is Measure.NIGHTS:
            return replace(self, minimum_games=1)
        most = max(map(self.measure.games_of, tallies), default=self.minimum_games)
        if GROWING_MINIMUM != self.minimum_games <= most:
            return self
        grown = min(_fair_minimum(self.measure, tallies), FULL_GROWN_MINIMUM)
        return replace(self, minimum_games=grown)

    def games_needed(self, tally: Tally) -> int:
        """How many more games would earn this player a rank."""
        return max(self.minimum_games - self.measure.games_of(tally), 0)


def _fair_minimum(measure: Measure, tallies: Iterable[Tally]) -> int:
    """Half of the most games that anyone played, where a few lucky ones could top the measure."""
    most = 0 if measure.is_total else max(map(measure.games_of, tallies), default=0)
    return max((most + 1) // 2, 1)


NIGHT_MEASURES = (Measure.AVERAGE, Measure.POINTS, Measure.WINS)


def night_ranking(measure: Measure, tallies: Iterable[Tally]) -> Ranking:
    """How a night with these tallies is ranked. A bye scores nothing."""
    # Byes are within one of each other, so they never cost anyone this minimum.
    return Ranking(measure, _fair_minimum(measure, tallies))


class Standing(NamedTuple):
    """A row of the table. `rank` is None for a player with too few games."""

    rank: int | None
    player: PlayerId
    name: str
    tally: Tally


def rank(
    tallies: Mapping[PlayerId, Tally], names: Mapping[PlayerId, str], ranking: Ranking
) -> list[Standing]:
    """Best first, the unranked last. Players level on everything share a rank, in name order."""
    values = [_VALUES[name] for name in (ranking.measure.value, *ranking.measure.tie_breaks)]
    ordered = sorted(
        (
            ranking.games_needed(tally) > 0,
            [-value(tally) for value in values],
            names[player].casefold(),
            player,
        )
        for player, tally in tallies.items()
    )
    standings = []
    place, above = 0, None
    for position, (unranked, merit, _, player) in enumerate(ordered, 1):
        if merit != above:
            place, above = position, merit
        standings.append(
            Standing(None if unranked else place, player, names[player], tallies[player])
        )
    return standings
