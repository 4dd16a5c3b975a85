"""The one way that a table changes: load, decide, save, and only then tell."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias
from weakref import WeakValueDictionary

from bot.core.runtime.timing import MINUTE, Clock, Timeouts
from bot.tables import ahead, motions, seating
from bot.tables.deadlines import settle
from bot.tables.dealer import Dealer
from bot.tables.model import Afterword, Status, Table
from bot.tables.pace import Pace
from euchre.refusal import Refusal
from storage.core.stored_rules import NeedsNewerRelease, Unreadable
from storage.db.database import Conflict, Database, Reader, Transaction, Unavailable
from storage.tables import seats
from storage.tables import tables as stored

log = logging.getLogger(__name__)

# Writes, given the changed table, that commit with the change or not at all. They cannot read.
ExtraWrites: TypeAlias = Callable[[Transaction, Table], Awaitable[None]]

MOST_WAITING_GAMES = 5
_ATTEMPTS = 8
_CACHE_SECONDS = 10 * MINUTE


class ChannelTaken(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel already has a table. `/join` it, or use another channel.")


class SeatedElsewhere(Refusal):
    """Someone has a quick game in that channel or, with none named, too many that can wait."""

    def __init__(self, user_id: int, channel_id: int | None) -> None:
        super().__init__(
            f"<@{user_id}> already has a seat in <#{channel_id}>. One quick game at a time: "
            "`/leave` frees it."
            if channel_id
            else f"<@{user_id}> already has {MOST_WAITING_GAMES} slow or practice games, which is "
            "the most. `/hand` lists them, and `/leave` gives one up."
        )
        self.user_id = user_id


class Tables:
    """Loads, caches and changes tables."""

    def __init__(
        self, db: Database, clock: Clock, dealer: Dealer, pace: Pace, timeouts: Timeouts
    ) -> None:
        self._timeouts = timeouts
        self.db, self.clock, self.dealer, self.pace = db, clock, dealer, pace
        self.full: Callable[[], bool] = lambda: False
        """Whether to decline new tables, other than those of a night or tournament under way."""
        self.owed_time: Callable[[int | None], bool] = lambda guild_id: False
        """Whether a server's deadlines have yet to be given the time of an outage."""
        self.watchers: list[Callable[[Table], None]] = []
        """Told of each change once it is committed, whichever process made it."""
        self.when_finished: list[ExtraWrites] = []
        """What other features store of a finished game, with its last move. These may read."""
        self.afterwords: dict[str, Callable[[Reader, Table], Awaitable[Afterword | None]]] = {}
        """Each finds what a feature adds to a closed table's last messages, if anything."""
        self._live: dict[int, Table] = {}
        self._doubted: set[int] = set()  # cached, but changed in the database since
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def get(self, table_id: int) -> Table:
        if not (self.db.shared or table_id in self._doubted) and (
            table := self._live.get(table_id)
        ):
            return table
        async with self._lock(table_id):
            return await self._current(table_id)

    async def in_channel(self, channel_id: int) -> Table | None:
        table_id = await stored.live_in_channel(self.db, channel_id)
        return None if table_id is None else await self.get(table_id)

    async def of_person(self, user_id: int) -> Table | None:
        """A person's quick game if they have one, or else their newest."""
        mine = await seats.of_person(self.db, user_id)
        return await self.get(mine[0].table_id) if mine else None

    async def quick_game_of(self, user_id: int) -> Table | None:
        mine = await seats.of_person(self.db, user_id)
        return await self.get(mine[0].table_id) if mine and not mine[0].can_wait else None

    async def games_of(self, user_id: int) -> list[Table]:
        """All of a person's live tables, with the quick game first.

        One that cannot be read raises only if it is their only one.
        """
        mine, games = await seats.of_person(self.db, user_id), []
        for seat in mine:
            try:
                games.append(await self.get(seat.table_id))
            except Unreadable:
                if len(mine) == 1:
                    raise
        return games

    async def open(self, table: Table, also: ExtraWrites | None = None) -> Table:
        """Number and store a new table, dealing if it has already been started."""
        if self.full() and not table.arranged:
            raise Refusal("I am too busy for a new table just now. Try again in a minute.")
        table = await self._settled(Table(), replace(table, opened_at=self.clock()))
        for _ in range(_ATTEMPTS):
            if table.channel_id and await stored.live_in_channel(self.db, table.channel_id):
                raise ChannelTaken
            await self._check_free(Table(), table)
            try:
                async with self.db.transaction() as tx:
                    table = await stored.insert(tx, replace(table, sequence=1))
                    if also:
                        await also(tx, table)
                    await _announce(tx, table)
            except Conflict:
                continue
            self.publish(table)
            await self._release_held_seats(Table(), table)
            return table
        raise _contended()

    async def change(
        self, table_id: int, decide: Callable[[Table], Table], also: ExtraWrites | None = None
    ) -> Table:
        """Commit what `decide` makes of the table. It must be pure, as it may be asked again."""
        before, after = await self._commit(table_id, decide, also)
        await self._wake_waiting_games(before, after)
        await self._release_held_seats(before, after)
        return after

    async def _settled(self, before: Table, table: Table) -> Table:
        waiters = (*(each.person for each in table.held), *table.queue)
        ids = [person.id for person in waiters] if table.status is Status.LOBBY else []
        busy = await self.busy(table, ids)
        # A move can come before the sweep that puts a round's limit right after an outage.
        if table.stop_at and self.owed_time(table.guild_id):
            unlimited = await self._settled(before, replace(table, stop_at=None))
            return replace(unlimited, stop_at=table.stop_at)
        return settle(before, table, self.clock(), self.dealer, self.pace, busy)

    async def _commit(
        self, table_id: int, decide: Callable[[Table], Table], also: ExtraWrites | None
    ) -> tuple[Table, Table]:
        async with self._lock(table_id):
            for _ in range(_ATTEMPTS):
                before = await self._current(table_id)
                after = await self._settled(before, decide(before))
                if after == before:
                    return before, before
                await self._check_free(before, after)
                secret = ahead.secret_changes(before, after)
                after = replace(after, sequence=before.sequence + 1, secret_changes=secret)
                try:
                    # Only a table that closes reads anything as it is saved.
                    async with self.db.batch() if after.live else self.db.transaction() as tx:
                        after = await self._save(tx, before, after)
                        if also:
                            await also(tx, after)
                except BaseException as error:
                    # Even a failed commit may have gone through, so only the database knows.
                    self._live.pop(table_id, None)
                    if not isinstance(error, Conflict):
                        raise
                else:
                    return before, self.publish(after)
        raise _contended()

    async def leave(self, table_id: int, user_id: int) -> Table:
        """Free a person's seat."""
        return await self.change(table_id, partial(seating.leave, user_id=user_id))

    async def end(self, table_id: int) -> None:
        """Close a table on an organiser's word."""
        await self.change(table_id, motions.end)

    async def refresh(self, table_id: int) -> None:
        """Tell the watchers of a table that may have changed without them."""
        async with self._lock(table_id):
            self.publish(await self._current(table_id))

    def forget_quiet(self) -> None:
        """Drop the cached copies of quiet tables. They reload when next needed."""
        horizon = self.clock() - _CACHE_SECONDS
        self._live = {t.id: t for t in self._live.values() if t.waiting_since > horizon}
        self._doubted &= self._live.keys()

    def doubt_all(self) -> None:
        """Check each cached table against its row when it is next used.

        Their games are kept, so that none is replayed.
        """
        self._doubted = set(self._live)

    @asynccontextmanager
    async def _lock(self, table_id: int) -> AsyncIterator[None]:
        lock = self._locks.setdefault(table_id, asyncio.Lock())
        try:
            async with asyncio.timeout(self._timeouts.table_lock):
                await lock.acquire()
        except TimeoutError:
            raise Unavailable("the database is not keeping up") from None
        try:
            yield
        finally:
            lock.release()

    async def _current(self, table_id: int) -> Table:
        table = self._live.get(table_id)
        doubted = self.db.shared or table_id in self._doubted
        self._doubted.discard(table_id)
        if not table or (doubted and table.sequence != await stored.sequence_of(self.db, table_id)):
            table = await self._load(table_id, table)
        self._remember(table)
        return table

    async def _load(self, table_id: int, known: Table | None = None) -> Table:
        try:
            table = await stored.load(self.db, table_id, known)
        except stored.Damaged:
            self._live.pop(table_id, None)
            async with self.db.transaction() as tx:
                if await stored.set_aside(tx, table_id, self.clock()):
                    log.error("Game %d will not replay and has been set aside", table_id)
            raise
        if table is None:
            raise Refusal(f"There is no game {table_id}.")
        return table if table.live else await self.with_afterwords(self.db, table)

    async def _save(self, tx: Transaction, before: Table, after: Table) -> Table:
        await stored.update(tx, before, after)
        if before.live and after.status is Status.FINISHED:
            for record in self.when_finished:
                await record(tx, after)
        await _announce(tx, after)
        return after if after.live else await self.with_afterwords(tx, after)

    async def with_afterwords(self, db: Reader, table: Table) -> Table:
        """A closed table, with what other features now add to its last messages."""
        found = {name: await find(db, table) for name, find in self.afterwords.items()}
        return replace(table, afterwords={name: each for name, each in found.items() if each})

    async def busy(self, table: Table, user_ids: Iterable[int]) -> set[int]:
        """Those of these people whose other seats rule out one at a table like this."""
        return {user_id for user_id in user_ids if await self._in_the_way(user_id, table)}

    async def _in_the_way(self, user_id: int, table: Table) -> list[int]:
        """This person's other tables of the same pace, if they leave no room for this one."""
        rivals = [
            seat.table_id
            for seat in await seats.of_person(self.db, user_id)
            if seat.can_wait == table.can_wait and seat.table_id != table.id
        ]
        return rivals if len(rivals) >= (MOST_WAITING_GAMES if table.can_wait else 1) else []

    async def check_room(self, user_id: int, table: Table) -> None:
        """Refuse if this person's other seats rule out one here.

        For quick games a unique index has the last word; this is to say where the other seat is.
        """
        if not (rivals := await self._in_the_way(user_id, table)):
            return
        for other_id in rivals:
            # Read without its lock: two people swapping tables must not wait on each other.
            try:
                await self._load(other_id)
            except stored.Damaged:
                return  # which has just freed the seat
            except NeedsNewerRelease:
                pass
        channel_id = None if table.can_wait else await stored.channel_of(self.db, rivals[0])
        raise SeatedElsewhere(user_id, channel_id)

    async def _check_free(self, before: Table, after: Table) -> None:
        for sitter in after.sitters:
            settled = before.seated(sitter.user_id) and before.can_wait == after.can_wait
            if sitter.seated and not settled:
                await self.check_room(sitter.user_id, after)

    async def _wake_waiting_games(self, before: Table, after: Table) -> None:
        """Have the games that kept quiet during a person's quick game alert them afterwards."""
        if before.can_wait or not before.live or before.status is Status.LOBBY:
            return
        for user_id in (sitter.user_id for sitter in before.sitters if sitter.seated):
            if not (after.live and after.seated(user_id)):
                with suppress(Refusal):  # the change itself has been saved
                    for seat in await seats.of_person(self.db, user_id):
                        await self.change(seat.table_id, _touched)

    async def _release_held_seats(self, before: Table, after: Table) -> None:
        """Have other lobbies look again at the seats they hold for whoever has just sat down."""
        for user_id in (sitter.user_id for sitter in after.sitters if sitter.seated):
            if not before.seated(user_id):
                with suppress(Refusal, Unavailable):  # the change itself has been saved
                    for table_id in await seats.held_for(self.db, user_id):
                        await self.change(table_id, lambda lobby: lobby)

    def _remember(self, table: Table) -> None:
        if table.live:
            self._live[table.id] = table
        else:
            self._live.pop(table.id, None)

    def publish(self, table: Table) -> Table:
        """Tell the watchers of a table, as it has been committed."""
        self._remember(table)
        for watcher in self.watchers:
            try:
                watcher(table)
            except Exception:
                log.exception("A watcher of game %d failed", table.id)
        return table


def _touched(table: Table) -> Table:
    """A change that shows nowhere, but has every process look at the table again."""
    return replace(table, sequence=table.sequence + 1)


async def _announce(tx: Transaction, table: Table) -> None:
    await tx.announce(f"table {table.id} {table.guild_id or 0}")


def _contended() -> Refusal:
    return Refusal("Too much was happening at that table at once. Try again.")
