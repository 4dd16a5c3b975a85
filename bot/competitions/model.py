"""A night or a tournament as it is stored. A guest's `user_id` is negative."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.competitions.terms import CompetitionKind, CompetitionTerms
from euchre.seats import Score, Seat, Side, side_of

NO_WINNER = 2


class Attendee(NamedTuple):
    """Someone who is checked in to a night, or is in a team."""

    user_id: int
    name: str
    round: int = 0  # the night's latest when they last checked in
    host_id: int | None = None  # who brought this guest
    team_id: int | None = None
    position: int = 0  # in the team, whose first two play
    ready_for: int | None = None  # a match
    spare: bool = False  # a substitute from outside the team


class Team(NamedTuple):
    """A named pair, and any who have given way to substitutes."""

    id: int
    name: str
    invited: int | None = None  # the partner whose consent it waits for
    seed: int = 0
    withdrawn: int = 0  # its place in the order of leaving
    left_knockout: bool = False
    players: tuple[Attendee, ...] = ()
    struck_out: bool = False  # it left a round robin, whose table then counts forfeits for it
    precedence: int = 0  # among teams level for the last qualifying place; 0 until it is chosen


class RoundPlace(NamedTuple):
    """Where one person is in a round. A bye has no table number and no seat."""

    round: int
    user_id: int
    name: str
    number: int | None
    seat: Seat | None
    left_over: bool


class MatchGame(NamedTuple):
    """A match's game as the league has it, corrections included."""

    id: int
    score: Score
    voided: bool
    dealt: bool  # by the bot


class ScoreReport(NamedTuple):
    """The score of a game played in person, as one side or an organiser gives it."""

    game: int  # of its match, from 1
    score: Score
    loners: tuple[int, ...] | None = None  # made, by seat
    stopped: bool = False  # early, so that it counts for its night only
    side: Side | None = None
    reported_at: float = 0
    stands_at: float | None = None  # None if it stands only when confirmed
    disputed: bool = False
    id: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Booking:
    """A stored match: a table of a night's round, or a meeting of two teams."""

    id: int = 0
    round: int
    number: int  # within a night's round, or within a whole tournament
    places: tuple[RoundPlace, ...] = ()  # a team's are of those who would play for it now
    teams: tuple[int, int] | None = None  # the first sits North and South
    knockout: bool = False
    forfeits: frozenset[Side] = frozenset()
    due_at: float | None = None  # its due date, or the end of its round's time
    called_at: float | None = None  # when the first of its players was ready
    call_ends_at: float | None = None  # and when the others stop being waited for
    deals: int = 0  # how many games the bot has been asked to deal
    thread_id: int | None = None
    given_up: bool = False
    paired_on: int | None = None  # the side that had won when winners moved up, or `NO_WINNER`
    table_ids: tuple[int, ...] = ()
    live: bool = False  # whether the last of those is being played
    games: tuple[MatchGame, ...] = ()
    reports: tuple[ScoreReport, ...] = ()  # those that do not stand yet

    @property
    def table_id(self) -> int | None:
        """Its latest game at one of the bot's tables."""
        return self.table_ids[-1] if self.table_ids else None

    @property
    def dealing(self) -> bool:
        """Whether a game has been asked for whose table is not open yet."""
        return len(self.table_ids) < self.deals

    @property
    def next_game(self) -> int:
        """The number of the game after those that are played or reported."""
        return len(self.games) + len(self.reports) + 1

    @property
    def members(self) -> tuple[int, ...]:
        """Its players who are on Discord."""
        return tuple(place.user_id for place in self.places if place.user_id > 0)

    def side_of(self, user_id: int) -> Side | None:
        """None for someone who does not play in it."""
        seat = next((place.seat for place in self.places if place.user_id == user_id), None)
        return None if seat is None else side_of(seat)

    def side(self, side: Side) -> list[RoundPlace]:
        return [p for p in self.places if p.seat is not None and side_of(p.seat) == side]


@dataclass(frozen=True, slots=True, kw_only=True)
class Competition:
    """A night or a tournament. Once closed, it waits only for what is `outstanding`."""

    id: int
    guild_id: int
    channel_id: int
    kind: CompetitionKind
    terms: CompetitionTerms
    closed: bool = False
    settled: bool = False  # its results are posted
    round: int = 0  # a night's latest; 1 for a tournament that has started
    reposts: int = 0
    season: int = 0  # of its latest round
    organiser_id: int | None = None  # who opened it
    players: tuple[Attendee, ...] = ()
    teams: tuple[Team, ...] = ()
    bookings: tuple[Booking, ...] = ()  # of an online night, only the latest round's
    byes: tuple[RoundPlace, ...] = ()  # of a night's latest round

    @property
    def is_night(self) -> bool:
        return self.kind is CompetitionKind.NIGHT

    @property
    def organisers(self) -> tuple[int, ...]:
        """Whom to mention when something waits for an organiser."""
        return (self.organiser_id,) if self.organiser_id else ()

    @property
    def this_round(self) -> list[Booking]:
        """The tables of a night's latest round."""
        return [booking for booking in self.bookings if booking.round == self.round]

    @property
    def unopened(self) -> list[Booking]:
        """The matches with a game still to be dealt. Closing gives them up."""
        return [b for b in self.bookings if b.dealing and not self.closed]

    @property
    def playing(self) -> list[Booking]:
        """The matches with a game under way at one of the bot's tables."""
        return [booking for booking in self.bookings if booking.live]

    @property
    def outstanding(self) -> list[Booking]:
        """The matches that results wait for: in play, or with a score that is not settled."""
        scores_due = self.is_night and self.terms.in_person
        return [
            booking
            for booking in self.bookings
            if booking.live
            or booking.reports
            or (scores_due and not (booking.games or booking.given_up))
        ]

    def player(self, user_id: int) -> Attendee | None:
        return next((player for player in self.players if player.user_id == user_id), None)

    def team_of(self, user_id: int) -> Team | None:
        player = self.player(user_id)
        return next((team for team in self.teams if player and team.id == player.team_id), None)


class Posted(NamedTuple):
    """An announcement's message."""

    name: str
    channel_id: int
    message_id: int | None  # None if it is gone or unknown
    shown: str | None  # a digest of its screen, for as long as it has buttons
    match_id: int | None  # with `game`, whose reported score it tells of
    game: int | None


class Asker(NamedTuple):
    """Who has tapped or typed."""

    user_id: int
    organiser: bool
