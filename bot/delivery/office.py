"""Delivery as the rest of the bot sees it: told of tables, it sees to the messages."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace

from bot.background import Background
from bot.delivery.budget import Budget, Priority
from bot.delivery.courier import BOARD, Courier
from bot.delivery.errands import TOKEN_SECONDS, Answer
from bot.delivery.lane import Lane
from bot.delivery.outlet import Failure, Outlet
from bot.screens.faces import Faces
from bot.screens.hand import hand_page
from bot.screens.pages import last_hand_page
from bot.screens.screen import Screen
from bot.tables.pace import HOUR
from bot.tables.service import Tables
from bot.tables.shards import Shards
from storage import posts
from storage.model import Table
from storage.posts import Place

# How long a closed table keeps trying a channel that refuses it.
_LAST_TRY_SECONDS = HOUR


class Office:
    def __init__(
        self,
        tables: Tables,
        shards: Shards,
        outlet: Outlet,
        budget: Budget,
        faces: Faces,
        tasks: Background,
    ) -> None:
        self.db, self.clock, self.pace = tables.db, tables.clock, tables.pace
        self.outlet, self.budget, self.faces, self.tasks = outlet, budget, faces, tasks
        self.since = self.clock()
        self.failures: Counter[str] = Counter()
        self._tables, self._shards = tables, shards
        self._couriers: dict[int, Courier] = {}
        self._answering: Counter[int] = Counter()
        self._held: dict[int, set[Lane]] = {}

    def watch(self, table: Table) -> None:
        if not self._shards.holds(table.guild_id):
            return
        if courier := self._couriers.get(table.id):
            courier.follow(table)
        else:
            courier = self._couriers[table.id] = Courier(self, table)
            self.tasks.start(self._load(courier), f"delivery for game {table.id}")

    def has_seen(self, table_id: int, sequence: int) -> bool:
        courier = self._couriers.get(table_id)
        return courier is not None and courier.table.sequence >= sequence

    async def _load(self, courier: Courier) -> None:
        wanted = False
        try:
            wanted = await courier.load()
        finally:
            if not wanted:
                self._dismiss(courier)

    def hand_of(self, table: Table, user_id: int) -> Screen:
        """Exactly what delivery would show, so that an answer needs no edit after it."""
        screen = hand_page(table, user_id, last_hand_page(table), self.faces)
        courier = self._couriers.get(table.id)
        return courier.warned(screen) if courier else screen

    @contextmanager
    def answering(self, user_id: int) -> Iterator[None]:
        """Keep off this person's messages while their own interaction is being answered."""
        self._answering[user_id] += 1
        try:
            yield
        finally:
            self._answering[user_id] -= 1
            if not self._answering[user_id]:
                del self._answering[user_id]
                for lane in self._held.pop(user_id, ()):
                    lane.wake()

    def is_answering(self, lane: Lane) -> bool:
        """If so, the lane is woken when the answer has been given."""
        user_id = lane.address.user_id
        if user_id in self._answering:
            self._held.setdefault(user_id, set()).add(lane)
        return user_id in self._answering

    async def adopt(self, table: Table, answer: Answer) -> None:
        """Keep an answer up to date from now on, here or in the process that holds its table."""
        if not self._shards.holds(table.guild_id):
            async with self.db.transaction() as tx:
                await tx.announce(f"answer {json.dumps(asdict(answer))}")
            return
        self.watch(table)
        self._couriers[table.id].adopt(answer)

    async def adopt_announced(self, text: str) -> None:
        answer = Answer(**json.loads(text))
        table = await self._tables.get(answer.table_id)
        if self._shards.holds(table.guild_id):
            await self.adopt(table, replace(answer, place=Place(answer.place)))

    def reconsider(self, guild_id: int) -> None:
        """Permissions or channels have changed in a server, so what was barred may not be."""
        for courier in self._couriers.values():
            if courier.table.guild_id == guild_id:
                for lane in courier.lanes.values():
                    if lane.barred:
                        lane.retry()

    def discard(self, channel_id: int, message_id: int) -> None:
        """Delete a replaced message when there is nothing better to do."""

        async def delete() -> None:
            await self.budget.ticket(Priority.IDLE)
            with suppress(Failure):
                await self.outlet.delete(channel_id, message_id)

        self.tasks.start(delete(), "tidying a message away")

    def failed(self, failure: Failure) -> None:
        self.failures[type(failure).__name__] += 1

    async def checkpoint(self) -> None:
        """Store how far delivery has got, in one commit for all tables, and let quiet ones go."""
        for courier in list(self._couriers.values()):
            if not self._shards.holds(courier.table.guild_id):
                self._dismiss(courier)
        now, couriers = self.clock(), list(self._couriers.values())
        done = [courier for courier in couriers if self._finished(courier, now)]
        marks = {
            courier: courier.table.sequence
            for courier in couriers
            if courier.caught_up and courier.recorded < courier.table.sequence
        }
        tokens = [
            (courier.table.id, lane.address, lane.post)
            for courier in couriers
            for lane in courier.lanes.values()
            if lane.take_token()
        ]
        if done or marks or tokens:
            async with self.db.transaction() as tx:
                await posts.mark_delivered(tx, {c.table.id: mark for c, mark in marks.items()})
                await posts.save_tokens(tx, tokens)
                for courier in done:
                    board = courier.lanes.get(BOARD)
                    last_message_id = board.post.message_id if board else None
                    await posts.retire(tx, courier.table.id, last_message_id)
        for courier, mark in marks.items():
            courier.recorded = mark
        for courier in couriers:
            if courier in done or (courier.caught_up and now > courier.active_at + TOKEN_SECONDS):
                self._dismiss(courier)

    @staticmethod
    def _finished(courier: Courier, now: float) -> bool:
        closed_at = courier.table.closed_at
        return closed_at is not None and (
            courier.caught_up or now > max(closed_at, courier.active_at) + _LAST_TRY_SECONDS
        )

    def _dismiss(self, courier: Courier) -> None:
        courier.dismiss()
        if self._couriers.get(courier.table.id) is courier:
            del self._couriers[courier.table.id]

    def stop(self) -> None:
        for courier in list(self._couriers.values()):
            self._dismiss(courier)
