"""A seeded knockout, drawn from its seeds and the matches played so far."""

from collections.abc import Sequence
from dataclasses import dataclass

from euchre.league.teams.match import Match, PlayedMatches, TeamId


@dataclass(frozen=True, slots=True)
class BracketSlot:
    """A place for a match. A team is None if it is not yet known, or if nobody will come."""

    teams: tuple[TeamId | None, TeamId | None]
    match: Match | None = None  # once both teams are known
    bye: bool = False  # at most one team will ever be here

    @property
    def winner(self) -> TeamId | None:
        """The team that goes on, once that is known."""
        if self.bye:
            return next((team for team in self.teams if team is not None), None)
        return self.match.winner if self.match else None


@dataclass(frozen=True, slots=True)
class Bracket:
    """Rounds from first to final. Slots 2n and 2n + 1 lead to slot n of the next round."""

    seeds: tuple[TeamId, ...]
    rounds: tuple[tuple[BracketSlot, ...], ...]

    @property
    def matches(self) -> list[Match]:
        """Those whose teams are known, round by round."""
        return [slot.match for slots in self.rounds for slot in slots if slot.match]

    @property
    def champion(self) -> TeamId | None:
        return self.rounds[-1][0].winner

    def round_name(self, number: int) -> str:
        """`Final`, `Semi-finals`, `Round of 16`, for a round counted from 1."""
        slots = len(self.rounds[number - 1])
        names = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}
        return names.get(slots, f"Round of {2 * slots}")


def knockout(seeds: Sequence[TeamId], best_of: int, played: PlayedMatches) -> Bracket:
    """The bracket as it stands. The best seeds come first, get the byes, and meet last."""
    order = [0, 1]
    while len(order) < len(seeds):
        order = [seed for kept in order for seed in (kept, 2 * len(order) - 1 - kept)]
    # Each way into the round: the team that has come by it, and whether it is closed for good.
    ways: list[tuple[TeamId | None, bool]] = [
        (seeds[seed], False) if seed < len(seeds) else (None, True) for seed in order
    ]
    rounds: list[tuple[BracketSlot, ...]] = []
    while len(ways) > 1:
        slots, onward = [], []
        for (one, one_closed), (other, other_closed) in zip(ways[::2], ways[1::2], strict=True):
            match, closed = None, one_closed and other_closed
            if one is not None and other is not None:
                drawn = Match(len(rounds) + 1, (one, other), knockout=True, best_of=best_of)
                match = played.fill_in(drawn)
                closed = len(match.forfeited) == 2
            slots.append(BracketSlot((one, other), match, bye=one_closed or other_closed))
            onward.append((slots[-1].winner, closed))
        rounds.append(tuple(slots))
        ways = onward
    return Bracket(tuple(seeds), tuple(rounds))
