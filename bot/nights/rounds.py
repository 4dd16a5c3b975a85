"""Seating a round, and ending one early."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.league.seasons import find_season
from bot.nights import attendance, chart, lifecycle
from bot.tables.service import Tables
from euchre.league.pairing import MAX_ROUNDS
from euchre.refusal import Refusal
from storage.league.results import season_seatings
from storage.nights import nights, rounds
from storage.nights.model import Attendee, Night
from storage.tables import Unreadable


class Seated(NamedTuple):
    """A night with its new round, and those who checked in but have no place in it."""

    night: Night
    busy: list[Attendee]  # at another table
    gone: list[Attendee]  # and so dropped


class AlreadyBegun(Refusal):
    """The same round was asked for twice."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Round {number} has already begun. `/night status` shows it.")


async def seat_round(tables: Tables, night: Night, *, ending: bool = False) -> Seated:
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
        if player.user_id not in released
        and await attendance.is_busy(tables, night, player.user_id)
    ]
    names = {player.user_id: player.name for player in staying if player not in busy}
    _check_enough(night, names, busy)
    if ending:
        await end_games(tables, night)

    season = (await find_season(db, night.guild_id)).number
    past = chart.season_rounds(
        await season_seatings(db, night.guild_id, names, except_night=night.id),
        await rounds.left_over_in_season(db, night.guild_id, season, except_night=night.id),
    )
    earlier = await rounds.places_of_night(db, night.id)
    # In a thread, so that moves at other tables are still answered while a full room is paired.
    places = await asyncio.to_thread(chart.next_places, night, names, earlier, past)
    async with db.transaction() as tx:
        if await lifecycle.hold_open(tx, night, tables.clock()) != night.round:
            raise AlreadyBegun(night.round + 1)
        await rounds.insert(tx, night.id, season, places)
        await nights.ask_repost(tx, night.id)
        for player in gone:
            await nights.drop(tx, night.id, player.user_id)
    return Seated(await lifecycle.find_night(db, night.guild_id, night.id), busy, gone)


def _check_enough(night: Night, names: Mapping[int, str], busy: list[Attendee]) -> None:
    needed = 1 if night.computers else 4
    if len(names) < needed:
        words = f"A round needs at least {needed} checked in and free to play, not {len(names)}."
        if busy:
            elsewhere = ", ".join(f"<@{player.user_id}>" for player in busy[:10])
            words += f" At another table, until they `/leave` it: {elsewhere}."
        raise Refusal(words)


async def end_games(tables: Tables, night: Night) -> None:
    """End the latest round's unfinished games, without results."""
    for booking in night.playing:
        assert booking.table_id
        with suppress(Unreadable):
            await tables.end(booking.table_id)
