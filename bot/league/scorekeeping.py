"""What an organiser does to results: record, correct and void."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from itertools import zip_longest
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core.runtime.timing import DAY
from bot.league.days import day_at, day_of, zone_of
from bot.league.history import PastGame, find_result, past_game
from bot.league.model import Amendment, Entrant, Entry, LeagueResult
from bot.league.repeats import Partnerships, in_one_order
from bot.league.score_checks import rescored
from bot.league.standings import count_season
from bot.tables.terms import HANDED
from euchre.league.reported_score import check_loners
from euchre.league.sheets import name_key, similar_names
from euchre.league.sheets.limits import MAX_NAME_LENGTH, MAX_SCORE
from euchre.league.sheets.sheet import day_words, quoted
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from euchre.seats import Score
from euchre.user_text import shortened, tidy
from storage.db.database import Database, Reader, Transaction, next_id
from storage.league import amendments, players, results, seasons
from storage.league.conditions import Conditions, at_table

MAX_REASON = 200
_TWINS_SOUGHT = 12  # a long evening's games


class Follower(NamedTuple):
    """How the night or tournament that a game belongs to takes part in a change to it."""

    conditions_of: Callable[[Reader, int, int], Awaitable[Conditions | None]]
    """Called with a server's id and a game's."""
    changed: Callable[[Transaction, int, Entry, Entry], Awaitable[None]]
    """Called with a game's id and its old and new entries, before the commit. It may refuse."""


class Signature(NamedTuple):
    """Who changes a result, when and why."""

    organiser: Entrant
    at: float
    reason: str


class Recorded(NamedTuple):
    """A game just recorded, with the guests whom it brought in and those whom they resemble."""

    game: PastGame
    guests: list[str]
    doubts: list[str]
    twin: int | None  # a recent game that may be the same one, entered by someone else


