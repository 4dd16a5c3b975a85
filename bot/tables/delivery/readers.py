"""Which live messages one table has."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.api.clock import sent_at
from bot.core.messages.live_message import LiveMessage
from bot.core.messages.plan import Answer, has_token
from bot.tables.delivery.message_kinds import (
    BoardMessage,
    ChannelHand,
    DmHand,
    Mention,
    TableMessage,
    turn_renewal,
)
from bot.tables.delivery.shared_state import BOARD, DeliveryParts, TableState
from bot.tables.delivery.summons import CallForPlayers, InvitationDm, TableNotice
from bot.tables.model import Status, Table
from bot.tables.screens.pages import LOBBY, last_hand_page
from storage.core import posts
from storage.core.posts import Address, Place, Post

_KINDS: dict[Place, type[TableMessage]] = {
    Place.BOARD: BoardMessage,
    Place.DM: DmHand,
    Place.ASIDE: ChannelHand,
    Place.MENTION: Mention,
    Place.NOTICE: TableNotice,
    Place.CALL: CallForPlayers,
    Place.ROLE_CALL: CallForPlayers,
    Place.INVITATION: InvitationDm,
}


class TableDelivery:
    """All the live messages of one table. It loads them, and adds one for each new reader."""

    def __init__(self, parts: DeliveryParts, table: Table) -> None:
        self.state = TableState(parts, table)
        self.recorded = 0  # the sequence that is stored as delivered
        self.active_at = parts.tables.clock()
        self._parts, self._tables = parts, parts.tables
        self._started_at = parts.api.transport.clock.started_at
        self._loaded = self._stopped = False
        self._early: list[tuple[Address, Answer]] = []

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def caught_up(self) -> bool:
        return self._loaded and all(message.loop.done for message in self.state.messages.values())

    @property
    def player_untold(self) -> bool:
        """Whether trouble at Discord is keeping a message from the person whose turn it is."""
        sitter = self.table.on_turn if self.table.status is Status.PLAYING else None
        return sitter is not None and any(
            message.loop.held_up
            for address, message in self.state.messages.items()
            if address.user_id == sitter.user_id
        )

    def reaches(self, user_id: int) -> bool:
        """Whether a table in a chat can tell this person of their turn, or has done so."""
        state, now = self.state, self._tables.clock()
        dm = state.post(Place.DM, user_id)
        in_dm = dm.message_id and not (dm.refused or state.plays_in_channel(user_id))
        if in_dm or self._parts.tokens.newest(self.table.channel_id or 0):
            return True
        mentioned = state.post(Place.MENTION, user_id).renewed >= turn_renewal(self.table.decision)
        told = mentioned or state.prompted_in_channel(user_id)
        return told and has_token(state.post(*BOARD), now)

    async def load(self) -> bool:
        """Find the messages so far. False for a closed table that has had its last."""
        # By the database's word: our copy may be old, and would then tell the game over again.
        if (sequence := await posts.sequence_to_show(self._tables.db, self.table.id)) is None:
            return False
        if sequence > self.table.sequence:
            self.follow(await self._tables.get(self.table.id))
        delivered = await posts.delivered(self._tables.db, self.table.id)
        stored = await posts.load(self._tables.db, self.table.id)
        if self._stopped:
            return False
        for address, post in stored.items():
            if address.place is Place.DM and post.page < last_hand_page(self.table):
                post = replace(post, token=None)  # the new hand may have been sent: go by nonce
            self._add(address, post, untried=False)
        self._replace_unrecorded_answer()
        self._loaded = True
        for early in self._early:
            self.adopt(*early)
        # A board that was posted afresh now would tell the table that someone had chosen a card.
        secret = self.table.only_secrets_since(delivered)
        self._add_readers(wake=not secret)
        if not secret:
            self.state.catch_up()
        return True

    def follow(self, table: Table) -> None:
        if table.sequence > self.table.sequence:
            self.active_at = self._tables.clock()
            self.state.follow(table)
            self._add_readers()

    def adopt(self, address: Address, answer: Answer) -> None:
        self.active_at = self._tables.clock()
        if not self._loaded:
            self._early.append((address, answer))
            return
        self._message(address).adopt(answer)
        # Where they play may have changed, which their other messages depend on.
        for other, message in self.state.messages.items():
            if other.user_id == address.user_id:
                message.wake()

    def stop(self) -> None:
        self._stopped = True
        for message in self.state.messages.values():
            message.loop.stop()

    def _replace_unrecorded_answer(self) -> None:
        """A crash just after a typed move may leave its answer, which we never stored, as the
        newest message in the DM. Updates to the one above it would go unseen."""
        table, typed = self.table, self.table.last_interaction_id
        typist = None if table.typist is None else table.holder(table.typist)
        hand = self.state.messages.get(Address(Place.DM, typist.user_id)) if typist else None
        before_start = sent_at(typed) < self._started_at
        if hand and before_start and (hand.post.message_id or typed) < typed:
            hand.lose_message(deleted=False)

    def _add_readers(self, *, wake: bool = True) -> None:
        for address in self._readers():
            if self._loaded and address not in self.state.messages:
                message = self._message(address)
                if wake:
                    message.wake()

    def _readers(self) -> Iterator[Address]:
        table = self.table
        if table.channel_id:
            yield BOARD
        if table.channel_id and table.notices:
            yield Address(Place.NOTICE)
        if table.in_chat:  # whose people may never have met the bot, and get no DM from it
            yield from (Address(Place.MENTION, s.user_id) for s in table.sitters if s.seated)
            return
        yield from (Address(Place.INVITATION, each.person.id) for each in table.held if each.notice)
        for sitter in table.sitters:
            if sitter.seated:
                yield Address(Place.DM, sitter.user_id)
                if table.channel_id:
                    yield Address(Place.MENTION, sitter.user_id)

    def _message(self, address: Address) -> LiveMessage:
        if address not in self.state.messages:
            table = self.table
            # An arranged table is dealt as it opens, and has no lobby to show.
            has_lobby = address == BOARD and not (table.arranged and table.game.hands)
            post = Post(page=LOBBY if has_lobby or address.place is Place.DM else 0)
            ours_alone = table.opened_at >= self._started_at and not self._tables.db.shared
            self._add(address, post, untried=ours_alone)
        return self.state.messages[address]

    def _add(self, address: Address, post: Post, *, untried: bool) -> None:
        kind = _KINDS[address.place]
        self.state.messages[address] = kind(self.state, address, post, untried=untried)
