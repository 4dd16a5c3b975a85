"""Opening, finding, changing and closing a night or a tournament."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.competitions.model import Booking, Competition
from bot.competitions.terms import CompetitionKind, CompetitionTerms
from euchre.refusal import Refusal
from storage.competitions import competitions, matches
from storage.db.database import Conflict, Database, Reader, Transaction
from storage.league import seasons

_CALLED = {CompetitionKind.NIGHT: "league night", CompetitionKind.TOURNAMENT: "tournament"}


class NotOpen(Refusal):
    """The night or tournament that was meant has closed."""

    def __init__(self, kind: CompetitionKind) -> None:
        super().__init__(
            f"That {_CALLED[kind]} is not open. An organiser's `/{kind} open` begins one."
        )


class AlreadyOpen(Refusal):
    """The server has this night or tournament open, and so cannot open another."""

    def __init__(self, competition: Competition) -> None:
        kind, where = competition.kind, competition.channel_id
        super().__init__(f"A {kind} is already open in <#{where}>. `/{kind} close` ends it.")
        self.competition = competition


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__("That match is over, or is not part of the draw any more.")


async def open_competition(
    db: Database,
    guild_id: int,
    channel_id: int,
    kind: CompetitionKind,
    terms: CompetitionTerms,
    now: float,
    organiser_id: int | None = None,
) -> Competition:
    """A server has one open night at a time, and one open tournament."""
    if terms.hands and terms.points:
        raise Refusal("A game ends at a score or after a number of hands. Choose one of them.")
    if terms.in_person and terms.computers:
        raise Refusal("Computers cannot sit at a real table. In person, choose byes.")
    try:
        async with db.transaction() as tx:
            competition_id = await competitions.insert(
                tx, guild_id, channel_id, kind, terms, now, organiser_id
            )
    except Conflict:
        raise AlreadyOpen(await find(db, guild_id, kind)) from None
    return await find(db, guild_id, kind, competition_id)


async def find(
    db: Reader, guild_id: int, kind: CompetitionKind, competition_id: int | None = None
) -> Competition:
    """One of this server's, open or not, by default its latest of that kind."""
    found = await competitions.load(
        db, competition_id or await competitions.latest(db, guild_id, kind)
    )
    if found is None or (found.guild_id, found.kind) != (guild_id, kind):
        raise Refusal(
            f"There is no {_CALLED[kind]} here. An organiser's `/{kind} open` begins one."
        )
    return found


async def find_match(db: Reader, match_id: int) -> tuple[Competition, Booking]:
    """In whichever server it is. The caller checks that."""
    competition = await competitions.load(db, await matches.competition_of(db, match_id))
    if competition is None:
        raise NoSuchMatch
    return competition, booking_in(competition, match_id)


def booking_in(competition: Competition, match_id: int) -> Booking:
    for booking in competition.bookings:
        if booking.id == match_id:
            return booking
    raise NoSuchMatch


async def reloaded(db: Reader, competition: Competition) -> Competition:
    return await find(db, competition.guild_id, competition.kind, competition.id)


@asynccontextmanager
async def changing(
    db: Database, competition: Competition, now: float, *, even_if_closed: bool = False
) -> AsyncIterator[tuple[Transaction, Competition]]:
    """A transaction that holds it and its league, and the competition as it then is."""
    async with db.transaction() as tx:
        # The league first, as a correction does, so that neither waits on the other.
        await seasons.lock(tx, competition.guild_id)
        await competitions.lock(tx, competition.id, now)
        held = await reloaded(tx, competition)
        if held.settled or (held.closed and not even_if_closed):
            raise NotOpen(held.kind)
        yield tx, held


async def close(db: Database, competition: Competition, now: float) -> None:
    """The results follow as soon as nothing is outstanding."""
    async with db.transaction() as tx:
        await competitions.close(tx, competition.id, now)


async def move(db: Database, competition: Competition, channel_id: int, now: float) -> int:
    """Hold it in this channel from now on. Returns the channel that it was in."""
    async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
        if channel_id != competition.channel_id:
            await competitions.move(tx, competition, channel_id)
    return competition.channel_id


async def repost(db: Database, competition: Competition) -> None:
    """Have the overview posted again, at the foot of its channel."""
    async with db.transaction() as tx:
        await competitions.ask_repost(tx, competition.id)


async def unsettled_for(db: Reader, guild_id: int | None, user_id: int) -> list[Competition]:
    """Those that a command may mean: the server's, or from a DM those that this person is in."""
    ids: list[int | None]
    if guild_id is None:
        ids = [*await competitions.of_person(db, user_id)]
    else:
        ids = [await competitions.latest(db, guild_id, kind) for kind in CompetitionKind]
    found = [await competitions.load(db, competition_id) for competition_id in ids]
    return [each for each in found if each and not each.settled]
