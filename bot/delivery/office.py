"""Delivery as the rest of the bot sees it: told of tables, it sees to the messages."""

import json
import logging
from dataclasses import asdict, replace

from bot.background import Background
from bot.delivery.budget import Budget
from bot.delivery.courier import BOARD, Courier
from bot.delivery.damaged import tell_players
from bot.delivery.depot import Depot
from bot.delivery.errands import TOKEN_SECONDS, Answer, adopt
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
from storage.posts import Address, Place, Post

log = logging.getLogger(__name__)

# How long a closed table keeps trying a channel that refuses it.
_LAST_TRY_SECONDS = HOUR


class Office(Depot):
    """Has a courier for each table of this process's that is not at rest."""

    def __init__(
        self,
        tables: Tables,
        shards: Shards,
        outlet: Outlet,
        budget: Budget,
        faces: Faces,
        tasks: Background,
    ) -> None:
        super().__init__(tables, outlet, budget, faces, tasks)
        self._shards = shards
        self._couriers: dict[int, Courier] = {}
        self._telling: set[int] = set()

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

    async def adopt(self, table: Table, answer: Answer) -> None:
        """Keep an answer up to date from now on, here or in the process that holds its table."""
        if not self._shards.holds(table.guild_id):
            address = Address(answer.place, answer.user_id)
            post = adopt(Post(page=answer.page), answer)
            async with self.db.transaction() as tx:
                # Stored as well, since its holder may be down and never hear.
                await posts.save_answer(tx, table.id, address, post)
                await tx.announce(f"answer {json.dumps(asdict(answer))}")
            return
        self.watch(table)
        self._couriers[table.id].adopt(answer)

    async def adopt_announced(self, text: str) -> None:
        answer = Answer(**json.loads(text))
        table = await self.tables.get(answer.table_id)
        if self._shards.holds(table.guild_id):
            await self.adopt(table, replace(answer, place=Place(answer.place)))

    def reconsider(self, guild_id: int, channel_id: int | None = None) -> None:
        """Something has changed in a server, or in one channel, so what was barred may not be."""
        for courier in self._couriers.values():
            table = courier.table
            if table.guild_id == guild_id and channel_id in (None, table.channel_id):
                for lane in courier.lanes.values():
                    lane.reconsider()

    def give_up(self, table_id: int) -> None:
        """Deliver no more of a game that will not replay, and tell its players."""

        async def tell() -> None:
            try:
                await tell_players(self, table_id)
            except Failure as failure:
                log.warning("The players of game %d are still to be told: %r", table_id, failure)
            finally:
                self._telling.discard(table_id)

        if courier := self._couriers.get(table_id):
            self._dismiss(courier)
        if table_id not in self._telling:
            self._telling.add(table_id)
            self.tasks.start(tell(), f"the last word on game {table_id}")

    def let_go(self) -> None:
        """Forget tables that are no longer ours, as another process may move their messages on."""
        for courier in list(self._couriers.values()):
            if not self._shards.holds(courier.table.guild_id):
                self._dismiss(courier)

    async def checkpoint(self) -> None:
        """Store how far delivery has got, in one commit for all tables, and let quiet ones go."""
        now, couriers = self.clock(), list(self._couriers.values())
        done = {courier for courier in couriers if self._finished(courier, now)}
        marks = {
            courier: courier.table.sequence
            for courier in couriers
            if courier.caught_up and courier.recorded < courier.table.sequence
        }
        tokens = [
            (courier.table.id, address, lane.trail.post)
            for courier in couriers
            for address, lane in courier.lanes.items()
            if lane.trail.take_token()
        ]
        if done or marks or tokens:
            async with self.db.transaction() as tx:
                await posts.mark_delivered(tx, {c.table.id: mark for c, mark in marks.items()})
                await posts.save_tokens(tx, tokens)
                for courier in done:
                    board = courier.lanes.get(BOARD)
                    last_message_id = board.trail.post.message_id if board else None
                    await posts.retire(tx, courier.table.id, last_message_id)
        for courier, mark in marks.items():
            courier.recorded = mark
        for courier in couriers:
            if courier in done or self._at_rest(courier, now):
                self._dismiss(courier)

    @staticmethod
    def _finished(courier: Courier, now: float) -> bool:
        closed_at = courier.table.closed_at
        return closed_at is not None and (
            courier.caught_up or now > max(closed_at, courier.active_at) + _LAST_TRY_SECONDS
        )

    @staticmethod
    def _at_rest(courier: Courier, now: float) -> bool:
        refused = any(lane.barred for lane in courier.lanes.values())  # which only it remembers
        return courier.caught_up and not refused and now > courier.active_at + TOKEN_SECONDS

    def _dismiss(self, courier: Courier) -> None:
        courier.dismiss()
        if self._couriers.get(courier.table.id) is courier:
            del self._couriers[courier.table.id]

    def stop(self) -> None:
        for courier in list(self._couriers.values()):
            self._dismiss(courier)
