"""A round robin's table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from euchre.league.teams.match import Match, TeamId

TEAM_RANKING_RULES = (
    "A win earns 2 match points and a tie 1. Level teams are parted by the match points that they "
    "took from each other, then point difference, then points scored."
)


@dataclass(slots=True)
class TeamStanding:
    """A row of the table, counting finished matches. `rank` is None for a withdrawn team."""

    team: TeamId
    rank: int | None = None
    wins: int = 0
    losses: int = 0
    ties: int = 0
    points: int = 0
    conceded: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def match_points(self) -> int:
        return 2 * self.wins + self.ties


def team_table(
    teams: Sequence[TeamId], matches: Iterable[Match], withdrawn: Sequence[TeamId] = ()
) -> list[TeamStanding]:
    """Best first, the withdrawn last. Teams level on everything share a rank, in given order."""
    finished = [match for match in matches if match.over]
    rows = _totals(teams, finished)
    level = {team: (team in withdrawn, -row.match_points) for team, row in rows.items()}
    between = (match for match in finished if level[match.teams[0]] == level[match.teams[1]])
    head_to_head = _totals(teams, between)
    merits = {
        team: (
            level[team],
            -head_to_head[team].match_points,
            row.conceded - row.points,
            -row.points,
        )
        for team, row in rows.items()
    }
    for team in rows.keys() - withdrawn:
        rows[team].rank = 1 + sum(other < merits[team] for other in merits.values())
    return sorted(rows.values(), key=lambda row: merits[row.team])


def without_results_of(matches: Sequence[Match], leavers: Sequence[TeamId]) -> list[Match]:
    """The matches as a table counts them. A leaver who forfeits one forfeits them all.

    Otherwise those who happened to meet it early would gain or lose against those who did not.
    """
    gone = {team for match in matches if match.forfeited for team in match.forfeited} & {*leavers}
    return [
        replace(match, scores=(), forfeited=frozenset(gone & {*match.teams}))
        if gone and not gone.isdisjoint(match.teams)
        else match
        for match in matches
    ]


def _totals(teams: Sequence[TeamId], finished: Iterable[Match]) -> dict[TeamId, TeamStanding]:
    rows = {team: TeamStanding(team) for team in teams}
    for match in finished:
        points, winner, tied = match.points, match.winner, match.tied
        for side, team in enumerate(match.teams):
            row = rows[team]
            row.wins += team == winner
            row.ties += tied
            row.losses += team != winner and not tied
            row.points += points[side]
            row.conceded += points[1 - side]
    return rows
