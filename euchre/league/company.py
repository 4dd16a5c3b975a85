"""How one player has fared with each partner and against each opponent."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from euchre.league.tally import PlayerId, best_against, verdict
from euchre.seats import Score, Seat


class SharedGames(NamedTuple):
    """Games with or against `other`, from the player's own side."""

    other: PlayerId
    wins: int
    losses: int
    ties: int

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.ties


class Company:
    """Everyone whom one player has sat with."""

    def __init__(self) -> None:
        # The verdicts of the games with, and against, each of them: `WWL`.
        self._partners: defaultdict[PlayerId | None, str] = defaultdict(str)
        self._opponents: defaultdict[PlayerId | None, str] = defaultdict(str)

    def add(self, players: Sequence[PlayerId | None], seat: Seat, score: Score) -> None:
        """Count a game that the player played in `seat`. None is an unnamed guest.

        Of three players, each has beaten whoever scored less.
        """
        sides = len(score)
        side = seat % sides
        for place in range(seat + 1, seat + len(players)):
            other = players[place % len(players)]
            if place % sides == side:
                self._partners[other] += verdict(score[side], best_against(score, side))
            else:
                self._opponents[other] += verdict(score[side], score[place % sides])

    def best_partner(self) -> SharedGames | None:
        """Most wins over losses, so that one lucky game does not beat a long good run."""
        return max(
            _records(self._partners),
            key=lambda record: (record.wins - record.losses, record.wins),
            default=None,
        )

    def opponents(self) -> list[SharedGames]:
        """The most often met first."""
        return sorted(_records(self._opponents), key=lambda record: -record.games)


def _records(verdicts: dict[PlayerId | None, str]) -> list[SharedGames]:
    return [
        SharedGames(other, *map(seen.count, "WLT"))
        for other, seen in verdicts.items()
        if other is not None
    ]
