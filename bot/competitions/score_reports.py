"""Scores from real tables: one side reports, and the other or an organiser answers."""

from collections.abc import Callable

from bot.competitions.accepted_scores import stand, stands_at_for
from bot.competitions.lifecycle import booking_in, changing
from bot.competitions.model import Asker, Booking, Competition, ScoreReport
from bot.competitions.namesakes import distinct_names
from bot.competitions.who_may_report import check_party, check_reporter, opponents
from euchre.league.reported_score import check_score
from euchre.league.typed import read_score
from euchre.refusal import Refusal
from euchre.seats import SEATS
from storage.competitions import matches, reports
from storage.core.preferences import server_settings
from storage.db.database import Database, Transaction


class Unfinished(Refusal):
    """An organiser has entered a score that only a game which was cut short can have."""


async def report(
    db: Database,
    competition: Competition,
    match_id: int,
    given: ScoreReport,
    asker: Asker,
    now: float,
) -> Booking:
    """Take a score. An organiser's stands at once, and so does one that both sides give."""
    async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
        booking = booking_in(competition, match_id)
        check_reporter(competition, booking, given.game, asker)
        given = await _checked(tx, competition, booking, given, asker, now)
        side = booking.side_of(asker.user_id)
        earlier = next((r for r in booking.reports if r.game == given.game), None)
        given = given._replace(side=side, reported_at=earlier.reported_at if earlier else now)
        agreed = earlier if earlier and _agree(earlier, given) else None
        if agreed:
            given = given._replace(loners=given.loners or agreed.loners)
        if asker.organiser or (agreed and agreed.side != side):
            await stand(tx, competition, booking, await reports.save(tx, match_id, given), now)
        elif not (agreed and agreed.loners == given.loners):
            disputed = bool(earlier and (earlier.disputed or earlier.side != side))
            stands_at = None if disputed else stands_at_for(competition, booking, given, now)
            await reports.save(tx, match_id, given._replace(disputed=disputed, stands_at=stands_at))
        return await matches.reloaded(tx, booking)


def _agree(one: ScoreReport, other: ScoreReport) -> bool:
    """Loners that only one of them counts are no disagreement."""
    return one.score == other.score and len({one.loners, other.loners} - {None}) < 2


async def _checked(
    tx: Transaction,
    competition: Competition,
    booking: Booking,
    given: ScoreReport,
    asker: Asker,
    now: float,
) -> ScoreReport:
    """The report, marked as stopped if its game did not run its course, where that is allowed."""
    rules = competition.terms.rules((await server_settings(tx, competition.guild_id)).rules)
    try:
        check_score(rules, given.score, given.loners, knockout=booking.knockout)
    except Refusal as refusal:
        time_is_up = booking.due_at is not None and now >= booking.due_at
        if not (competition.is_night and (time_is_up or asker.organiser)):
            raise
        check_score(rules, given.score, given.loners, stopped=True)
        if not (time_is_up or given.stopped):
            raise Unfinished(str(refusal)) from None
        return given._replace(stopped=True)
    return given._replace(stopped=False)


async def answer(
    db: Database,
    competition: Competition,
    match_id: int,
    report_id: int,
    asker: Asker,
    now: float,
    *,
    confirm: bool,
) -> Booking:
    """Confirm or dispute a report, as an opponent or an organiser."""
    async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
        booking = booking_in(competition, match_id)
        check_party(booking, asker)
        reported = _open_report(booking, report_id)
        if not (asker.organiser or asker.user_id in opponents(booking, reported)):
            raise Refusal(
                "Your side reported that, so the other side or an organiser answers it. "
                "To change it, `/report` again."
            )
        if confirm:
            await stand(tx, competition, booking, reported, now)
        else:
            await reports.dispute(tx, report_id)
        return await matches.reloaded(tx, booking)


def _open_report(booking: Booking, report_id: int) -> ScoreReport:
    for reported in booking.reports:
        if reported.id == report_id:
            return reported
    raise Refusal("That report has been settled or replaced since.")


async def discard(
    db: Database, competition: Competition, match_id: int, report_id: int, now: float
) -> None:
    """Throw out a report of a game that was not played, and any of later games."""
    async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
        reported = _open_report(booking_in(competition, match_id), report_id)
        await reports.discard(tx, match_id, reported.game)


def names_by_seat(night: Competition, booking: Booking) -> list[str]:
    names, seated = distinct_names(night), {place.seat: place for place in booking.places}
    return [
        names.get(seated[seat].user_id, seated[seat].name) if seat in seated else ""
        for seat in SEATS
    ]


async def enter_scores(
    db: Database, night: Competition, typed: Callable[[Booking], str], organiser: Asker, now: float
) -> list[tuple[Booking, Refusal]]:
    """Take an organiser's word for each table that has one. Returns those that were refused."""
    refused = []
    for booking in night.bookings:
        try:
            if text := typed(booking):
                given = ScoreReport(1, *read_score(text, names_by_seat(night, booking)))
                if given.score not in (game.score for game in booking.games):
                    await report(db, night, booking.id, given, organiser, now)
        except Refusal as refusal:
            refused.append((booking, refusal))
    return refused
