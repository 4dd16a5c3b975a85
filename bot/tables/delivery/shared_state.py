"""What the live messages of one table have in common."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from bot.core.api.requests import Api
from bot.core.messages.live_message import LiveMessage
from bot.core.messages.people import People
from bot.core.messages.plan import has_token
from bot.core.messages.retry import RetryLoops
from bot.core.messages.tokens import SpareTokens
from bot.core.runtime.load import Load, LoadLevel
from bot.core.screens.faces import Faces, Look
from bot.core.screens.screen import Screen
from bot.tables.delivery.shedding import audience, audience_on_loading
from bot.tables.model import Table
from bot.tables.screens.board import board_page
from bot.tables.screens.hand import hand_page, to_act
from bot.tables.screens.pages import PublicTable, last_board_page, last_hand_page, public_page
from bot.tables.service import Tables
from euchre.views import Phase
from storage.core.posts import Address, Place, Post

BOARD = Address(Place.BOARD)
_UNPOSTED = Post(page=0)
BURIED = 5  # messages below the board, which take it off a phone's screen
HAND_BURIED = 4  # a hand is moved sooner, since its owner is looking for it
_PAUSE_SECONDS = 2  # without a message, for talk to have paused
_BOARD_MOVE_SECONDS = 10  # at least, between moves to the bottom


class Answering:
    """Whose own requests are being answered, and whose messages must be left alone meanwhile."""

    def __init__(self) -> None:
        self._people: dict[int, set[object]] = {}  # the tasks that are answering each
        self._afterwards: dict[int, set[Callable[[], None]]] = {}

    @contextmanager
    def __call__(self, user_id: int) -> Iterator[None]:
        outermost = not self._is_held(user_id)
        self._hold(user_id)
        try:
            yield
        finally:
            if outermost:
                self._release(user_id)

    async def stand_aside(self, user_id: int, seconds: float) -> None:
        """Sleep between tries at an answer, while the person's other messages keep up."""
        if not self._is_held(user_id):
            await asyncio.sleep(seconds)
            return
        self._release(user_id)
        try:
            await asyncio.sleep(seconds)
        finally:
            self._hold(user_id)

    def includes(self, user_id: int, afterwards: Callable[[], None]) -> bool:
        """Whether this person is being answered. If so, `afterwards` is called once they are."""
        if user_id in self._people:
            self._afterwards.setdefault(user_id, set()).add(afterwards)
        return user_id in self._people

    def _is_held(self, user_id: int) -> bool:
        return asyncio.current_task() in self._people.get(user_id, ())

    def _hold(self, user_id: int) -> None:
        self._people.setdefault(user_id, set()).add(asyncio.current_task())

    def _release(self, user_id: int) -> None:
        self._people[user_id].remove(asyncio.current_task())
        if not self._people[user_id]:
            del self._people[user_id]
            for wake in self._afterwards.pop(user_id, ()):
                wake()


@dataclass(frozen=True, slots=True)
class DeliveryParts:
    """The parts that every table's messages use."""

    api: Api
    loops: RetryLoops
    tables: Tables
    people: People
    faces: Faces
    answering: Answering
    load: Load
    tokens: SpareTokens


