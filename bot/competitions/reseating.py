"""Changing a round that is already seated at real tables."""

from collections.abc import Sequence, Set
from dataclasses import replace

from bot.competitions import chart, rounds
from bot.competitions.lifecycle import changing
from bot.competitions.model import NO_WINNER, Attendee, Booking, Competition, RoundPlace
from bot.competitions.terms import Pairing
from euchre.refusal import Refusal
from storage.competitions import competitions, matches
from storage.competitions import rounds as stored
from storage.db.database import Database, Transaction

_TABLE = 4


def places_now(night: Competition) -> list[RoundPlace]:
    """The latest round's places, byes last."""
    return [*(place for booking in night.this_round for place in booking.places), *night.byes]


def unseated(night: Competition) -> list[Attendee]:
    """Those who are checked in and at no table: latecomers, and those on a bye."""
    seated = {place.user_id for booking in night.this_round for place in booking.places}
    return [player for player in night.players if player.user_id not in seated]


def _has_score(booking: Booking) -> bool:
    return bool(booking.games or booking.reports)


def movable(night: Competition) -> list[RoundPlace]:
    """The places of those at a table with no score, and a bye for each who is at none."""
    seats = [place for b in night.this_round if not _has_score(b) for place in b.places]
    byes = [RoundPlace(night.round, p.user_id, p.name, None, None, True) for p in unseated(night)]
    return [*seats, *byes] if seats else []


def may_pair_again(night: Competition) -> bool:
    return bool(night.this_round) and not any(map(_has_score, night.this_round))


def may_seat_latecomers(night: Competition) -> bool:
    return bool(night.round) and len(unseated(night)) >= _TABLE


def overturned(night: Competition) -> list[Booking]:
    """The last round's tables whose winners are not the ones who were moved up from them."""
    return [
        booking
        for booking in night.bookings
        if booking.round == night.round - 1 and booking.paired_on is not None
        if chart.winner_of(booking) not in (booking.paired_on, NO_WINNER)
    ]


def check_round(night: Competition, number: int) -> None:
    """Refuses unless this is the latest round, and at real tables."""
    if not night.terms.in_person:
        raise Refusal("Only a round in person can be reseated. Online, its cards are dealt.")
    if not number or number != night.round:
        raise Refusal(f"Round {number} is not the one being played. **Organise** has that one.")


async def swap(
    db: Database, night: Competition, number: int, user_ids: Set[str], now: float
) -> None:
    """Two people take each other's places. Someone who has dropped out gets no bye by it."""
    async with changing(db, night, now) as (tx, night):
        check_round(night, number)
        if len(user_ids) != 2:
            raise Refusal(f"Pick two people to swap, not {len(user_ids)}.")
        pair = [place for place in movable(night) if str(place.user_id) in user_ids]
        if len(pair) != 2:
            raise Refusal("One of them has left, or their table has a score. Correct that game.")
        if all(place.number is None for place in pair):
            raise Refusal("Neither of them has a seat.")
        swapped = [
            theirs._replace(user_id=own.user_id, name=own.name)
            for own, theirs in (pair, pair[::-1])
            if theirs.number or night.player(own.user_id)
        ]
        others = [place for place in places_now(night) if str(place.user_id) not in user_ids]
        await _reseat(tx, night, [*others, *swapped])


async def pair_again(db: Database, night: Competition, number: int, now: float) -> None:
    """Pair the latest round afresh, from whoever is checked in and from the scores as they are."""
    check_round(night, number)
    names = {player.user_id: player.name for player in night.players}
    if len(names) < _TABLE:
        raise Refusal(f"A round needs at least {_TABLE} checked in, not {len(names)}.")
    before = replace(night, round=number - 1)
    places = await rounds.pair(db, before, names, night.season, shuffle=night.reposts)
    async with changing(db, night, now) as (tx, night):
        check_round(night, number)
        if not may_pair_again(night):
            raise Refusal(f"Round {number} has a score, so it cannot be paired again.")
        await rounds.note_winners(tx, before, night)
        await _reseat(tx, night, places)


async def seat_latecomers(db: Database, night: Competition, number: int, now: float) -> None:
    """Make new tables of those who are at none. The others stay where they are."""
    check_round(night, number)
    names = {player.user_id: player.name for player in unseated(night)}
    if len(names) < _TABLE:
        raise Refusal(f"Another table takes {_TABLE} who have no seat, and there are {len(names)}.")
    before = replace(night, round=number - 1, terms=replace(night.terms, pairing=Pairing.ROTATE))
    places = await rounds.pair(db, before, names, night.season)
    async with changing(db, night, now) as (tx, night):
        check_round(night, number)
        if names.keys() != {player.user_id for player in unseated(night)}:
            raise Refusal("Someone has just come, gone or been seated. Try again.")
        last = max((booking.number for booking in night.this_round), default=0)
        new = {p.user_id: p._replace(number=last + p.number) for p in places if p.number}
        others = [place for place in places_now(night) if place.user_id not in new]
        await _reseat(tx, night, [*others, *new.values()])


async def _reseat(tx: Transaction, night: Competition, places: Sequence[RoundPlace]) -> None:
    """Store the round's new places. A table that changes is a new match, which a score form that
    was opened for its old players cannot reach.
    """
    numbers = {place.number for place in places if place.number}
    due_at = next((booking.due_at for booking in night.this_round), None)
    for booking in night.this_round:
        if set(booking.places) == {place for place in places if place.number == booking.number}:
            numbers.discard(booking.number)
        else:
            await matches.remove(tx, booking.id)
    await stored.clear(tx, night.id, night.round)
    await rounds.store_places(tx, night, places)
    new = [Booking(round=night.round, number=number, due_at=due_at) for number in sorted(numbers)]
    await matches.insert(tx, night.id, new)
    await competitions.ask_repost(tx, night.id)
