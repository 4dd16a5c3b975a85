"""A round robin's fixtures: every team meets every other once."""

from dataclasses import dataclass

from euchre.refusal import Refusal

MAX_TEAMS = 64


@dataclass(frozen=True, slots=True)
class Fixtures:
    """One round's matches, and the team without one if their number is odd."""

    matches: tuple[tuple[int, int], ...]
    byes: tuple[int, ...]


def check_team_count(teams: int) -> None:
    """Refuses a tournament that is too small or too large."""
    if not 2 <= teams <= MAX_TEAMS:
        raise Refusal(f"A tournament takes 2 to {MAX_TEAMS} teams, not {teams}.")


def round_robin(teams: int) -> list[Fixtures]:
    """The rounds for teams numbered from 0. Each is named first in half its matches, within one."""
    check_team_count(teams)
    circle = teams if teams % 2 else teams - 1
    rounds = []
    for spare in range(circle):
        # Teams equally far round the circle from the spare one meet.
        matches = [
            ((spare + step) % circle, (spare - step) % circle)
            for far in range(1, circle // 2 + 1)
            for step in [far if far % 2 else -far]
        ]
        if teams % 2:
            rounds.append(Fixtures(tuple(matches), (spare,)))
        else:
            last = (circle, spare) if spare % 2 else (spare, circle)
            rounds.append(Fixtures((last, *matches), ()))
    return rounds
