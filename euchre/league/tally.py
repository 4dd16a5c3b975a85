"""Each player's totals for a season, added up game by game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from euchre.league.rating import FIRST_RATING, PROVISIONAL_GAMES, rating_changes
from euchre.seats import Score, Side

PlayerId: TypeAlias = int

FORM_GAMES = 5
_LEVEL = ord("P")  # a rating moves by at most STAKE, so every step is a printable character


def verdict(scored: int, conceded: int) -> str:
    """`W`, `L` or `T`."""
    return "W" if scored > conceded else "L" if scored < conceded else "T"


def best_against(score: Score, side: Side) -> int:
    """The highest score of the other sides, which is the one that this side had to beat."""
    return score[1 - side] if len(score) == 2 else max(score[:side] + score[side + 1 :])


class NightTally(NamedTuple):
    """One player's nights in a season."""

    attended: int = 0
    total: int = 0  # of the nights that count
    high: int = 0
    loners: int = 0
    beyond_games: int = 0  # the points of all their nights that come from no game


@dataclass(slots=True)
class Tally:
    """One player's season so far. A game of an odd length counts for everything but points."""

    games: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    conceded: int = 0
    rating: float = FIRST_RATING
    form: str = ""  # the last few verdicts, newest last
    steps: bytearray = field(default_factory=bytearray)  # how the rating moved, a byte a game
    odd_games: int = 0
    nights: NightTally = field(default_factory=NightTally)  # only in a table that needs them

    @property
    def ties(self) -> int:
        return self.games - self.wins - self.losses

    @property
    def scoring_games(self) -> int:
        """The games that count for points."""
        return self.games - self.odd_games

    @property
    def total_points(self) -> int:
        """The points of games, and of totals without games."""
        return self.points + self.nights.beyond_games

    @property
    def average(self) -> float:
        """Points a game, or 0 if none counts for points."""
        return self.points / max(self.scoring_games, 1)

    @property
    def win_rate(self) -> float:
        """A tie is half a win."""
        return (self.wins + self.ties / 2) / max(self.games, 1)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def ratings(self) -> list[int]:
        """The first rating, and then the rating after each game."""
        return list(accumulate((step - _LEVEL for step in self.steps), initial=round(FIRST_RATING)))

    def add(self, scored: int, conceded: int, change: float, *, odd_length: bool = False) -> None:
        self.games += 1
        self.wins += scored > conceded
        self.losses += scored < conceded
        if odd_length:
            self.odd_games += 1
        else:
            self.points += scored
            self.conceded += conceded
        self.steps.append(_LEVEL + round(self.rating + change) - round(self.rating))
        self.rating += change
        self.form = (self.form + verdict(scored, conceded))[-FORM_GAMES:]


def count_game(
    tallies: dict[PlayerId, Tally],
    players: Sequence[PlayerId | None],
    score: Score,
    *,
    odd_length: bool = False,
) -> None:
    """Add a game to its players, given in seat order. Ratings depend on the order of games.

    None is an unnamed guest, who has a newcomer's rating and no totals.
    """
    seated = [
        Tally() if player is None else tallies.get(player) or tallies.setdefault(player, Tally())
        for player in players
    ]
    changes = rating_changes([tally.rating for tally in seated], score)
    for side, change in enumerate(changes):
        conceded = best_against(score, side)
        for tally in seated[side :: len(score)]:
            tally.add(score[side], conceded, change, odd_length=odd_length)
