"""A league as it is stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from euchre.league.nights import NightKey, Total
from euchre.league.play import HandCounts
from euchre.league.standings import Ranking
from euchre.league.tally import PlayerId
from euchre.seats import Score
from euchre.variant import Variant, variant_for

ALL_TIME = 0  # the number of the season that stands for all seasons together
HOST: PlayerId = 0  # the organiser of a change that was made from the command line


class Entrant(NamedTuple):
    """Someone as a command names them: a member with their display name, or just a name."""

    name: str
    user_id: int | None = None


class LeaguePlayer(NamedTuple):
    """Someone in one server's league, under a name that nobody else there has."""

    id: PlayerId
    name: str
    user_id: int | None = None  # None for a guest, and for a member who has been erased
    linked_to: PlayerId | None = None

    @property
    def person_id(self) -> int:
        """Their id at a night or a tournament: a member's own, or a negative one for a guest."""
        return self.user_id or -self.id


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    name: str
    ranking: Ranking


class Entry(NamedTuple):
    """The part of a result that an organiser can change: who sat where, and each side's score.

    Seats are as they were entered: links are not followed.
    """

    seats: tuple[PlayerId | None, ...]  # None for a computer or an unnamed guest
    score: Score
    voided: bool = False

    @property
    def variant(self) -> Variant:
        """Which of the seats share a score."""
        return variant_for(len(self.seats))


class LeagueResult(NamedTuple):
    """A finished game. One that the bot dealt has its table's id, and `plays`."""

    id: int
    entry: Entry
    sheet_key: str
    ranked: bool = True
    played_at: float | None = None
    round: str | None = None
    night_id: int | None = None
    loners: tuple[int, ...] | None = None  # made, by seat
    plays: tuple[HandCounts, ...] | None = None
    played_on: date | None = None  # a score sheet's date, in place of `played_at`
    odd_length: bool = False  # a pick-up game that was not of the server's usual length


class StoredTotal(NamedTuple):
    """A player's points for a night, which come from no game."""

    season: int
    night: NightKey
    player: PlayerId
    total: Total | None  # None takes back an earlier one
    extra: bool = False  # added to their games' points, rather than the whole night's total
    position: int = 0  # in the order of entry, once it is stored


class SheetImport(NamedTuple):
    """One stored score sheet: the ids of the games that it added, and how many totals."""

    number: int
    season: int
    games: range
    at: float
    undone: bool
    totals: int = 0


class Amendment(NamedTuple):
    """One step of a result's trail."""

    organiser: PlayerId
    at: float
    reason: str
    was: Entry


class KnownPlayers:
    """A server's players, with every linked guest standing for whom they are linked to."""

    def __init__(self, players: Iterable[LeaguePlayer]) -> None:
        self.players = {player.id: player for player in players}

    def __getitem__(self, player_id: PlayerId) -> LeaguePlayer:
        player = self.players[player_id]
        return self.players[player.linked_to] if player.linked_to else player
