"""The kinds of live message that a table has, and what each should be."""

from dataclasses import replace
from functools import partial

from bot.core.api.budget import Priority, Ticket
from bot.core.api.clock import sent_at
from bot.core.api.errors import ChannelGone, DmsClosed, MessageGone
from bot.core.messages.live_message import LiveMessage
from bot.core.messages.people import DmsWithheld
from bot.core.messages.plan import TOKEN_SECONDS, Request, Wanted, has_token
from bot.tables import ahead
from bot.tables.delivery.departures import look_up
from bot.tables.delivery.shared_state import BOARD, HAND_BURIED, TableState
from bot.tables.model import Presence, Table
from bot.tables.screens import mentions
from bot.tables.screens.hand import hand_elsewhere, to_act
from bot.tables.screens.pages import last_board_page, last_hand_page
from storage.core import posts
from storage.core.posts import DM_CLOSED, DM_WITHHELD, Address, Place, Post
from storage.core.preferences import Notify
from storage.tables import seats

_HAND_MOVE_SECONDS = 2  # at least, between moves to the bottom
_BOARD_WAIT_SECONDS = 2  # at most, that a turn waits for a new board to go above it
_TIMER_SLACK = 0.01
_HANDS = (Place.DM, Place.ASIDE)
_WHY_NO_DM = {DM_CLOSED: mentions.closed_dms, DM_WITHHELD: mentions.signed_up}


def turn_renewal(decision: int, *, slow: bool = False) -> int:
    """Numbers the alerts of a game in order: at each decision, one at once and one when slow."""
    return 2 * decision + slow


def owed_alert(table: Table, user_id: int, notify: Notify) -> int:
    """The number of the alert that this person should have had by now, or 0 for none."""
    if notify is Notify.NEVER:
        return 0
    sitter = table.sitter(user_id)
    if table.slow and table.live and sitter and sitter.presence is Presence.AWAY:
        return turn_renewal(sitter.timed_out + 1)
    slow = table.nudged == table.decision
    asked_for = slow or table.slow or notify is Notify.ALWAYS
    return turn_renewal(table.decision, slow=slow) if asked_for and to_act(table, user_id) else 0


def owed_dm_alert(table: Table, user_id: int, notify: Notify) -> int:
    """The alert that is owed in the DM, which alone may show whether they have chosen ahead.

    A slow game tells its followers of the lead, and leaves in peace those who answer it.
    """
    sitter = table.sitter(user_id)
    if notify is Notify.NEVER or (sitter and table.chosen(sitter.seat)):
        return 0
    if table.slow and table.on_turn and ahead.may_choose(table, user_id):
        return turn_renewal(ahead.trick_number(table.game.hand.public, table.decision))
    return owed_alert(table, user_id, notify)


class TableMessage(LiveMessage):
    """A live message that is stored with its table."""

    def __init__(self, state: TableState, address: Address, post: Post, *, untried: bool) -> None:
        parts, table = state.parts, state.table
        super().__init__(
            parts.api,
            parts.loops,
            parts.api.transport.clock,
            identity=(table.id, table.opened_at, *address),
            guild_id=table.guild_id,
            channel_id=table.channel_id,
            post=post,
            untried=untried,
            tokens=parts.tokens if table.in_chat and address.place is not Place.DM else None,
        )
        self.loop.name = f"delivery for game {table.id}"
        self.loop.on_failure_change = state.wake
        self._state, self._address, self._user_id = state, address, address.user_id

    async def save(self, post: Post) -> None:
        async with self._state.parts.tables.db.batch() as tx:
            await posts.save(tx, self._state.table.id, self._address, post)

    def priority(self) -> Priority:
        if not to_act(self._state.table, self._user_id):
            return Priority.IDLE
        unsent = self._ticket and self._ticket.priority is Priority.PROMPT
        return Priority.REMINDER if self._state.table.stalled and not unsent else Priority.PROMPT

    def held(self) -> bool:
        return self._state.parts.answering.includes(self._user_id, self.wake)

    def posted_in_chat(self, message_id: int) -> None:
        self._state.note_chat(message_id, own=True)

    def has_come(self, moment: float) -> bool:
        """Whether this moment has come. If not, the message is woken when it has."""
        if (wait := moment - self._clock()) > _TIMER_SLACK:
            self.wake_in(wait)
        return wait <= _TIMER_SLACK

    async def keeps_quiet(self) -> bool:
        """Whether the reader is left to their quick game. Only a last reminder interrupts it."""
        state, user_id = self._state, self._user_id
        in_use = any(has_token(state.post(place, user_id), self._clock()) for place in _HANDS)
        if not state.table.can_wait or (in_use and not state.table.slow):
            return False
        busy = await seats.in_quick_game(state.parts.tables.db, user_id)
        table = state.table
        return busy and not (
            table.slow and table.nudged == table.decision and to_act(table, user_id)
        )

    def prompted_in_channel(self) -> bool:
        return self._state.prompted_in_channel(self._user_id)


