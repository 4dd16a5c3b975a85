"""Scores from real tables: one side reports, and the other, time or an organiser confirms.

A score that stands is an ordinary result of the league.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.competitions.lifecycle import booking_in, changing, reloaded
from bot.competitions.matches import standing_of
from bot.competitions.tournament import Tournament, match_of, redraw
from bot.runtime.timing import HOUR, MINUTE
from euchre.league.reported_score import check_score
from euchre.league.teams.match import Match
from euchre.refusal import Refusal
from storage.competitions import matches, reports
from storage.competitions.model import Booking, Competition, ScoreReport
from storage.database import Database, Transaction, next_id
from storage.league import players, results, seasons
from storage.league.model import Entrant, Entry, LeagueResult
from storage.preferences import server_settings

STANDS_AFTER = 10 * MINUTE
DATED_STANDS_AFTER = 48 * HOUR


class Asker(NamedTuple):
    """Who has tapped or typed."""

    user_id: int
    organiser: bool


class Unfinished(Refusal):
    """An organiser has entered a score that only a game which was cut short can have."""


def may_be_reported(competition: Competition, booking: Booking, match: Match) -> bool:
    """Whether the match can have another game, after those that have been reported."""
    if competition.is_night:
        return competition.terms.in_person and booking.next_game == 1
    reported = replace(match, scores=(*match.scores, *(r.score for r in booking.reports)))
    dealing = booking.live or len(booking.table_ids) < booking.deals
    return not (reported.over or dealing or competition.closed)


def awaiting_scores(competition: Competition, user_id: int) -> list[Booking]:
    """This member's matches with a score to report or settle: a night's latest first."""
    theirs = [booking for booking in competition.bookings if user_id in booking.members]
    if not theirs:
        return []
    match = (
        partial(match_of, competition) if competition.is_night else Tournament(competition).match
    )
    found = [b for b in theirs if b.reports or may_be_reported(competition, b, match(b))]
    return found[::-1] if competition.is_night else found


def check_reporter(competition: Competition, booking: Booking, game: int, asker: Asker) -> None:
    """Refuses unless this person may give the score of that game of the match."""
    _check_party(booking, asker)
    if any(report.game == game for report in booking.reports):
        return
    if game < booking.next_game and booking.games:
        played = booking.games[max(0, min(game, len(booking.games)) - 1)]
        raise Refusal(
            f"That score is in already: {played.score[0]}–{played.score[1]}. If it is wrong, "
            f"an organiser can `/league correct` game {played.id}."
        )
    match = standing_of(competition, booking)
    if game != booking.next_game or not may_be_reported(competition, booking, match):
        raise Refusal("That match has no game waiting for a score.")


def _check_party(booking: Booking, asker: Asker) -> None:
    if booking.side_of(asker.user_id) is None and not asker.organiser:
        raise Refusal(
            "That score is for its own four players, or an organiser. `/report` is yours."
        )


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
            await _stand(tx, competition, booking, await reports.save(tx, match_id, given), now)
        elif not (agreed and agreed.loners == given.loners):
            disputed = bool(earlier and (earlier.disputed or earlier.side != side))
            stands_at = None if disputed else _stands_at(competition, booking, given, now)
            await reports.save(tx, match_id, given._replace(disputed=disputed, stands_at=stands_at))
        return booking_in(await reloaded(tx, competition), match_id)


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


def opponents(booking: Booking, reported: ScoreReport) -> tuple[int, ...]:
    """The members who can confirm or dispute a report."""
    return tuple(user for user in booking.members if booking.side_of(user) != reported.side)


def _stands_at(
    competition: Competition, booking: Booking, reported: ScoreReport, now: float
) -> float | None:
    if not opponents(booking, reported):
        return None
    return now + (DATED_STANDS_AFTER if competition.terms.days else STANDS_AFTER)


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
        _check_party(booking, asker)
        reported = _open_report(booking, report_id)
        if not (asker.organiser or asker.user_id in opponents(booking, reported)):
            raise Refusal(
                "Your side reported that, so the other side or an organiser answers it. "
                "To change it, `/report` again."
            )
        if confirm:
            await _stand(tx, competition, booking, reported, now)
        else:
            await reports.dispute(tx, report_id)
        return booking_in(await reloaded(tx, competition), match_id)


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


def standing_times(competition: Competition) -> dict[int, float]:
    """By match id, when the first of its reports will stand unless it is disputed."""
    firsts = ((b.id, b.reports[0].stands_at) for b in competition.bookings if b.reports)
    return {match_id: at for match_id, at in firsts if at is not None}


async def let_stand(db: Database, competition: Competition, match_id: int, now: float) -> None:
    """Record the match's first report, if its time has passed without a dispute."""
    async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
        if standing_times(competition).get(match_id, now + 1) <= now:
            booking = booking_in(competition, match_id)
            await _stand(tx, competition, booking, booking.reports[0], now)


async def stop_waiting(db: Database, competition: Competition, now: float) -> None:
    """Let undisputed reports stand now, and go without every other score that is still out."""
    async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
        for booking in competition.outstanding:
            for reported in booking.reports:
                if reported.stands_at is None:
                    break
                await _record(tx, competition, booking, reported)
            await reports.discard(tx, booking.id)
            await matches.update(tx, replace(booking, given_up=True))
        if competition.round:
            await redraw(tx, competition, now)


async def _stand(
    tx: Transaction, competition: Competition, booking: Booking, reported: ScoreReport, now: float
) -> None:
    # Or a later game could decide the match, and an earlier one then change its points.
    if booking.reports and booking.reports[0].game < reported.game:
        raise Refusal(f"The score of game {booking.reports[0].game} must be settled first.")
    await _record(tx, competition, booking, reported)
    await redraw(tx, competition, now)


async def _record(
    tx: Transaction, competition: Competition, booking: Booking, reported: ScoreReport
) -> None:
    guild_id = competition.guild_id
    seats: list[int | None] = [None] * 4  # which stays for someone who has been erased
    for place in booking.places:
        assert place.seat is not None
        person = Entrant(place.name, place.user_id if place.user_id > 0 else None)
        seats[place.seat] = (await players.enrol(tx, guild_id, person)).id
    # A guest may have been linked to a member who sits at the same table.
    links = await players.links(tx, guild_id)
    four_people = len({links.get(seat, seat) for seat in seats if seat}) == 4
    result = LeagueResult(
        await next_id(tx, "tables"),
        Entry(tuple(seats), reported.score),
        results.new_sheet_key(),
        ranked=four_people and not reported.stopped,
        played_at=reported.reported_at,
        night_id=competition.id if competition.is_night else None,
        loners=reported.loners,
    )
    season = await seasons.lock(tx, guild_id)
    await results.insert(
        tx, guild_id, season, await results.new_positions(tx, guild_id, 1), [result]
    )
    await reports.set_result(tx, reported.id, result.id)
