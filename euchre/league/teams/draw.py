"""A whole tournament as it stands, worked out from its plan and its results."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from euchre.league.teams.fixtures import check_team_count, round_robin
from euchre.league.teams.knockout import Bracket, knockout
from euchre.league.teams.match import Match, PlayedMatches, TeamId, check_best_of
from euchre.league.teams.table import TeamStanding, team_table
from euchre.refusal import Refusal


class TournamentFormat(Enum):
    """Who meets whom."""

    ROUND_ROBIN = "round robin"
    KNOCKOUT = "knockout"
    BOTH = "round robin, then knockout"


@dataclass(frozen=True, slots=True)
class TournamentPlan:
    """What is fixed before the first match."""

    format: TournamentFormat
    teams: tuple[TeamId, ...]  # the best seed first
    round_robin_best_of: int = 1
    knockout_best_of: int = 1
    qualifiers: int = 2  # how many go on from the round robin, where a knockout follows

    def __post_init__(self) -> None:
        check_team_count(len(self.teams))
        check_best_of(self.round_robin_best_of)
        check_best_of(self.knockout_best_of)
        if len(set(self.teams)) < len(self.teams):
            raise Refusal("A team can enter a tournament only once.")
        if self.format is TournamentFormat.BOTH and not 2 <= self.qualifiers <= len(self.teams):
            raise Refusal(
                f"At least 2 and at most all {len(self.teams)} teams can go on to the knockout, "
                f"not {self.qualifiers}."
            )


@dataclass(frozen=True, slots=True)
class TournamentDraw:
    """Every match whose teams are known, and where the results leave the teams."""

    matches: list[Match]  # the round robin's and then the knockout's, round by round
    table: list[TeamStanding]  # empty without a round robin
    bracket: Bracket | None  # None until a round robin before it is over
    unseated: list[Match]  # begun, but between teams who are not drawn to meet there

    @property
    def over(self) -> bool:
        return all(match.over for match in self.matches)

    @property
    def champions(self) -> list[TeamId]:
        """The winner, once it is over. Teams level at the top of a round robin share the title."""
        if self.bracket:
            return [] if self.bracket.champion is None else [self.bracket.champion]
        return [row.team for row in self.table if row.rank == 1 and self.over]


def draw_tournament(
    plan: TournamentPlan,
    played: Sequence[Match] = (),
    withdrawn: Sequence[TeamId] = (),
    withdrawn_from_knockout: Sequence[TeamId] = (),
) -> TournamentDraw:
    """The tournament after these matches. Draw it with a correction to see what that unseats.

    A `withdrawn` team does not qualify. One that left once the bracket was drawn keeps its seed,
    so that nobody else's changes. Either forfeits the matches that it has not finished. Both
    lists are in order of leaving.
    """
    matches: list[Match] = []
    table: list[TeamStanding] = []
    seeds, bracket = plan.teams, None
    if plan.format is not TournamentFormat.KNOCKOUT:
        matches = list(map(PlayedMatches(played, withdrawn).fill_in, _round_robin(plan)))
        table = team_table(plan.teams, matches, withdrawn)
        seeds = tuple(row.team for row in table if row.rank)[: plan.qualifiers]
    if plan.format is not TournamentFormat.ROUND_ROBIN and all(match.over for match in matches):
        results = PlayedMatches(played, [*withdrawn, *withdrawn_from_knockout])
        bracket = knockout(seeds, plan.knockout_best_of, results)
        matches += bracket.matches
    drawn = {match.key for match in matches}
    unseated = [match for match in played if match.begun and match.key not in drawn]
    return TournamentDraw(matches, table, bracket, unseated)


@lru_cache(maxsize=8)
def _round_robin(plan: TournamentPlan) -> tuple[Match, ...]:
    """Its matches before any is played."""
    teams = plan.teams
    return tuple(
        Match(number, (teams[a], teams[b]), best_of=plan.round_robin_best_of)
        for number, fixtures in enumerate(round_robin(len(teams)), 1)
        for a, b in fixtures.matches
    )
