"""What the live messages of one table have in common."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.api.requests import Api
from bot.delivery.live_message import LiveMessage
from bot.delivery.people import People
from bot.delivery.retry import RetryLoops
from bot.screens.board import board_page
from bot.screens.faces import Faces
from bot.screens.hand import hand_page
from bot.screens.pages import public_page
from bot.screens.screen import Screen
from bot.tables.service import Tables
from storage.model import Table
from storage.posts import Address, Place, Post

BOARD = Address(Place.BOARD)


class Answering:
    """Whose own requests are being answered, and whose messages must be left alone meanwhile."""

    def __init__(self) -> None:
        self._people: Counter[int] = Counter()
        self._afterwards: dict[int, set[Callable[[], None]]] = {}

    @contextmanager
    def __call__(self, user_id: int) -> Iterator[None]:
        self._people[user_id] += 1
        try:
            yield
        finally:
            self._people[user_id] -= 1
            if not self._people[user_id]:
                del self._people[user_id]
                for wake in self._afterwards.pop(user_id, ()):
                    wake()

    def includes(self, user_id: int, afterwards: Callable[[], None]) -> bool:
        """If so, `afterwards` is called when the answer has been given."""
        if user_id in self._people:
            self._afterwards.setdefault(user_id, set()).add(afterwards)
        return user_id in self._people


@dataclass(frozen=True, slots=True)
class DeliveryParts:
    """The parts that every table's messages use."""

    api: Api
    loops: RetryLoops
    tables: Tables
    people: People
    faces: Faces
    answering: Answering
    started_at: float


class TableState:
    """The latest copy of a table, its live messages, and the screens drawn from that copy."""

    def __init__(self, parts: DeliveryParts, table: Table) -> None:
        self.parts, self.table = parts, table
        self.messages: dict[Address, LiveMessage] = {}
        self._screens: dict[tuple[object, ...], Screen] = {}

    def wake(self) -> None:
        """The table has changed, or how one of its messages is faring."""
        self._screens.clear()
        for message in self.messages.values():
            message.wake()

    def post(self, place: Place, user_id: int) -> Post:
        message = self.messages.get(Address(place, user_id))
        return message.post if message else Post(page=0)

    def plays_in_channel(self, user_id: int) -> bool:
        """Whether this person last acted from the channel rather than from their DM."""
        aside, dm = self.post(Place.ASIDE, user_id), self.post(Place.DM, user_id)
        return aside.token_expires > dm.token_expires

    def board(self, page: int) -> Screen:
        if (screen := self._screens.get(key := (page,))) is None:
            screen = board_page(public_page(self.table, page), self.parts.faces)
            self._screens[key] = screen
        return screen

    def hand(self, user_id: int, page: int) -> Screen:
        """It says why the channel has fallen silent, if it has."""
        if (screen := self._screens.get(key := (page, user_id))) is None:
            screen = hand_page(self.table, user_id, page, self.parts.faces)
            if BOARD in self.messages and (why := self.messages[BOARD].loop.refusal):
                notice = f"⚠️ I cannot post in the channel: {why}. Play goes on here."
                screen = screen.with_notice(notice)
            self._screens[key] = screen
        return screen
