"""A season as a row of nights, each with a total for everyone who came."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from euchre.league.sheets.sheet import day_words
from euchre.league.tally import NightTally, PlayerId


class NightKey(NamedTuple):
    """What tells a night from the others of its season. At least one part is given."""

    day: date | None = None
    name: str | None = None  # such as Week 3
    night_id: int | None = None  # if the bot ran it

    @property
    def title(self) -> str:
        """`4 Mar 2025` or `Week 3`."""
        if self.day and self.name:
            return f"{day_words(self.day)} ({self.name})"
        return day_words(self.day) if self.day else self.name or ""


class Total(NamedTuple):
    """Points for a night that come from no game."""

    points: int
    loners: int | None = None


@dataclass(slots=True)
class NightScore:
    """What one player scored in one night."""

    games: int = 0
    game_points: int = 0
    game_loners: int = 0
    whole: Total | None = None  # as on a tally card. It stands in place of everything else
    extra: Total | None = None  # as for byes. It is added to the games

    @property
    def points(self) -> int:
        if self.whole:
            return self.whole.points
        return self.game_points + (self.extra.points if self.extra else 0)

    @property
    def loners(self) -> int:
        return (
            self.game_loners if not self.whole or self.whole.loners is None else self.whole.loners
        )


@dataclass(slots=True)
class Night:
    """One night of a season."""

    key: NightKey
    season: int
    position: int  # of its first result or total, in the order of entry
    scores: defaultdict[PlayerId, NightScore] = field(
        default_factory=lambda: defaultdict(NightScore)
    )
    games: list[int] = field(default_factory=list)


def in_order(nights: Iterable[Night]) -> list[Night]:
    """By date. One without a date follows those entered before it, and numbered ones go in turn."""
    latest, placed = date.min, []
    for night in sorted(nights, key=lambda night: (night.season, night.position)):
        day, name, _ = night.key
        latest = max(latest, day or latest)
        number = re.fullmatch(r"(?:Week|Night) (\d{1,9})", name or "")
        turn = 0 if day else int(number[1]) + 1 if number else 10**10
        placed.append(((night.season, day or latest, turn, night.position), night))
    return [night for _, night in sorted(placed, key=lambda pair: pair[0])]


def counting(nights: Sequence[Night], player: PlayerId, best: int) -> set[int]:
    """The places in `nights` of a player's `best` totals, or of all of them for 0."""
    attended = [at for at, night in enumerate(nights) if player in night.scores]
    attended.sort(key=lambda at: -nights[at].scores[player].points)
    return set(attended[: best or None])


def tally_nights(nights: Iterable[Night], best: int) -> dict[PlayerId, NightTally]:
    """Each player's season, in which their `best` nights count, or all of them for 0."""
    scores = defaultdict(list)
    for night in nights:
        for player, score in night.scores.items():
            scores[player].append(score)
    return {player: _tally(own, best) for player, own in scores.items()}


def _tally(scores: Sequence[NightScore], best: int) -> NightTally:
    totals = sorted((score.points for score in scores), reverse=True)
    return NightTally(
        attended=len(scores),
        total=sum(totals[: best or None]),
        high=totals[0],
        loners=sum(score.loners for score in scores),
        beyond_games=sum(score.points - score.game_points for score in scores),
    )
