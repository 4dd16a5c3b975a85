"""Delivery as the rest of the bot sees it: told of tables and answers, it sees to the messages."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace

from bot.core.messages.plan import TOKEN_SECONDS, Answer, after_answer
from bot.core.messages.tokens import SpareToken
from bot.core.runtime.shards import Shards
from bot.core.runtime.sweeper import failing_alone
from bot.core.runtime.timing import HOUR
from bot.core.screens.screen import Screen
from bot.tables import seating
from bot.tables.delivery.damaged import tell_players
from bot.tables.delivery.readers import TableDelivery
from bot.tables.delivery.shared_state import BOARD, DeliveryParts, TableState
from bot.tables.model import Reason, Status, Table
from bot.tables.screens.pages import last_hand_page
from storage.core import posts, upkeep
from storage.core.posts import Address, Place, Post
from storage.core.stored_rules import NeedsNewerRelease, Unreadable
from storage.tables.tables import Damaged

_LAST_TRY_SECONDS = HOUR  # how long a closed table keeps trying a channel that refuses it
_REPOST_SECONDS = 5  # how long someone who asked for the board is kept waiting to hear


class Delivery:
    """Keeps the messages of this process's tables up to date."""

    def __init__(self, parts: DeliveryParts, shards: Shards, owes_report: Callable[[Table], bool]):
        self._owes_report = owes_report
        self.answering = parts.answering
        self._parts, self._tables, self._shards = parts, parts.tables, shards
        self._active: dict[int, TableDelivery] = {}
        self._in_channel: dict[int | None, TableDelivery] = {}  # the newest in each
        self._telling: set[int] = set()

    def watch(self, table: Table) -> None:
        """Follow a change to a table."""
        if not self._shards.holds(table.guild_id):
            return
        if delivery := self._active.get(table.id):
            delivery.follow(table)
        else:
            delivery = self._active[table.id] = TableDelivery(self._parts, table)
            if table.live:
                self._in_channel[table.channel_id] = delivery
            self._parts.loops.tasks.start(self._load(delivery), f"delivery for game {table.id}")

    async def _load(self, delivery: TableDelivery) -> None:
        wanted = False
        try:
            wanted = await delivery.load()
        finally:
            if not wanted:
                self._release(delivery)

    def untold(self) -> list[Table]:
        """The tables whose player to act cannot be told so just now."""
        return [each.table for each in self._active.values() if each.player_untold]

    def out_of_reach(self, table: Table) -> bool:
        """Whether a table in a chat has no way left to tell its player to act."""
        if not (table.in_chat and table.status is Status.PLAYING and table.on_turn):
            return False
        if delivery := self._active.get(table.id):
            return not delivery.reaches(table.on_turn.user_id)
        # After a restart, the reminder loads its messages, whose tokens may still be good.
        return table.nudged == table.decision

    def needs_tokens(self, channel_id: int) -> bool:
        delivery = self._in_channel.get(channel_id)
        return delivery is not None and delivery.table.in_chat

    async def lend(self, league_id: int, channel_id: int, spare: SpareToken) -> None:
        """Let a chat's tables post with this token, here or in the process that holds them."""
        if self._shards.holds(league_id):
            await self._borrow(channel_id, spare)
            return
        async with self._tables.db.transaction() as tx:
            await tx.announce(f"token {json.dumps([league_id, channel_id, asdict(spare)])}")

    async def lend_announced(self, text: str) -> None:
        league_id, channel_id, spare = json.loads(text)
        if self._shards.holds(league_id):
            await self._borrow(channel_id, SpareToken(**spare))

    async def _borrow(self, channel_id: int, spare: SpareToken) -> None:
        tokens, delivery = self._parts.tokens, self._in_channel.get(channel_id)
        had_none = tokens.newest(channel_id) is None
        tokens.add(channel_id, spare)
        if delivery and had_none:
            delivery.state.wake()
        with suppress(Unreadable):
            table = delivery.table if delivery else await self._tables.in_channel(channel_id)
            if table and table.in_chat:
                self.watch(table)
                if table.reason is Reason.OUT_OF_REACH:
                    await self._tables.change(table.id, seating.back_in_reach)

    def posted(self, channel_id: int, message_id: int, own: bool) -> None:
        """A server's channel has a new message, which may be the bot's own."""
        if delivery := self._in_channel.get(channel_id):
            delivery.state.note_chat(message_id, own=own)

    async def hand_of(self, table: Table, address: Address) -> Screen:
        """Exactly what delivery would show there, so that an answer needs no edit after it."""
        full_text = (await self._parts.people.profile(address.user_id)).full_text
        delivery = self._active.get(table.id)
        current = delivery is not None and delivery.table.sequence == table.sequence
        state = delivery.state if delivery and current else TableState(self._parts, table)
        look = state.look(address, full_text=full_text)
        return state.hand(address.user_id, look, last_hand_page(table))

    async def adopt(self, table: Table, address: Address, answer: Answer) -> None:
        """Keep an answer up to date from now on, here or in the process that holds its table."""
        if self._shards.holds(table.guild_id):
            self.watch(table)
            self._active[table.id].adopt(address, answer)
            return
        facts = [table.id, table.sequence, address, asdict(replace(answer, screen=None))]
        async with self._tables.db.transaction() as tx:
            # Stored as well, since its holder may be down and never hear.
            await posts.save_answer(tx, table.id, address, after_answer(Post(page=0), answer))
            await tx.announce(f"answer {json.dumps(facts)}")

    async def adopt_announced(self, text: str) -> None:
        """Take over an answer that another process gave."""
        table_id, sequence, (place, user_id), answer = json.loads(text)
        table = await self._tables.get(table_id)
        if self._shards.holds(table.guild_id):
            self.watch(table)
            address = Address(Place(place), user_id)
            if table.sequence == sequence and address.place in (Place.DM, Place.ASIDE):
                answer["screen"] = await self.hand_of(table, address)
            await self.adopt(table, address, Answer(**answer))

    async def repost_board(self, table_id: int) -> bool:
        """Have the board posted afresh. False if that is still to happen; raises if barred."""
        table = await self._tables.change(table_id, lambda t: replace(t, reposts=t.reposts + 1))
        delivery = self._active.get(table_id)
        if delivery is None or (board := delivery.state.messages.get(BOARD)) is None:
            return False
        board.loop.retry()
        await board.loop.outcome(_REPOST_SECONDS)
        if board.loop.refusal:
            raise board.loop.refusal.with_traceback(None)
        return board.post.renewed >= table.reposts

    def let_go(self) -> None:
        """Release tables that are no longer ours, as another process may move their messages on."""
        for delivery in list(self._active.values()):
            if not self._shards.holds(delivery.table.guild_id):
                self._release(delivery)

    async def find_undelivered(self) -> bool:
        """Take up the tables that Discord has not caught up with. False if time ran out first."""
        tables = self._tables
        # For only so long, or a long backlog would look like an outage to the next heartbeat.
        until = tables.clock() + tables.pace.sweep
        for table_id, guild_id, sequence in await upkeep.undelivered(tables.db):
            delivery = self._active.get(table_id)
            if not self._shards.holds(guild_id) or (
                delivery and delivery.table.sequence >= sequence
            ):
                continue
            if tables.clock() > until:
                return False
            with failing_alone(f"reading game {table_id}"):
                try:
                    await tables.refresh(table_id)
                except NeedsNewerRelease:
                    self._release(delivery)
                except Damaged:
                    self._release(delivery)
                    self._tell_of_damage(table_id)
        return True

    def _tell_of_damage(self, table_id: int) -> None:
        async def tell() -> None:
            await tell_players(self._parts, table_id)
            self._telling.discard(table_id)

        if table_id not in self._telling:
            self._telling.add(table_id)
            self._parts.loops.new(f"the last word on game {table_id}", tell).wake()

    async def checkpoint(self) -> None:
        """Store how far delivery has got, in one commit for all tables, and release quiet ones."""
        now, active = self._tables.clock(), list(self._active.values())
        finished = {delivery for delivery in active if _finished(delivery, now)}
        # These are released too, but their posts stay stored for the edit that adds the report.
        unjudged = {d for d in finished if d.caught_up and self._owes_report(d.table)}
        marks = {
            d: d.table.sequence for d in active if d.caught_up and d.recorded < d.table.sequence
        }
        tokens = [
            (delivery.table.id, address, message.post)
            for delivery in active
            for address, message in delivery.state.messages.items()
            if message.take_new_token()
        ]
        if finished or marks or tokens:
            async with self._tables.db.transaction() as tx:
                await posts.mark_delivered(tx, {d.table.id: mark for d, mark in marks.items()})
                await posts.save_tokens(tx, tokens)
                for delivery in finished:
                    close = posts.note_last_message if delivery in unjudged else posts.retire
                    await close(tx, delivery.table.id, delivery.state.post(*BOARD).message_id)
        for delivery, mark in marks.items():
            delivery.recorded = mark
        for delivery in active:
            if delivery in finished or _at_rest(delivery, now):
                self._release(delivery)

    def _release(self, delivery: TableDelivery | None) -> None:
        if delivery:
            delivery.stop()
            if self._active.get(delivery.table.id) is delivery:
                del self._active[delivery.table.id]
            if self._in_channel.get(delivery.table.channel_id) is delivery:
                del self._in_channel[delivery.table.channel_id]


def _finished(delivery: TableDelivery, now: float) -> bool:
    closed_at = delivery.table.closed_at
    return closed_at is not None and (
        delivery.caught_up or now > max(closed_at, delivery.active_at) + _LAST_TRY_SECONDS
    )


def _at_rest(delivery: TableDelivery, now: float) -> bool:
    # A refusal is remembered nowhere else.
    refused = any(message.loop.refusal for message in delivery.state.messages.values())
    return delivery.caught_up and not refused and now > delivery.active_at + TOKEN_SECONDS
