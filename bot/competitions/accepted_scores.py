"""When a reported score stands, and making it an ordinary result of the league."""

from dataclasses import replace

from bot.competitions.lifecycle import booking_in, changing
from bot.competitions.model import Booking, Competition, ScoreReport
from bot.competitions.tournament import redraw
from bot.competitions.who_may_report import opponents
from bot.core.runtime.timing import HOUR, MINUTE
from bot.league.model import Entrant, Entry, LeagueResult
from euchre.refusal import Refusal
from storage.competitions import announcements, matches, reports
from storage.db.database import Database, Transaction, next_id
from storage.league import players, results, seasons

STANDS_AFTER = 10 * MINUTE
DATED_STANDS_AFTER = 48 * HOUR


def stands_at_for(
    competition: Competition, booking: Booking, reported: ScoreReport, now: float
) -> float | None:
    """None if no opponent is on Discord to be asked, so that an organiser must confirm it."""
    if not opponents(booking, reported):
        return None
    return now + (DATED_STANDS_AFTER if competition.terms.days else STANDS_AFTER)


def announced_as(reported: ScoreReport) -> str:
    """The name of the announcement that tells of a report as it now is."""
    return f"{'dispute' if reported.disputed else 'report'} {reported.id}"


def standing_times(competition: Competition) -> dict[int, float]:
    """By match id, when the first of its reports will stand unless it is disputed."""
    firsts = ((b.id, b.reports[0].stands_at) for b in competition.bookings if b.reports)
    return {match_id: at for match_id, at in firsts if at is not None}


async def let_stand(db: Database, competition: Competition, match_id: int, now: float) -> None:
    """Record the match's first report, if its time has passed without a dispute.

    If the opponents have not been told of it, as after an outage, their time begins again.
    """
    async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
        if standing_times(competition).get(match_id, now + 1) > now:
            return
        booking = booking_in(competition, match_id)
        reported = booking.reports[0]
        if await announcements.is_posted(tx, competition.id, announced_as(reported)):
            await stand(tx, competition, booking, reported, now)
        else:
            later = stands_at_for(competition, booking, reported, now)
            await reports.save(tx, match_id, reported._replace(stands_at=later))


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


async def stand(
    tx: Transaction, competition: Competition, booking: Booking, reported: ScoreReport, now: float
) -> None:
    """Record a report that is agreed, and redraw."""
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
        round=str(booking.round) if competition.is_night else None,
        night_id=competition.id if competition.is_night else None,
        loners=reported.loners,
    )
    season = await seasons.lock(tx, guild_id)
    await results.insert(
        tx, guild_id, season, await results.new_positions(tx, guild_id, 1), [result]
    )
    await reports.set_result(tx, reported.id, result.id)
