"""Who ranks above whom."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from euchre.league.tally import PlayerId, Tally
from euchre.refusal import Refusal

MOST_MINIMUM_GAMES = 1000


class Measure(Enum):
    """What a table can be ranked by."""

    AVERAGE = "points a game"
    POINTS = "total points"
    WINS = "wins"
    WIN_RATE = "win rate"
    RATING = "rating"

    @property
    def tie_breaks(self) -> list[str]:
        """What separates players who are level, in order."""
        return [name for name in _TIE_BREAKS if name != self.value]


_VALUES: Mapping[str, Callable[[Tally], float]] = {
    "points a game": lambda tally: tally.average,
    "total points": lambda tally: tally.points,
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

    def __post_init__(self) -> None:
        if not 1 <= self.minimum_games <= MOST_MINIMUM_GAMES:
            raise Refusal(f"The minimum must be from 1 to {MOST_MINIMUM_GAMES:,} games.")


NIGHT_MEASURES = (Measure.AVERAGE, Measure.POINTS, Measure.WINS)


def night_ranking(measure: Measure, tallies: Iterable[Tally]) -> Ranking:
    """How a night with these tallies is ranked. A bye scores nothing."""
    if measure in (Measure.POINTS, Measure.WINS):
        return Ranking(measure)
    # One lucky game must not top an average. Byes are within one of each other, so half of the
    # most games that anyone played is a minimum that they never cost.
    most = max((tally.games for tally in tallies), default=1)
    return Ranking(measure, minimum_games=(most + 1) // 2)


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
            tally.games < ranking.minimum_games,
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