class BoardMessage(TableMessage):
    """What everyone sees. Every page is posted, in order, and left in its final state."""

    async def wanted(self) -> Wanted:
        state, table = self._state, self._state.table
        page, draw = last_board_page(table), partial(state.board, state.look(self._address))
        return Wanted(
            draw(page),
            page,
            earlier=draw,
            buried=self._buried(),
            every_page=True,
            renewal=table.reposts,
            page_alerts=not table.live,
            # Only a board in play is paced: one that is finished must not hold up the next.
            rest=state.parts.tables.pace.board if self.priority() is Priority.BOARD else 0,
        )

    def _buried(self) -> bool:
        moment = self._state.board_may_move_at()
        return moment is not None and self.has_come(moment)

    def priority(self) -> Priority:
        table = self._state.table
        if table.game.turn is None or self.post.page != last_board_page(table):
            return Priority.RECORD
        return Priority.IDLE if table.stalled else Priority.BOARD


class DmHand(TableMessage):
    """A player's hand in their DM: a message for each hand, sent afresh to alert them."""

    async def wanted(self) -> Wanted | None:
        state, user_id = self._state, self._user_id
        if self.post.refused:
            return None  # until they are heard from there
        if state.table.live and state.table.seated(user_id) and not self.post.message_id:
            try:
                await self.channel_id()  # in the lobby, so that it is open by the deal
            except DmsClosed as closed:
                self._give_up(closed)
                return None
        profile, quiet = await state.parts.people.profile(user_id), await self.keeps_quiet()
        table = state.table
        renewal = 0 if quiet else owed_dm_alert(table, user_id, profile.notify)
        if not table.game.hands:
            return None
        # Taking a seat from the channel does not yet say where they will play.
        chose_channel = self.prompted_in_channel() and state.post(Place.ASIDE, user_id).renewed
        if chose_channel and not renewal:
            # Keeping a DM current that nobody is reading would double the counted requests.
            screen = hand_elsewhere(table.id, table.channel_id)
            return Wanted(screen, self.post.page, may_send=False)
        draw = partial(state.hand, user_id, state.look(self._address, full_text=profile.full_text))
        return Wanted(
            draw(page := last_hand_page(table)),
            page,
            earlier=draw,
            renewal=renewal,
            page_alerts=profile.notify is not Notify.NEVER,
            renewal_alerts=True,
            may_send=table.seated(user_id) and not quiet,
        )

    async def channel_id(self) -> int:
        return await self._state.parts.people.dm_channel(self._user_id)

    def priority(self) -> Priority:
        return Priority.IDLE if self.prompted_in_channel() else super().priority()

    async def attempt(self, request: Request, wanted: Wanted, priority: Priority | Ticket) -> None:
        try:
            await super().attempt(request, wanted, priority)
        except DmsClosed as closed:
            self._give_up(closed)
        except ChannelGone:
            self.lose_message(deleted=True)
            await self._state.parts.people.change(self._user_id, dm_channel_id=None)
            raise MessageGone("the DM must be opened afresh") from None

    def _give_up(self, why: DmsClosed) -> None:
        withheld = isinstance(why, DmsWithheld)
        self.post = replace(self.post, refused=DM_WITHHELD if withheld else DM_CLOSED)
        self._state.wake()
        # Discord refuses a DM in the same way to someone who has left the server.
        parts, guild_id = self._state.parts, self._state.table.guild_id
        if guild_id and not (withheld or self._state.table.in_chat):
            ask = partial(look_up, parts.api, parts.tables, guild_id, self._user_id)
            parts.loops.once("looking up a member", ask)


