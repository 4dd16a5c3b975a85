"""All the lanes of one table."""

from collections.abc import Callable, Iterator

from discord.utils import snowflake_time

from bot.delivery.depot import Depot
from bot.delivery.errands import Answer, has_token
from bot.delivery.lane import Lane
from bot.screens.board import board_page
from bot.screens.hand import hand_page
from bot.screens.pages import LOBBY, last_hand_page
from bot.screens.screen import Screen
from storage import posts
from storage.model import Table
from storage.posts import Address, Place, Post

BOARD = Address(Place.BOARD)


class Courier:
    def __init__(self, depot: Depot, table: Table) -> None:
        self._depot, self.table = depot, table
        self.lanes: dict[Address, Lane] = {}
        self.recorded = 0  # the sequence that is stored as delivered
        self.active_at = depot.clock()
        self.dismissed = False
        self._loaded = False
        self._early: list[Answer] = []

    @property
    def caught_up(self) -> bool:
        return self._loaded and all(lane.caught_up for lane in self.lanes.values())

    async def load(self) -> bool:
        """Find the messages so far. False for a closed table that has had its last."""
        db = self._depot.db
        # By the database's word: our copy may be old, and would then tell the game over again.
        if (sequence := await posts.sequence_to_show(db, self.table.id)) is None:
            return False
        if sequence > self.table.sequence:
            self.follow(await self._depot.tables.get(self.table.id))
        for address, post in (await posts.load(db, self.table.id)).items():
            lane = self.lanes[address] = Lane(self._depot, self, address, post, sure=False)
            if address.place is Place.DM and post.page < last_hand_page(self.table):
                lane.trail.drop_token()  # the new hand may have been sent: go by nonce from here
        self._replace_unrecorded_answer()
        self._loaded = True
        while self._early:
            self.adopt(self._early.pop(0))
        self.wake()
        return True

    def _replace_unrecorded_answer(self) -> None:
        """A crash just after a typed move may leave its answer, which we never stored, as the
        newest message in the DM. Updates to the one above it would go unseen."""
        table = self.table
        typist = None if table.typist is None else table.holder(table.typist)
        lane = self.lanes.get(Address(Place.DM, typist.user_id)) if typist else None
        if lane and snowflake_time(table.last_interaction_id).timestamp() < self._depot.since:
            post = lane.trail.post
            if post.message_id and post.message_id < table.last_interaction_id:
                lane.trail.lose_message(deleted=False)

    def follow(self, table: Table) -> None:
        if table.sequence > self.table.sequence:
            self.table, self.active_at = table, self._depot.clock()
            self.wake()

    def wake(self) -> None:
        if self._loaded:
            for address in self._readers():
                self._lane(address)
            for lane in self.lanes.values():
                lane.wake()

    def adopt(self, answer: Answer) -> None:
        self.active_at = self._depot.clock()
        if self._loaded:
            self._lane(Address(answer.place, answer.user_id)).adopt(answer)
        else:
            self._early.append(answer)

    def dismiss(self) -> None:
        self.dismissed = True
        for lane in self.lanes.values():
            lane.stop()

    def drawer(self, address: Address) -> Callable[[int], Screen]:
        if address == BOARD:
            return lambda page: board_page(self.table, page, self._depot.faces)
        return lambda page: self.warned(
            hand_page(self.table, address.user_id, page, self._depot.faces)
        )

    def warned(self, hand: Screen) -> Screen:
        """A hand that says why the channel has fallen silent, if it has."""
        barred = self.lanes[BOARD].barred if BOARD in self.lanes else None
        if barred is None:
            return hand
        return hand.with_notice(f"⚠️ I cannot post in the channel: {barred}. Play goes on here.")

    def plays_aside(self, user_id: int) -> bool:
        """Whether this person last acted from the channel, and is prompted there."""
        aside, dm = (self.lanes.get(Address(place, user_id)) for place in (Place.ASIDE, Place.DM))
        if aside is None or not has_token(aside.trail.post, self._depot.clock()):
            return False
        return dm is None or aside.trail.post.token_expires > dm.trail.post.token_expires

    def _readers(self) -> Iterator[Address]:
        if self.table.channel_id:
            yield BOARD
        if self.table.game.hands:
            yield from (Address(Place.DM, s.user_id) for s in self.table.sitters if s.seated)

    def _lane(self, address: Address) -> Lane:
        if address not in self.lanes:
            # A night's table is dealt as it opens, and has no lobby to show.
            dealt_at_once = self.table.night_id and self.table.game.hands
            post = Post(page=0 if dealt_at_once and address == BOARD else LOBBY)
            sure = self.table.opened_at >= self._depot.since and not self._depot.db.shared
            self.lanes[address] = Lane(self._depot, self, address, post, sure=sure)
        return self.lanes[address]
