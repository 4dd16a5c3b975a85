"""What players and organisers do to a match, other than report its score."""

from contextlib import suppress
from dataclasses import replace

from bot.competitions.attendance import is_busy
from bot.competitions.lifecycle import booking_in, changing
from bot.competitions.model import Booking, Competition
from bot.competitions.tournament import Tournament, match_of, redraw
from bot.core.runtime.timing import DAY, MINUTE
from bot.tables import motions
from bot.tables.service import Tables
from euchre.league.teams.match import Match
from euchre.refusal import Refusal
from euchre.seats import Side
from storage.competitions import entries, matches
from storage.core.stored_rules import Unreadable
from storage.db.database import Database

READY_SECONDS = 30 * MINUTE  # for the other three, after the first player's tap
LONGEST_EXTENSION = 60  # days


def standing_of(competition: Competition, booking: Booking) -> Match:
    """The match as it stands, withdrawals included."""
    if competition.is_night:
        return match_of(competition, booking)
    return Tournament(competition).match(booking)


def can_be_dealt(competition: Competition, booking: Booking) -> bool:
    """Whether it is a match that its players start at one of the bot's tables."""
    online = not (competition.is_night or competition.terms.in_person)
    return online and len(booking.members) == 4


def reminder_time(competition: Competition, booking: Booking) -> float | None:
    """A day before a match's due date, or halfway through a round of one day."""
    if competition.is_night or booking.due_at is None:
        return None
    return booking.due_at - min(DAY, competition.terms.days * DAY / 2)


def not_ready(competition: Competition, booking: Booking) -> list[int]:
    """The members whom its next game waits for."""
    ready = {p.user_id for p in competition.players if p.ready_for == booking.id}
    return [user_id for user_id in booking.members if user_id not in ready]


async def get_ready(
    tables: Tables, competition: Competition, match_id: int, user_id: int
) -> list[int]:
    """One player's tap. Returns who is still awaited: once nobody is, the game is dealt."""
    now = tables.clock()
    if await is_busy(tables, competition, user_id):
        raise Refusal("You are at another table. Finish that game or `/leave` it first.")
    async with changing(tables.db, competition, now) as (tx, competition):
        booking, player = booking_in(competition, match_id), competition.player(user_id)
        if player is None or user_id not in booking.members:
            raise Refusal(f"You do not play in match {booking.number}. **My match** shows yours.")
        _check_playable(competition, booking)
        awaited = not_ready(competition, booking)
        if booking.call_ends_at is None or now > booking.call_ends_at:
            booking = replace(booking, called_at=now, call_ends_at=now + READY_SECONDS)
            awaited = list(booking.members)
            await entries.clear_readiness(tx, competition.id, match_id)
        await entries.save_attendee(tx, competition.id, player._replace(ready_for=match_id))
        if not (awaited := [other for other in awaited if other != user_id]):
            booking = replace(booking, called_at=None, call_ends_at=None, deals=booking.deals + 1)
        await matches.update(tx, booking)
    return awaited


def _check_playable(competition: Competition, booking: Booking) -> None:
    called = f"Match {booking.number}"
    if standing_of(competition, booking).over:
        raise Refusal(f"{called} is over.")
    if not can_be_dealt(competition, booking):
        raise Refusal(f"{called} is not one for my tables. Play it in person, and `/report` it.")
    if booking.live or booking.dealing:
        raise Refusal(f"{called} is under way. `/hand` shows your cards.")
    if booking.reports:
        raise Refusal(f"{called} has a reported score, which must be settled first.")


async def call_off_deal(db: Database, competition: Competition, match_id: int, now: float) -> None:
    """Do not deal the game that its players were ready for."""
    async with changing(db, competition, now) as (tx, competition):
        booking = booking_in(competition, match_id)
        await matches.update(tx, replace(booking, deals=len(booking.table_ids)))


async def forfeit(
    db: Database,
    competition: Competition,
    match_id: int,
    sides: frozenset[Side],
    now: float,
    *,
    agreed: bool,
) -> None:
    """These sides lose the match, whatever its scores. With none, a forfeit is taken back."""
    async with changing(db, competition, now) as (tx, competition):
        booking = booking_in(competition, match_id)
        if competition.is_night:
            raise Refusal("A night has no forfeits.")
        await matches.update(tx, replace(booking, forfeits=sides))
        await redraw(tx, competition, now, agreed=agreed)


async def extend(
    db: Database, competition: Competition, match_id: int, days: int, now: float
) -> None:
    """Move the due date on, counting from today if it has passed."""
    async with changing(db, competition, now) as (tx, competition):
        booking = booking_in(competition, match_id)
        if competition.is_night or booking.due_at is None:
            raise Refusal("That match has no due date.")
        await matches.update(tx, replace(booking, due_at=max(booking.due_at, now) + days * DAY))


async def end_game(tables: Tables, booking: Booking, *, at_its_score: bool = False) -> None:
    """End the match's game in play: without a result, or at its score for the night only."""
    if booking.live and booking.table_id:
        with suppress(Unreadable):
            if at_its_score:
                await tables.change(booking.table_id, motions.stop)
            else:
                await tables.end(booking.table_id)