class ChannelHand(TableMessage):
    """A player's hand in the channel, which only they see, for as long as their token lasts."""

    async def wanted(self) -> Wanted | None:
        state, user_id = self._state, self._user_id
        if state.post(Place.DM, user_id).token_expires > self.post.token_expires:
            return Wanted(hand_elsewhere(state.table.id, None), private=True, may_send=False)
        full_text = (await state.parts.people.profile(user_id)).full_text
        look = state.look(self._address, full_text=full_text)
        screen = state.hand(user_id, look, last_hand_page(state.table))
        if not (to_act(state.table, user_id) and state.plays_in_channel(user_id)):
            return Wanted(screen, private=True, may_send=False)
        if state.board_is_coming() and not self.has_come(state.turn_began + _BOARD_WAIT_SECONDS):
            return None
        # A turn begins at the very bottom, and stays below anything that the bot posts. Talk moves
        # it less readily after that, so that it does not dodge a finger.
        thinking = self.shown == screen
        buried = state.own_message > (self.post.message_id or 0) or (
            state.chat_below(self.post) >= (HAND_BURIED if thinking else 1)
            and (not thinking or self.has_come(self.posted_at + _HAND_MOVE_SECONDS))
        )
        return Wanted(screen, buried=buried, private=True, may_send=buried)

    async def attempt(self, request: Request, wanted: Wanted, priority: Priority | Ticket) -> None:
        await super().attempt(request, wanted, priority)
        if self.post.token is None:  # Discord has refused it, so a mention may be needed instead
            self._state.wake()

    async def delete(self, old: Post) -> None:
        """Do nothing, since only its own token can delete a private message."""


class Mention(TableMessage):
    """A mention with a My hand button, for a player whom nothing private can reach. It is removed
    once it has been used, or the turn has passed."""

    def wake(self) -> None:
        if self._may_be_needed():  # for most players it never is, and a step costs a task
            super().wake()

    def _may_be_needed(self) -> bool:
        in_channel = self._state.plays_in_channel(self._user_id)
        return bool(self.post.message_id or in_channel or self._no_dm())

    def _no_dm(self) -> bool:
        if (dm := self._state.messages.get(Address(Place.DM, self._user_id))) is None:
            return True  # in a chat, where nobody has one unless they ask for their hand there
        # A DM that has yet to open, for whatever reason, must not keep anyone from playing.
        late = dm.loop.refusal or (dm.loop.failure and not dm.post.message_id)
        return bool(dm.post.refused or late)

    async def wanted(self) -> Wanted | None:
        if not self._may_be_needed():
            return None
        state, user_id, no_dm = self._state, self._user_id, self._no_dm()
        notify, quiet = (await state.parts.people.profile(user_id)).notify, await self.keeps_quiet()
        table, renewed = state.table, self.post.renewed
        if state.messages[BOARD].loop.refusal:
            return None
        acted_at = max(state.post(place, user_id).token_expires for place in _HANDS) - TOKEN_SECONDS
        used = self.post.message_id and acted_at >= sent_at(self.post.message_id)
        if used or quiet or not (table.live and table.game.hands and table.seated(user_id)):
            return Wanted(None)
        # A mention at every turn would fill the channel, so "always" is met as "when slow".
        slow = owed_alert(table, user_id, Notify.WHEN_SLOW) if notify is not Notify.NEVER else 0
        renewal = slow if no_dm and to_act(table, user_id) else 0
        unreachable = (no_dm or state.plays_in_channel(user_id)) and not self.prompted_in_channel()
        if unreachable and to_act(table, user_id):
            renewal = renewal or turn_renewal(table.decision)
        # Why there is no DM is said once, as renewal 1, and stands until it is used.
        untold = renewed == 0 or (renewed == 1 and self.post.message_id)
        explain = _WHY_NO_DM.get(state.post(Place.DM, user_id).refused)
        if explain and untold and not slow:
            screen, renewal = explain(table.id, user_id), 1
        elif renewal:
            screen = mentions.your_turn(table.id, user_id)
        else:
            return Wanted(None)
        alerts = notify is not Notify.NEVER or not renewed
        return Wanted(screen, renewal=renewal, renewal_alerts=alerts, may_send=renewal > renewed)

    def priority(self) -> Priority:
        return Priority.PROMPT