class JustRecorded(Exception):
    """A game with the same players and score was recorded moments ago."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id


async def record(
    db: Database,
    guild_id: int,
    seated: Sequence[Entrant],
    score: Score,
    played_at: float,
    *,
    ask_within: float = 0,
    loners: tuple[int, ...] | None = None,
    day: date | None = None,
) -> Recorded:
    """Enter a game played in person. The first and third of `seated` scored `score[0]`.

    Raises `JustRecorded`, and stores nothing, if the same game is under `ask_within` seconds old.
    A game of an earlier `day` has that in place of `played_at`.
    """
    _check_score(score)
    if loners:
        check_loners(score, loners)
    known = await players.by_name_key(db, guild_id)
    async with db.transaction() as tx:
        season = await seasons.lock(tx, guild_id)
        entry = Entry(await _seats(tx, guild_id, seated, (None,) * 4), score)
        twin = None if day else await _latest_alike(tx, guild_id, entry, played_at)
        if twin and twin.played_at and abs(played_at - twin.played_at) < ask_within:
            raise JustRecorded(twin.id)
        game_id = await _insert(tx, guild_id, season, entry, day or played_at, loners)
    guests = [tidy(p.name) for p in seated if p.user_id is None and name_key(p.name) not in known]
    names = [player.name for player in known.values()]
    doubts = await asyncio.to_thread(similar_names, guests, names) if guests else []
    game = await past_game(db, guild_id, game_id)
    return Recorded(game, guests, doubts, twin.id if twin else None)


async def record_again(db: Database, guild_id: int, game_id: int, played_at: float) -> Recorded:
    """Enter a second game with the players and score of this one, unless that has been done."""
    async with db.transaction() as tx:
        season = await seasons.lock(tx, guild_id)
        entry = (await find_result(tx, guild_id, game_id)).entry
        if entry.voided or not all(entry.seats) or await amendments.trail(tx, guild_id, game_id):
            raise Refusal(f"Game {game_id} has been changed. Use /league record again.")
        twin = await _latest_alike(tx, guild_id, entry, played_at)
        if twin and twin.id != game_id:
            raise Refusal(f"It has already been recorded again, as game {twin.id}.")
        copy = await _insert(tx, guild_id, season, entry, played_at)
    return Recorded(await past_game(db, guild_id, copy), [], [], None)


async def _insert(
    tx: Transaction,
    guild_id: int,
    season: int,
    entry: Entry,
    when: float | date,
    loners: tuple[int, ...] | None = None,
) -> int:
    result = LeagueResult(
        await next_id(tx, "tables"), entry, results.new_sheet_key(), loners=loners
    )
    result = (
        result._replace(played_on=when)
        if isinstance(when, date)
        else result._replace(played_at=when)
    )
    await results.insert(
        tx, guild_id, season, await results.new_positions(tx, guild_id, 1), [result]
    )
    return result.id


async def _latest_alike(db: Reader, guild_id: int, entry: Entry, now: float) -> LeagueResult | None:
    """The newest game of the last day or so that counts, with the same players and score."""

    def summary(game: Entry) -> tuple[Partnerships, Score]:
        return in_one_order([seat and links.get(seat, seat) for seat in game.seats], game.score)

    def recent(game: LeagueResult) -> bool:
        if game.played_on:
            return game.played_on >= day_at(now - DAY, None)
        return now - (game.played_at or 0) < DAY

    links = await players.links(db, guild_id)
    ids = await players.ids_of(db, guild_id, await players.get(db, guild_id, summary(entry)[0][0]))
    for other in await results.latest_of(db, guild_id, ids, skip=0, limit=_TWINS_SOUGHT):
        counts = other.ranked and not other.entry.voided and len(other.entry.seats) == 4
        if counts and recent(other) and summary(other.entry) == summary(entry):
            return other
    return None


async def correct(
    db: Database,
    guild_id: int,
    game_id: int,
    signature: Signature,
    seated: Sequence[Entrant | None] = (None,) * 4,
    score: Sequence[int | None] = (),
    follow: Follower | None = None,
    *,
    agreed: bool = False,
    loners: tuple[int, ...] | None = None,
    day: date | None = None,
) -> PastGame:
    """Replace whichever seats, scores, loners and day are given. A void game counts again.

    `agreed` says that the organiser has answered the question of a `Doubtful` score.
    """

    async def corrected(tx: Transaction, result: LeagueResult) -> LeagueResult:
        before, was = result, result.entry
        sides, handed = len(was.score), HANDED[len(was.seats)]
        if any(points is not None for points in score[sides:]):
            raise Refusal(f"Game {game_id} is {handed}, so it has no third score.")
        if any(seated[2:]) and not was.variant.has_partners:
            raise Refusal(f"Game {game_id} is {handed}, so nobody in it has a partner.")
        new = tuple(
            old if given is None else given for old, given in zip_longest(was.score, score[:sides])
        )
        _check_score(new)
        entry = Entry(await _seats(tx, guild_id, seated, was.seats), new)
        if loners is not None and loners != (result.loners or (0,) * len(loners)):
            check_loners(new, loners)
            result = result._replace(loners=loners)
        if day:
            result = result._replace(played_on=day, played_at=None)
        if entry == was and result == before:
            raise Refusal(f"That changes nothing in game {game_id}. Give a new score or player.")
        if entry.score != was.score:
            conditions = await at_table(tx, game_id)
            if conditions is None and follow:
                conditions = await follow.conditions_of(tx, guild_id, game_id)
            result = await rescored(tx, guild_id, result, entry.score, conditions, agreed=agreed)
        return result._replace(entry=entry)

    return await _amend(db, guild_id, game_id, signature, corrected, follow)


async def void(
    db: Database, guild_id: int, game_id: int, signature: Signature, follow: Follower | None = None
) -> PastGame:
    """Stop a game from counting. It stays in the history."""

    async def voided(tx: Transaction, result: LeagueResult) -> LeagueResult:
        if result.entry.voided:
            raise Refusal(f"Game {game_id} is already void. /league correct makes it count again.")
        return result._replace(entry=result.entry._replace(voided=True))

    return await _amend(db, guild_id, game_id, signature, voided, follow)


async def _amend(
    db: Database,
    guild_id: int,
    game_id: int,
    signature: Signature,
    change: Callable[[Transaction, LeagueResult], Awaitable[LeagueResult]],
    follow: Follower | None,
) -> PastGame:
    reason = tidy(signature.reason)
    if not 0 < len(reason) <= MAX_REASON:
        raise Refusal(f"Give a reason of up to {MAX_REASON} characters. Everyone can read it.")
    async with db.transaction() as tx:
        await seasons.lock(tx, guild_id)
        was = await find_result(tx, guild_id, game_id)
        result = await change(tx, was)
        if note := _beyond_the_trail(was, result, await zone_of(tx, guild_id)):
            reason = shortened(reason, MAX_REASON - len(note)) + note
        organiser = await players.enrol(tx, guild_id, signature.organiser)
        amendment = Amendment(organiser.id, signature.at, reason, was.entry)
        season = await amendments.amend(tx, guild_id, result, amendment)
        if follow:
            await follow.changed(tx, game_id, was.entry, result.entry)
    await count_season(db, guild_id, season)
    return await past_game(db, guild_id, game_id)


def _beyond_the_trail(was: LeagueResult, now: LeagueResult, zone: ZoneInfo | None) -> str:
    """Words to add to a reason, since a step of the trail holds no loners and no date."""
    note = ""
    if now.loners != was.loners:
        note += " (Loners changed.)" if any(now.loners or ()) else " (Loners cleared.)"
    if (day := day_of(was, zone)) != day_of(now, zone):
        note += f" (It was dated {day_words(day)}.)" if day else " (It had no date.)"
    return note


def _check_score(score: Score) -> None:
    if not all(0 <= points <= MAX_SCORE for points in score):
        raise Refusal(f"A score is a whole number from 0 to {MAX_SCORE}.")


async def _seats(
    tx: Transaction, guild_id: int, seated: Sequence[Entrant | None], was: Sequence[PlayerId | None]
) -> tuple[PlayerId | None, ...]:
    """The seats as they were, with these people put in. Refuses anyone who would sit twice."""
    seats = list(was)
    # Members first, so that a member's name typed beside their mention is not a second person.
    given = [(seat, person) for seat, person in enumerate(seated) if person]
    for seat, person in sorted(given, key=lambda pair: pair[1].user_id is None):
        if person.user_id is None and not 0 < len(name_key(person.name)) <= MAX_NAME_LENGTH:
            raise Refusal(f"A guest's name takes 1 to {MAX_NAME_LENGTH} characters.")
        if _failed_mention(person) and not await players.find(tx, guild_id, person):
            raise Refusal(
                f"{quoted(person.name)} is not a mention. Pick the member from Discord's list "
                "as you type, or leave out the @ for a guest."
            )
        seats[seat] = (await players.enrol(tx, guild_id, person)).id
    links = await players.links(tx, guild_id)
    people = [links.get(seat, seat) for seat in seats if seat]
    for seat, person in given:
        if (player := seats[seat]) and people.count(links.get(player, player)) > 1:
            raise Refusal(f"{quoted(person.name)} is in the game twice. Nobody has two seats.")
    return tuple(seats)


def _failed_mention(person: Entrant) -> bool:
    return person.user_id is None and tidy(person.name).startswith("@")
