"""A tournament as it stands, and keeping its stored matches equal to its draw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.competitions.lifecycle import reloaded
from bot.competitions.model import Booking, Competition
from bot.core.runtime.timing import DAY
from euchre.league.teams.draw import TournamentDraw, TournamentPlan, draw_tournament
from euchre.league.teams.match import Match
from euchre.refusal import Refusal
from storage.competitions import matches, reports
from storage.competitions.recent import Recent
from storage.db.database import Transaction

_TEAMS_FOR_SEMI_FINALS = 8


def match_of(competition: Competition, booking: Booking) -> Match:
    """A stored match with its results. A night's table is a match of one game, of sides 0 and 1."""
    terms, teams = competition.terms, booking.teams or (0, 1)
    return Match(
        booking.round,
        teams,
        booking.knockout,
        terms.best_of(knockout=booking.knockout),
        tuple(game.score for game in booking.games if not game.voided),
        frozenset(teams[side] for side in booking.forfeits),
    )


def qualifiers(competition: Competition) -> int:
    """How many teams go on from the round robin, where a knockout follows."""
    teams = len(competition.teams)
    usual = 4 if teams >= _TEAMS_FOR_SEMI_FINALS else 2
    return max(2, min(competition.terms.qualifiers or usual, teams))


class _Drawn(NamedTuple):
    """A draw, and how the stored matches stand in it."""

    draw: TournamentDraw
    matches: dict[int, Match]  # by booking id, with the forfeits of teams that have withdrawn
    unplayed: set[int]
    undrawn: set[int]
    unbooked: list[Match]


class Tournament:
    """A competition of teams that has started, with the draw that follows from its results."""

    def __init__(self, competition: Competition) -> None:
        self.competition = competition
        self.names = {team.id: team.name for team in competition.teams}
        earlier = _recent.get(competition.id)
        self._stored: dict[int, Match] = self._matches(earlier)
        alike = earlier and self._is_drawn_like(earlier)
        self._drawn: _Drawn = earlier._drawn if earlier and alike else self._draw()
        self.draw = self._drawn.draw
        _recent.keep(competition.id, self)

    def _matches(self, earlier: "Tournament | None") -> dict[int, Match]:
        """By booking id. Only those that have changed since `earlier` are worked out again."""
        competition, bookings, known = self.competition, self.competition.bookings, {}
        if earlier and earlier.competition.terms == competition.terms:
            if earlier.competition.bookings is bookings:
                return earlier._stored
            pairs = zip(earlier.competition.bookings, bookings, strict=False)
            known = {was.id: earlier._stored[was.id] for was, booking in pairs if was is booking}
        return {b.id: known.get(b.id) or match_of(competition, b) for b in bookings}

    def _is_drawn_like(self, earlier: "Tournament") -> bool:
        now, was = self.competition, earlier.competition
        return (now.terms, now.teams, self._stored) == (was.terms, was.teams, earlier._stored)

    def _draw(self) -> _Drawn:
        competition = self.competition
        terms, teams = competition.terms, competition.teams
        plan = TournamentPlan(
            terms.format,
            tuple(self.names),
            terms.round_robin_best_of,
            terms.knockout_best_of,
            qualifiers(competition),
        )
        gone = sorted((team for team in teams if team.withdrawn), key=lambda team: team.withdrawn)
        draw = draw_tournament(
            plan,
            [match for match in self._stored.values() if match.begun],
            [team.id for team in gone if not team.left_knockout],
            [team.id for team in gone if team.left_knockout],
            struck_out=[team.id for team in gone if team.struck_out],
            precedence={team.id: team.precedence for team in teams},
        )
        unmet = {match.key: match for match in draw.matches}
        standing, undrawn = dict(self._stored), set()
        for match_id, stored in self._stored.items():
            if (drawn := unmet.pop(stored.key, None)) is None:
                undrawn.add(match_id)
            elif drawn.forfeited:
                standing[match_id] = replace(stored, forfeited=drawn.forfeited)
        unplayed = {match_id for match_id, match in standing.items() if not match.over}
        return _Drawn(draw, standing, unplayed, undrawn, list(unmet.values()))

    def match(self, booking: Booking) -> Match:
        """The booking's match, forfeited by a team that has withdrawn."""
        return self._drawn.matches[booking.id]

    def stage(self, booking: Booking) -> str:
        """`Round 2`, or `Semi-finals`."""
        bracket = self.draw.bracket
        if booking.knockout and bracket:
            return bracket.round_name(booking.round)
        return "Knockout" if booking.knockout else f"Round {booking.round}"

    @property
    def unplayed(self) -> list[Booking]:
        """The matches that are not over, earliest first."""
        return self._bookings(self._drawn.unplayed)

    @property
    def next_up(self) -> list[Booking]:
        """The matches that are both their teams' earliest, and so can all be played at once."""
        waiting: set[int] = set()
        found = []
        for booking in self.unplayed:
            if waiting.isdisjoint(booking.teams or ()):
                found.append(booking)
            waiting.update(booking.teams or ())
        return found

    @property
    def unbooked(self) -> list[Match]:
        """The drawn matches that are not stored yet."""
        return self._drawn.unbooked

    @property
    def undrawn(self) -> list[Booking]:
        """The stored matches whose teams are not drawn to meet there any more."""
        return self._bookings(self._drawn.undrawn)

    def _bookings(self, ids: set[int]) -> list[Booking]:
        return [booking for booking in self.competition.bookings if booking.id in ids]


_recent: Recent[Tournament] = Recent()


class WouldUnseat(Refusal):
    """A change would take matches that have been played out of the draw."""

    def __init__(self, tournament: Tournament, bookings: Sequence[Booking]) -> None:
        super().__init__("That would undo a later match, which has been played. Ask an organiser.")
        self.tournament, self.bookings = tournament, bookings


async def redraw(
    tx: Transaction, competition: Competition, now: float, *, agreed: bool = False
) -> None:
    """Follow a change of results, in its transaction. Only if `agreed` is a played match undone."""
    if competition.is_night:
        return
    tournament = Tournament(competition := await reloaded(tx, competition))
    undrawn = tournament.undrawn
    for booking in undrawn:
        if booking.live:
            raise Refusal(
                f"That would undo match {booking.number}, which is being played in "
                f"<#{booking.thread_id}>. Use `/table end` there first."
            )
    begun = [b for b in undrawn if b.games or b.forfeits or b.reports]
    if begun and not agreed:
        raise WouldUnseat(tournament, begun)
    for booking in undrawn:
        await matches.remove(tx, booking.id)
    for booking in competition.outstanding:
        if tournament.match(booking).forfeited:
            await reports.discard(tx, booking.id)
    if unbooked := tournament.unbooked:
        last = max((booking.number for booking in competition.bookings), default=0)
        bookings = [_booked(competition, m, at, now) for at, m in enumerate(unbooked, last + 1)]
        await matches.insert(tx, competition.id, bookings)


def _booked(competition: Competition, match: Match, number: int, now: float) -> Booking:
    """A round robin is booked whole at its start, and a knockout match once its teams are known."""
    period = competition.terms.days * DAY
    due_at = now + period * (1 if match.knockout else match.round) if period else None
    return Booking(
        round=match.round, number=number, teams=match.teams, knockout=match.knockout, due_at=due_at
    )
