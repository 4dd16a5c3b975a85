"""The messages that a night or a tournament posts, each under a name that says which it is.

They follow from what is stored, so one that a crash or an outage held up is posted afterwards.
"""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from bot.competitions.accepted_scores import announced_as
from bot.competitions.matches import not_ready, reminder_time
from bot.competitions.model import Booking, Competition, Posted
from bot.competitions.reseating import may_pair_again, overturned
from bot.competitions.screens.match.score_forms import report_ending, report_notice
from bot.competitions.screens.night import in_person
from bot.competitions.screens.night.organising import pairing_overturned
from bot.competitions.screens.tournament import notices
from bot.competitions.screens.tournament.entries import invitation
from bot.competitions.tournament import Tournament
from bot.core.screens.screen import Screen
from euchre.seats import Side

_FORFEITS: tuple[set[Side], ...] = set(), {0}, {1}, {0, 1}


class Announcement(NamedTuple):
    """A message as it should be now. A score's notice also says which game it is about."""

    name: str
    screen: Screen
    match_id: int | None = None
    game: int | None = None


def chart_name(night: Competition) -> str:
    return f"chart {night.round}"


def announcements(competition: Competition, now: float, posted: Set[str]) -> Iterator[Announcement]:
    """Those that apply now, given the names of those that have been posted."""
    for booking in competition.bookings:
        for report in booking.reports:
            notice = report_notice(competition, booking, report)
            yield Announcement(announced_as(report), notice, booking.id, report.game)
    if not competition.closed:
        yield from starmap(Announcement, _while_open(competition, now, posted))


def last_words(competition: Competition, posted: Posted) -> Screen | None:
    """What one says once it no longer applies. None if its words can stay as they are."""
    if not posted.game:
        return None
    booking = next((b for b in competition.bookings if b.id == posted.match_id), None)
    if booking is None:
        return Screen(text="-# A score was reported for a match that has left the draw.")
    return Screen(text=report_ending(competition, booking, posted.game))


def _while_open(
    competition: Competition, now: float, posted: Set[str]
) -> Iterator[tuple[str, Screen]]:
    if competition.is_night:
        yield from _of_night(competition, now)
    elif competition.round:
        tournament = Tournament(competition)
        told = {int(name.split()[1]) for name in posted if name.startswith("forfeit ")}
        for booking in competition.bookings:
            if booking.forfeits or booking.id in told:
                name, may_start = _forfeit_name(booking, posted), _may_start(tournament, booking)
                if may_start or name not in posted:
                    notice = notices.forfeit_notice(tournament, booking)
                    yield name, notice if may_start else replace(notice, rows=())
        yield from _of_tournament(tournament, now)
    else:
        invited = (team for team in competition.teams if team.invited)
        yield from ((f"invitation {team.id}", invitation(competition, team)) for team in invited)


def _may_start(tournament: Tournament, booking: Booking) -> bool:
    return not (
        booking.live or booking.reports or booking.dealing or tournament.match(booking).over
    )


def _forfeit_name(booking: Booking, posted: Set[str]) -> str:
    """The name for the match's forfeits as they now are. It counts the changes announced."""

    def name(change: int, sides: Set[Side]) -> str:
        return f"forfeit {booking.id} {change} {sorted(sides)}"

    changes, told = 0, set[Side]()
    while found := [sides for sides in _FORFEITS if name(changes, sides) in posted]:
        changes, told = changes + 1, found[0]
    return name(changes - (told == booking.forfeits), booking.forfeits)


def _of_night(night: Competition, now: float) -> Iterator[tuple[str, Screen]]:
    if night.terms.in_person and night.this_round:
        yield chart_name(night), in_person.chart(night)
        if may_pair_again(night) and (tables := overturned(night)):
            yield (
                f"overturned {night.round} {night.this_round[0].id}",
                pairing_overturned(night, tables),
            )
        if any(b.next_game == 1 and b.due_at and b.due_at <= now for b in night.this_round):
            yield f"time {night.round}", in_person.time_is_up(night)


def _of_tournament(tournament: Tournament, now: float) -> Iterator[tuple[str, Screen]]:
    competition, next_up = tournament.competition, {booking.id for booking in tournament.next_up}
    if (level := tournament.draw.deadlock) and not level.settled:
        yield f"level {sorted(level.teams)}", notices.deadlock_notice(tournament, level)
    for booking in tournament.unplayed:
        if not _may_start(tournament, booking):
            continue
        if booking.games[-1].dealt if booking.games else booking.id in next_up:
            yield f"next {booking.id} {booking.next_game}", notices.up_next(tournament, booking)
        if (remind_at := reminder_time(competition, booking)) and now >= remind_at:
            yield f"due {booking.id} {booking.due_at:.0f}", notices.reminder(tournament, booking)
        calling = booking.call_ends_at and now < booking.call_ends_at
        if calling and not_ready(competition, booking):
            name = f"ready {booking.id} {booking.deals} {booking.called_at:.0f}"
            yield name, notices.ready_call(competition, booking)