class TableState:
    """The latest copy of a table, its live messages, and the screens drawn from that copy."""

    def __init__(self, parts: DeliveryParts, table: Table) -> None:
        self.parts, self.table = parts, table
        self.messages: dict[Address, LiveMessage] = {}
        self.chat: deque[int] = deque(maxlen=BURIED)  # the ids of the channel's latest messages
        self.chat_at = 0.0
        self.own_message = 0  # the id of the bot's latest there
        self.turn_began = 0.0
        self.posted_this_turn = False  # whether the bot has, in the channel
        self._screens: dict[tuple[object, ...], Screen] = {}
        self._pages: dict[int, PublicTable] = {}

    def wake(self) -> None:
        """The table has changed, or how one of its messages is faring."""
        self._screens.clear()
        for message in self.messages.values():
            message.wake()

    def follow(self, table: Table) -> None:
        """Wake the messages that must show a change. Under load, the rest catch up later."""
        before, self.table = self.table, table
        self._screens.clear()
        self._pages.clear()
        if table.only_secrets_since(before.sequence):
            # Even a message that only caught up now would tell its reader that something happened.
            changed = (table.holder(each.seat) for each in {*before.ahead} ^ {*table.ahead})
            choosers = {sitter.user_id for sitter in changed if sitter}
            for address, message in self.messages.items():
                if address.user_id in choosers and address.place in (Place.DM, Place.ASIDE):
                    message.wake()
            return
        if table.decision != before.decision:
            self.turn_began, self.posted_this_turn = self.parts.api.transport.clock(), False
        shown_to = audience(before, table, self.parts.load.level)
        movers = {sitter.user_id for sitter in (before.on_turn, table.on_turn) if sitter}
        for address, message in self.messages.items():
            if address.user_id in movers or shown_to.includes(address):
                message.wake()

    def catch_up(self) -> None:
        """Wake the messages that have just been loaded, which may show anything."""
        table = self.table
        shown_to = audience_on_loading(table, self.parts.load.level)
        for address, message in self.messages.items():
            on_this_hand = message.post.message_id and message.post.page == last_hand_page(table)
            if not on_this_hand or to_act(table, address.user_id) or shown_to.includes(address):
                message.wake()

    def note_chat(self, message_id: int, *, own: bool) -> None:
        """Note a new message in the table's channel, which is the bot's if `own`."""
        self.chat.append(message_id)
        self.chat_at = self.parts.api.transport.clock()
        if own:
            self.own_message, self.posted_this_turn = max(message_id, self.own_message), True
        for address, message in self.messages.items():
            buried = self.chat_below(message.post) >= HAND_BURIED
            covered = own and address.place is Place.ASIDE and to_act(self.table, address.user_id)
            if covered or (buried and address.place in (Place.BOARD, Place.ASIDE)):
                message.wake()

    def post(self, place: Place, user_id: int) -> Post:
        message = self.messages.get(Address(place, user_id))
        return message.post if message else _UNPOSTED

    def plays_in_channel(self, user_id: int) -> bool:
        """Whether this person last acted from the channel rather than from their DM."""
        aside, dm = self.post(Place.ASIDE, user_id), self.post(Place.DM, user_id)
        return aside.token_expires > dm.token_expires

    def prompted_in_channel(self, user_id: int) -> bool:
        """Whether this person plays in the channel, and their hand there can be kept current."""
        aside, now = self.post(Place.ASIDE, user_id), self.parts.api.transport.clock()
        return self.plays_in_channel(user_id) and has_token(aside, now)

    def board_may_move_at(self) -> float | None:
        """When the board is to follow the talk to the bottom. None if it is to stay where it is."""
        table, board = self.table, self.messages[BOARD]
        hand = table.game.hand.public if table.game.hands else None
        if not table.live or (hand and hand.result) or self.chat_below(board.post) < BURIED:
            return None
        between_tricks = hand and hand.phase is Phase.PLAY and not hand.trick
        quiet_at = 0 if between_tricks else self.chat_at + _PAUSE_SECONDS
        due = max(board.posted_at + _BOARD_MOVE_SECONDS, quiet_at)
        if table.on_turn and self.prompted_in_channel(table.on_turn.user_id):
            # In the middle of their turn, it would push their cards from under their finger.
            return due if max(due, self.chat_at) <= self.turn_began else None
        return due

    def board_is_coming(self) -> bool:
        """Whether a board is about to be posted for this turn, below all that is there now."""
        board = self.messages.get(BOARD)
        if board is None or board.loop.failure or board.loop.refusal or self.posted_this_turn:
            return False
        new_page = board.post.page < last_board_page(self.table)
        return new_page or self.board_may_move_at() is not None

    def chat_below(self, post: Post) -> int:
        """How many messages the channel has had since this one, up to `BURIED`."""
        return sum(message_id > (post.message_id or 0) for message_id in self.chat)

    def look(self, address: Address, *, full_text: bool = False) -> Look:
        """Choose between a picture and text for a message. `full_text` is its reader's choice."""
        api, level, table = self.parts.api, self.parts.load.level, self.table
        if full_text or not (address.place is Place.DM or api.may_attach(table.channel_id or 0)):
            return Look.FULL_TEXT
        affordable = level < LoadLevel.ONE_PICTURE or (
            level < LoadLevel.NO_PICTURES and to_act(table, address.user_id)
        )
        return Look.PICTURE if affordable and not api.pictures_failing else Look.BRIEF

    def board(self, look: Look, page: int) -> Screen:
        if (screen := self._screens.get(key := (look, page))) is None:
            screen = board_page(self._public(page), self.parts.faces, look)
            self._screens[key] = screen
        return screen

    def hand(self, user_id: int, look: Look, page: int) -> Screen:
        """One person's hand, with a warning if the bot cannot post in the channel."""
        if (screen := self._screens.get(key := (user_id, look, page))) is None:
            hand = hand_page(self.table, self._public(page), user_id, self.parts.faces, look)
            screen = replace(hand, secret=True)
            if BOARD in self.messages and (why := self.messages[BOARD].loop.refusal):
                notice = f"⚠️ I cannot post in the channel: {why}. Play goes on here."
                screen = screen.with_notice(notice)
            self._screens[key] = screen
        return screen

    def _public(self, page: int) -> PublicTable:
        if page not in self._pages:
            self._pages[page] = public_page(self.table, page)
        return self._pages[page]
