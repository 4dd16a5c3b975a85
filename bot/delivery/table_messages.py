"""The kinds of live message that a table has, and what each should be."""

from dataclasses import replace
from functools import partial

from bot.api.budget import Priority, Ticket
from bot.api.errors import ChannelGone, DmsClosed, MessageGone
from bot.delivery.live_message import LiveMessage
from bot.delivery.plan import TOKEN_SECONDS, Request, Wanted, has_token, sent_at
from bot.delivery.table_state import BOARD, TableState
from bot.screens import mentions
from bot.screens.hand import to_act
from bot.screens.pages import last_board_page, last_hand_page
from storage import posts
from storage.model import Table
from storage.posts import DM_CLOSED, Address, Place, Post
from storage.preferences import Notify


def turn_renewal(decision: int, *, slow: bool = False) -> int:
    """Numbers the alerts of a game in order: at each decision, one at once and one when slow."""
    return 2 * decision + slow


def owed_alert(table: Table, user_id: int, notify: Notify) -> int:
    """The number of the alert that this person should have had by now, or 0 for none."""
    slow = table.nudged == table.decision
    asked_for = notify is Notify.ALWAYS or (slow and notify is Notify.WHEN_SLOW)
    return turn_renewal(table.decision, slow=slow) if asked_for and to_act(table, user_id) else 0


class TableMessage(LiveMessage):
    """A live message that is stored with its table."""

    def __init__(self, state: TableState, address: Address, post: Post, *, untried: bool) -> None:
        parts, table = state.parts, state.table
        super().__init__(
            parts.api,
            parts.loops,
            parts.tables.clock,
            identity=(table.id, table.opened_at, *address),
            guild_id=table.guild_id,
            channel_id=table.channel_id,
            post=post,
            untried=untried,
        )
        self.loop.name = f"delivery for game {table.id}"
        self.loop.on_failure_change = state.wake
        self._state, self._address, self._user_id = state, address, address.user_id

    async def save(self, post: Post) -> None:
        async with self._state.parts.tables.db.transaction() as tx:
            await posts.save(tx, self._state.table.id, self._address, post)

    def priority(self) -> Priority:
        return Priority.PROMPT if to_act(self._state.table, self._user_id) else Priority.IDLE

    def held(self) -> bool:
        return self._state.parts.answering.includes(self._user_id, self.wake)


class BoardMessage(TableMessage):
    """What everyone sees. Every page is posted, in order, and left in its final state."""

    async def wanted(self) -> Wanted:
        state, table = self._state, self._state.table
        page = last_board_page(table)
        return Wanted(
            state.board(page),
            page,
            earlier=state.board,
            every_page=True,
            renewal=table.reposts,
            page_alerts=not table.live,
            # Only a board in play is paced: one that is finished must not hold up the next.
            rest=state.parts.tables.pace.board if self.priority() is Priority.BOARD else 0,
        )

    def priority(self) -> Priority:
        table = self._state.table
        in_play = table.game.turn is not None and self.post.page == last_board_page(table)
        return Priority.BOARD if in_play else Priority.RECORD


class DmHand(TableMessage):
    """A player's hand in their DM: a message for each hand, sent afresh to alert them."""

    async def wanted(self) -> Wanted | None:
        state, user_id = self._state, self._user_id
        if self.post.refused:
            return None  # until they are heard from there
        if state.table.live and state.table.seated(user_id) and not self.post.message_id:
            try:
                await self.channel_id()  # in the lobby, so that it is open by the deal
            except DmsClosed:
                await self._give_up()
                return None
        notify = (await state.parts.people.profile(user_id)).notify
        table = state.table
        if not table.game.hands:
            return None
        return Wanted(
            state.hand(user_id, page := last_hand_page(table)),
            page,
            earlier=partial(state.hand, user_id),
            renewal=owed_alert(table, user_id, notify),
            page_alerts=notify is not Notify.NEVER,
            renewal_alerts=True,
            may_send=table.seated(user_id),
        )

    async def channel_id(self) -> int:
        return await self._state.parts.people.dm_channel(self._user_id)

    def priority(self) -> Priority:
        state, user_id = self._state, self._user_id
        prompted_there = has_token(state.post(Place.ASIDE, user_id), self._clock())
        elsewhere = prompted_there and state.plays_in_channel(user_id)
        return Priority.IDLE if elsewhere else super().priority()

    async def attempt(self, request: Request, wanted: Wanted, priority: Priority | Ticket) -> None:
        try:
            await super().attempt(request, wanted, priority)
        except DmsClosed:
            await self._give_up()
        except ChannelGone:
            self.lose_message(deleted=True)
            await self._state.parts.people.change(self._user_id, dm_channel_id=None)
            raise MessageGone("the DM must be opened afresh") from None

    async def _give_up(self) -> None:
        self.post = replace(self.post, refused=DM_CLOSED)
        self._state.wake()


class ChannelHand(TableMessage):
    """A player's hand in the channel, which only they see, for as long as their token lasts."""

    async def wanted(self) -> Wanted:
        state = self._state
        screen = state.hand(self._user_id, last_hand_page(state.table))
        return Wanted(screen, private=True, may_send=False)

    async def delete(self, old: Post) -> None:
        """Only its token can delete a private message."""


class Mention(TableMessage):
    """A mention with a My hand button, for a player whom nothing private can reach."""

    async def wanted(self) -> Wanted | None:
        state, user_id = self._state, self._user_id
        dm = state.messages[Address(Place.DM, user_id)]
        closed = bool(dm.post.refused)
        # A DM that has yet to open, for whatever reason, may be playable from the channel.
        late = bool(dm.loop.refusal or (dm.loop.failure and not dm.post.message_id))
        if not (closed or late or self.post.message_id):
            return None
        notify = (await state.parts.people.profile(user_id)).notify
        table, aside = state.table, state.post(Place.ASIDE, user_id)
        if state.messages[BOARD].loop.refusal:
            return None
        used = aside.token_expires - TOKEN_SECONDS >= sent_at(self.post.message_id or 0)
        if (self.post.message_id and used) or not (table.live and table.seated(user_id)):
            return Wanted(None)
        renewal = 0
        if (closed or late) and to_act(table, user_id) and notify is not Notify.NEVER:
            # A mention at every turn would fill the channel, so "always" is met as "when slow".
            renewal = owed_alert(table, user_id, Notify.WHEN_SLOW)
            if late and not has_token(aside, self._clock()):
                renewal = renewal or turn_renewal(table.decision)
        if renewal:
            screen = mentions.your_turn(table.id, user_id)
        elif dm.post.refused == DM_CLOSED and table.game.hands and self.post.renewed <= 1:
            screen, renewal = mentions.closed_dms(table.id, user_id), 1
        else:
            return Wanted(None)
        due = renewal > self.post.renewed
        return Wanted(screen, renewal=renewal, renewal_alerts=True, may_send=due)

    def priority(self) -> Priority:
        return Priority.PROMPT


KINDS: dict[Place, type[TableMessage]] = {
    Place.BOARD: BoardMessage,
    Place.DM: DmHand,
    Place.ASIDE: ChannelHand,
    Place.MENTION: Mention,
}
