"""The messages that a night or a tournament posts once, each under a name that says which it is.

They follow from what is stored, so one that a crash or an outage held up is posted afterwards.
"""

from collections.abc import Iterator

from bot.competitions.matches import READY_SECONDS, not_ready, reminder_time
from bot.competitions.recording import announced_as
from bot.competitions.tournament import Tournament
from bot.screens.match.reports import report_notice
from bot.screens.night import in_person
from bot.screens.screen import Screen
from bot.screens.tournament import notices
from bot.screens.tournament.entries import invitation
from storage.competitions.model import Competition


def chart_name(night: Competition) -> str:
    return f"chart {night.round}"


def announcements(competition: Competition, now: float) -> Iterator[tuple[str, Screen]]:
    """Those that apply now, whether or not they have been posted."""
    for booking in competition.bookings:
        for report in booking.reports:
            yield announced_as(report), report_notice(competition, booking, report)
    if competition.closed:
        return
    if competition.is_night:
        yield from _of_night(competition, now)
    elif competition.round:
        yield from _of_tournament(Tournament(competition), now)
    else:
        invited = (team for team in competition.teams if team.invited)
        yield from ((f"invitation {team.id}", invitation(competition, team)) for team in invited)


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
