"""Wakes each table when it falls due: to deal, to move for a computer, to nudge or to time out."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from bot.core.runtime.background import Background
from bot.core.runtime.load import Load
from bot.core.runtime.shards import Shards
from bot.core.runtime.workers import Workers, WorkersBusy
from bot.tables import deadlines, moves, seating
from bot.tables.model import Table
from bot.tables.service import Tables
from bot.tables.set_deals import position_seed
from euchre.actions import Action
from euchre.players import club, levels
from euchre.views import SeatView
from storage.core import upkeep
from storage.core.stored_rules import NeedsNewerRelease
from storage.tables.tables import hold_clock

# However fast the pace is set, an expert has this long before the club move is played instead.
_LEAST_THINKING = 1.0
# Timers run on another clock than deadlines, and may ring a hair early.
_SLACK = 0.01


class _Thought(NamedTuple):
    decision: int
    move: "asyncio.Future[Action]"
    given_until: float


class Timekeeper:
    """Keeps a timer for each of this process's tables, and a computer's move for its turn."""

    def __init__(
        self, tables: Tables, shards: Shards, thinkers: Workers, tasks: Background, load: Load
    ):
        self._load = load
        self._tables, self._shards, self._thinkers, self._tasks = tables, shards, thinkers, tasks
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._thoughts: dict[int, _Thought] = {}
        self._stopped = False
        self.untold: Callable[[], list[Table]] = list
        """The tables whose player to act cannot be told so, though others may be."""
        self.out_of_reach: Callable[[Table], bool] = lambda table: False
        """Whether a table in a chat has no token left by which to tell its player to act."""
        self._held_until: float | None = None

    def watch(self, table: Table) -> None:
        """Follow a change. Thinking starts now, so that it is hidden inside the even pace."""
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        ours = self._shards.holds(table.guild_id)
        if ours and table.due_at is not None:
            self._remind(table.id, table.due_at)
        if ours and moves.computer_to_move(table) is not None and not table.plays_itself:
            self._think(table)
        else:
            self._drop_thought(table.id)

    async def find_due(self) -> None:
        """Set the timers that a restart, or another process's change, has left unset."""
        tables = self._tables
        horizon = tables.clock() + 2 * tables.pace.sweep
        for table_id, guild_id, due_at in await upkeep.due(tables.db, horizon):
            if self._shards.holds(guild_id):
                self._remind(table_id, due_at)

    async def hold_untold(self) -> None:
        """Stop the turn clocks of players who cannot be told, by giving back the time since the
        last sweep, unless their whole shard gets it.
        """
        since, now = self._held_until, self._tables.clock()
        self._held_until = now
        for table in self.untold():
            if since is not None and self._shards.hears(table.guild_id):
                await self._tables.change(
                    table.id, partial(deadlines.give_back, since=since, now=now)
                )

    def _remind(self, table_id: int, due_at: float) -> None:
        """Look at a table then, unless a look is already arranged."""
        if table_id not in self._timers and not self._stopped:
            self._timers[table_id] = asyncio.get_running_loop().call_later(
                max(0, due_at - self._tables.clock()), self._ring, table_id
            )

    def stop(self) -> None:
        self._stopped = True
        self.clear()

    def clear(self) -> None:
        """Cancel every timer. The sweep sets again those that are due."""
        while self._timers:
            self._timers.popitem()[1].cancel()

    def _ring(self, table_id: int) -> None:
        del self._timers[table_id]
        self._tasks.start(self._attend(table_id), f"the clock of game {table_id}")

    async def _attend(self, table_id: int) -> None:
        try:
            table = await self._tables.get(table_id)
        except NeedsNewerRelease:
            async with self._tables.db.transaction() as tx:
                await hold_clock(tx, table_id, self._tables.clock())
            return
        now = self._tables.clock() + _SLACK
        if table.due_at is None or not self._shards.holds(table.guild_id):
            self._drop_thought(table_id)
        elif now < table.due_at:
            self._remind(table_id, table.due_at)
        elif moves.computer_to_move(table) is not None:
            action = await self._computer_move(table)
            play = partial(moves.by_computer, action=action, decision=table.decision)
            await self._tables.change(table_id, play)
        elif await self._may_attend(table, table.due_at, now):  # or else the sweep asks again
            await self._tables.change(table_id, partial(self._overdue, seen=table, now=now))

    async def _may_attend(self, table: Table, due_at: float, now: float) -> bool:
        """Whether it is fair to act on a table's deadline: no outage or overload is to blame."""
        if not deadlines.waits_on_people(table):
            return True
        if now >= (expires_at := deadlines.expires_at(table)):
            if self._load.kept_people_waiting or any(t.id == table.id for t in self.untold()):
                return False
            return await self._shards.heard_through(table.guild_id, expires_at)
        if table.held:
            return await self._shards.heard_through(table.guild_id, due_at)
        return self._shards.hears(table.guild_id)

    def _overdue(self, table: Table, seen: Table, now: float) -> Table:
        """Act on a table's deadline.

        One that has changed since it was found due is left until its next timer.
        """
        if table.sequence != seen.sequence:
            return table
        if self.out_of_reach(table):
            return seating.wait_for_tap(table)
        return deadlines.attend(table, now, self._tables.dealer)

    def _think(self, table: Table) -> _Thought:
        thought = self._thoughts.get(table.id)
        if thought and thought.decision == table.decision:
            return thought
        self._drop_thought(table.id)
        view = _view(table)
        level = cast(levels.Level, moves.level_of(table, view.seat))
        move = self._tasks.start(self._choose(level, view, table), "a computer's move")
        thought = _Thought(table.decision, move, self._tables.clock() + _LEAST_THINKING)
        self._thoughts[table.id] = thought
        return thought

    async def _choose(self, level: levels.Level, view: SeatView, table: Table) -> Action:
        seed = seed_of(table)
        if level != "expert":
            return levels.choose(level, view, seed)
        try:
            if len(view.legal) > 1:
                return await self._thinkers.run(levels.choose, level, view, seed)
        except WorkersBusy:
            if table.policy.shared_deals:
                raise
        return club.choose(view)

    async def _computer_move(self, table: Table) -> Action:
        if table.plays_itself:
            return moves.automatic_move(table)
        _, move, given_until = self._think(table)
        if table.policy.shared_deals:
            return await self._awaited_move(table.id, move)
        if not move.done() and (patience := given_until - self._tables.clock()) > 0:
            await asyncio.wait([move], timeout=patience)
        if move.done() and not move.cancelled() and move.exception() is None:
            return move.result()
        return club.choose(_view(table))

    async def _awaited_move(self, table_id: int, move: "asyncio.Future[Action]") -> Action:
        """Wait for a computer's move however long it takes, since everyone must get the same
        answer.

        After a failure the sweep tries again.
        """
        try:
            return await asyncio.shield(move)
        except Exception:
            self._drop_thought(table_id)
            raise

    def _drop_thought(self, table_id: int) -> None:
        if thought := self._thoughts.pop(table_id, None):
            thought.move.cancel()


def seed_of(table: Table) -> int:
    """A seed for this moment of a game, so that asking twice gets one answer."""
    return (
        position_seed(table.game.hand)
        if table.policy.shared_deals
        else table.id * 10_000 + table.decision
    )


def _view(table: Table) -> SeatView:
    assert table.game.turn is not None
    return table.game.seat_view(table.game.turn)
