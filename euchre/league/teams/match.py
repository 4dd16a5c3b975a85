"""A match between two teams, and how its games and forfeits decide it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from euchre.refusal import Refusal
from euchre.seats import Score

TeamId: TypeAlias = int

BEST_OF = (1, 3, 5)


def check_best_of(games: int) -> None:
    """Refuses a length that a match cannot have."""
    if games not in BEST_OF:
        raise Refusal(f"A match is the best of 1, 3 or 5 games, not {games}.")


@dataclass(frozen=True)
class Match:
    """Up to `best_of` games. A tied game is one of them, and is won by neither team."""

    round: int  # from 1, in the round robin and again in the knockout
    teams: tuple[TeamId, TeamId]
    knockout: bool = False  # if so, a level match goes on until a team leads
    best_of: int = 1
    scores: tuple[Score, ...] = ()  # in the order played, each in the order of `teams`
    forfeited: frozenset[TeamId] = frozenset()  # these lose, whatever the scores

    def __post_init__(self) -> None:
        check_best_of(self.best_of)

    @cached_property
    def key(self) -> tuple[bool, int, frozenset[TeamId]]:
        """What tells the match from the others of its tournament."""
        return self.knockout, self.round, frozenset(self.teams)

    @cached_property
    def begun(self) -> bool:
        """Whether a game or a forfeit has been entered."""
        return bool(self.scores or self.forfeited)

    @cached_property
    def counted(self) -> tuple[Score, ...]:
        """The games up to the deciding one. A correction can leave others after it."""
        played = (self.scores[:count] for count in range(1, len(self.scores)))
        return next(filter(self._decided_by, played), self.scores)

    @cached_property
    def games_won(self) -> Score:
        return _games_won(self.counted)

    @cached_property
    def points(self) -> Score:
        """Each team's points in the counted games. A forfeit adds none."""
        counted = self.counted
        return sum(score[0] for score in counted), sum(score[1] for score in counted)

    @cached_property
    def over(self) -> bool:
        return bool(self.forfeited) or self._decided_by(self.counted)

    @cached_property
    def winner(self) -> TeamId | None:
        """None while the match goes on, after a tie, and if both teams forfeit."""
        if self.forfeited:
            return next((team for team in self.teams if team not in self.forfeited), None)
        first, second = self.games_won
        return self.teams[second > first] if self.over and first != second else None

    @cached_property
    def tied(self) -> bool:
        return self.over and not self.forfeited and self.winner is None

    def _decided_by(self, scores: tuple[Score, ...]) -> bool:
        first, second = _games_won(scores)
        left = max(0, self.best_of - len(scores))
        return abs(first - second) > left or not (left or self.knockout)


class PlayedMatches:
    """The matches that have been entered, to be found again when a tournament is drawn."""

    def __init__(self, played: Iterable[Match], withdrawn: Sequence[TeamId]) -> None:
        self._played = {match.key: match for match in played}
        self._withdrawn = withdrawn

    def fill_in(self, drawn: Match) -> Match:
        """The drawn match with its results. A withdrawn team forfeits it, unless it is over."""
        if played := self._played.get(drawn.key):
            drawn = _with_results(drawn, played)
        # Only the first to leave forfeits, or a later withdrawal would take back a walkover.
        gone = [team for team in self._withdrawn if team in drawn.teams][:1]
        return replace(drawn, forfeited=frozenset(gone)) if gone and not drawn.over else drawn


def _with_results(drawn: Match, played: Match) -> Match:
    turned = played.teams != drawn.teams
    if not turned and played.best_of == drawn.best_of:
        return played  # whose outcome has been worked out already
    scores = tuple((b, a) if turned else (a, b) for a, b in played.scores)
    return replace(drawn, scores=scores, forfeited=played.forfeited)


def _games_won(scores: tuple[Score, ...]) -> Score:
    return sum(a > b for a, b in scores), sum(b > a for a, b in scores)
