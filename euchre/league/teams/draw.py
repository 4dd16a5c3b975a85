"""A whole tournament as it stands, worked out from its plan and its results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from euchre.league.teams.fixtures import check_team_count, round_robin
from euchre.league.teams.knockout import Bracket, knockout
from euchre.league.teams.match import Match, PlayedMatches, TeamId, check_best_of
from euchre.league.teams.table import TeamStanding, team_table, without_results_of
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


class Deadlock(NamedTuple):
    """Teams that are level on everything, with fewer places in the knockout than teams."""

    teams: tuple[TeamId, ...]
    places: int
    settled: bool  # if so, the first of `teams` go on


@dataclass(frozen=True, slots=True)
class TournamentDraw:
    """Every match whose teams are known, and where the results leave the teams."""

    matches: list[Match]  # the round robin's and then the knockout's, round by round
    table: list[TeamStanding]  # empty without a round robin
    bracket: Bracket | None  # None until a round robin before it is over
    unseated: list[Match]  # begun, but between teams who are not drawn to meet there
    deadlock: Deadlock | None = None

    @property
    def waits_for_choice(self) -> bool:
        """Whether the bracket cannot be drawn until someone says which level teams go on."""
        return bool(self.deadlock and not self.deadlock.settled)

    @property
    def over(self) -> bool:
        return all(match.over for match in self.matches) and not self.waits_for_choice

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
    *,
    struck_out: Sequence[TeamId] = (),
    precedence: Mapping[TeamId, int] | None = None,
) -> TournamentDraw:
    """The tournament after these matches. Draw it with a correction to see what that unseats.

    A `withdrawn` team does not qualify. One that left once the bracket was drawn keeps its seed,
    so that nobody else's changes. Either forfeits the matches that it has not finished. Both
    lists are in order of leaving. The table counts no results of those who are `struck_out`.
    Of teams level for the last qualifying place, those with the lowest `precedence` go on.
    """
    matches: list[Match] = []
    table: list[TeamStanding] = []
    seeds, bracket, deadlock = plan.teams, None, None
    if plan.format is not TournamentFormat.KNOCKOUT:
        matches = list(map(PlayedMatches(played, withdrawn).fill_in, _round_robin(plan)))
        table = team_table(plan.teams, without_results_of(matches, struck_out), withdrawn)
    knockout_due = plan.format is not TournamentFormat.ROUND_ROBIN and all(m.over for m in matches)
    if knockout_due and table:
        seeds, deadlock = _qualifying(table, plan.qualifiers, precedence or {})
    if knockout_due and (deadlock is None or deadlock.settled):
        results = PlayedMatches(played, [*withdrawn, *withdrawn_from_knockout])
        bracket = knockout(seeds, plan.knockout_best_of, results)
        matches += bracket.matches
    drawn = {match.key for match in matches}
    unseated = [match for match in played if match.begun and match.key not in drawn]
    return TournamentDraw(matches, table, bracket, unseated, deadlock)


def _qualifying(
    table: Sequence[TeamStanding], places: int, precedence: Mapping[TeamId, int]
) -> tuple[tuple[TeamId, ...], Deadlock | None]:
    """The teams that go on, best first, and the deadlock for the last places if there is one."""
    rows = [row for row in table if row.rank]
    if len(rows) <= places or rows[places - 1].rank != rows[places].rank:
        return tuple(row.team for row in rows[:places]), None
    ahead = (rows[places].rank or 1) - 1
    order = {row.team: precedence.get(row.team, 0) for row in rows if row.rank == ahead + 1}
    level, left = tuple(sorted(order, key=order.__getitem__)), places - ahead
    settled = all(order.values()) and order[level[left - 1]] < order[level[left]]
    return (*(row.team for row in rows[:ahead]), *level[:left]), Deadlock(level, left, settled)


@lru_cache(maxsize=8)
def _round_robin(plan: TournamentPlan) -> tuple[Match, ...]:
    """Its matches before any is played."""
    teams = plan.teams
    return tuple(
        Match(number, (teams[a], teams[b]), best_of=plan.round_robin_best_of)
        for number, fixtures in enumerate(round_robin(len(teams)), 1)
        for a, b in fixtures.matches
    )
