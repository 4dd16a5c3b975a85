"""Seating a round, and ending one early."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.competitions import attendance, chart, lifecycle
from bot.competitions.matches import end_game
from bot.competitions.model import Attendee, Booking, Competition, RoundPlace
from bot.competitions.terms import Pairing
from bot.core.runtime.timing import MINUTE
from bot.league.model import Entrant
from bot.league.seasons import find_season
from bot.tables.service import Tables
from euchre.league.pairing import MAX_ROUNDS
from euchre.refusal import Refusal
from storage.competitions import competitions, entries, matches, rounds
from storage.db.database import Reader, Transaction
from storage.league import players
from storage.league.results import season_seatings


class Seated(NamedTuple):
    """A night with its new round, and those who checked in but have no place in it."""

    night: Competition
    busy: list[Attendee]  # at another table
    gone: list[Attendee]  # and so dropped


class AlreadyBegun(Refusal):
    """The same round was asked for twice."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Round {number} has already begun. `/night status` shows it.")


def unfinished(night: Competition) -> bool:
    """Whether a table of the latest round is playing, or has no score that is as good as agreed."""
    return any(
        booking.round == night.round and not (booking.reports and booking.reports[0].stands_at)
        for booking in night.outstanding
    )


async def seat_round(tables: Tables, night: Competition, *, ending: bool = False) -> Seated:
    """Store the round after this night's latest. With `ending`, games still in play end for it."""
    db = tables.db
    if night.round >= MAX_ROUNDS:
        raise Refusal(f"A night has at most {MAX_ROUNDS} rounds. `/night close` ends it.")
    games = await attendance.tables_of(tables, night)
    staying = attendance.expected(night, games.values())
    gone = [player for player in night.players if player not in staying]
    released = {s.user_id for game in games.values() if game.live for s in game.sitters if s.seated}
    busy = [
        player
        for player in staying
        if not night.terms.in_person
        and player.user_id not in released
        and await attendance.is_busy(tables, night, player.user_id)
    ]
    names = {player.user_id: player.name for player in staying if player not in busy}
    _check_enough(night, names, busy)
    if ending:
        await end_games(tables, night)

    season = (await find_season(db, night.guild_id)).number
    places = await pair(db, night, names, season)
    async with lifecycle.changing(db, night, tables.clock()) as (tx, held):
        if held.round != night.round:
            raise AlreadyBegun(night.round + 1)
        await competitions.begin_round(tx, night.id, night.round + 1, season)
        await store_places(tx, held, places)
        await note_winners(tx, night, held)
        await matches.insert(tx, night.id, _bookings(night, places, tables.clock()))
        await competitions.ask_repost(tx, night.id)
        for player in gone:
            await entries.remove_attendee(tx, night.id, player.user_id)
    return Seated(await lifecycle.reloaded(db, night), busy, gone)


async def pair(
    db: Reader, night: Competition, names: Mapping[int, str], season: int, shuffle: int = 0
) -> list[RoundPlace]:
    """Places for these people in the round after `night.round`."""
    past = chart.season_rounds(
        await season_seatings(db, night.guild_id, names, except_night=night.id),
        await rounds.left_over_in_season(db, night.guild_id, season, except_night=night.id),
    )
    earlier = [place for place in await rounds.places(db, night.id) if place.round <= night.round]
    # In a thread, so that moves at other tables are still answered while a full room is paired.
    return await asyncio.to_thread(chart.next_places, night, names, earlier, past, shuffle)


async def store_places(tx: Transaction, night: Competition, places: Sequence[RoundPlace]) -> None:
    """Where a bye scores, the league must know whoever has one, even if they never play."""
    await rounds.insert(tx, night.id, places)
    for place in places:
        if night.terms.bye and place.number is None and place.user_id > 0:
            await players.enrol(tx, night.guild_id, Entrant(place.name, place.user_id))


async def note_winners(tx: Transaction, paired_from: Competition, held: Competition) -> None:
    """Keep which winners moved up from the round before, to tell if a later score differs."""
    if held.terms.pairing is Pairing.MOVE_UP and held.terms.in_person:
        winners = {booking.id: chart.winner_of(booking) for booking in paired_from.this_round}
        for booking in held.bookings:
            if booking.id in winners:
                await matches.update(tx, replace(booking, paired_on=winners[booking.id]))


def _bookings(night: Competition, places: Sequence[RoundPlace], now: float) -> list[Booking]:
    terms = night.terms
    due_at = now + terms.minutes * MINUTE if terms.minutes else None
    return [
        Booking(round=night.round + 1, number=number, due_at=due_at, deals=int(not terms.in_person))
        for number in sorted({place.number for place in places if place.number})
    ]


def _check_enough(night: Competition, names: Mapping[int, str], busy: list[Attendee]) -> None:
    needed = 1 if night.terms.computers else 4
    if len(names) < needed:
        words = f"A round needs at least {needed} checked in and free to play, not {len(names)}."
        if busy:
            elsewhere = ", ".join(f"<@{player.user_id}>" for player in busy[:10])
            words += f" At another table, until they `/leave` it: {elsewhere}."
        raise Refusal(words)


async def end_games(tables: Tables, night: Competition, *, at_their_scores: bool = False) -> None:
    """End the games in play at the bot's tables."""
    for booking in night.playing:
        await end_game(tables, booking, at_its_score=at_their_scores)
