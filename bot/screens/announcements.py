"""The messages that a night or a tournament posts once, each under a name that says which it is.

They follow from what is stored, so one that a crash or an outage held up is posted afterwards.
"""

from collections.abc import Iterator, Set

from bot.competitions.matches import READY_SECONDS, not_ready, reminder_time
from bot.competitions.recording import announced_as
from bot.competitions.tournament import Tournament
from bot.screens.match.reports import report_notice
from bot.screens.night import in_person
from bot.screens.screen import Screen
from bot.screens.tournament import notices
from bot.screens.tournament.entries import invitation
from euchre.seats import Side
from storage.competitions.model import Booking, Competition

_FORFEITS: tuple[set[Side], ...] = set(), {0}, {1}, {0, 1}


def chart_name(night: Competition) -> str:
    return f"chart {night.round}"


def announcements(
    competition: Competition, now: float, posted: Set[str]
) -> list[tuple[str, Screen]]:
    """Those that are owed, given the names of those that have been posted."""
    return [each for each in _applying(competition, now, posted) if each[0] not in posted]


def _applying(
    competition: Competition, now: float, posted: Set[str]
) -> Iterator[tuple[str, Screen]]:
    for booking in competition.bookings:
        for report in booking.reports:
            yield announced_as(report), report_notice(competition, booking, report)
    if competition.closed:
        return
    if competition.is_night:
        yield from _of_night(competition, now)
    elif competition.round:
        tournament = Tournament(competition)
        for booking in competition.bookings:
            if name := _untold_forfeit(booking, posted):
                yield name, notices.forfeit_notice(tournament, booking)
        yield from _of_tournament(tournament, now)
    else:
        invited = (team for team in competition.teams if team.invited)
        yield from ((f"invitation {team.id}", invitation(competition, team)) for team in invited)


def _untold_forfeit(booking: Booking, posted: Set[str]) -> str | None:
    """A name that counts the changes, if the match's forfeits are not as last announced."""

    def name(change: int, sides: Set[Side]) -> str:
        return f"forfeit {booking.id} {change} {sorted(sides)}"

    changes, told = 0, set[Side]()
    while found := [sides for sides in _FORFEITS if name(changes, sides) in posted]:
        changes, told = changes + 1, found[0]
    return None if told == booking.forfeits else name(changes, booking.forfeits)


def _of_night(night: Competition, now: float) -> Iterator[tuple[str, Screen]]:
    if night.terms.in_person and night.this_round:
        yield chart_name(night), in_person.chart(night)
        if any(b.next_game == 1 and b.due_at and b.due_at <= now for b in night.this_round):
            yield f"time {night.round}", in_person.time_is_up(night)


def _of_tournament(tournament: Tournament, now: float) -> Iterator[tuple[str, Screen]]:
    competition, next_up = tournament.competition, {booking.id for booking in tournament.next_up}
    for booking in tournament.unplayed:
        if booking.live or booking.reports or booking.dealing:
            continue
        if booking.games[-1].dealt if booking.games else booking.id in next_up:
            yield f"next {booking.id} {booking.next_game}", notices.up_next(tournament, booking)
        if (remind_at := reminder_time(competition, booking)) and now >= remind_at:
            yield f"due {booking.id} {booking.due_at:.0f}", notices.reminder(tournament, booking)
        calling = booking.called_at and now < booking.called_at + READY_SECONDS
        if calling and not_ready(competition, booking):
            name = f"ready {booking.id} {booking.deals} {booking.called_at:.0f}"
            yield name, notices.ready_call(competition, booking)
