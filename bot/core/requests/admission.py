"""Whether this process handles a command, tap or typed message."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.core.api.clock import sent_at
from bot.core.api.requests import Api
from bot.core.messages.people import People
from bot.core.requests import replies
from bot.core.requests.throttle import Throttle
from bot.core.runtime.background import Background
from bot.core.runtime.load import Load
from bot.core.runtime.timing import Clock
from euchre.refusal import Refusal
from storage.core import upkeep
from storage.db.database import Database, Unavailable

_MARGIN_SECONDS = 0.6
# Hundreds at once would make each turn of the event loop so long that none was answered in time.
_UNANSWERED_AT_ONCE = 48


class Admission:
    """Decides which interactions are handled.

    It turns away floods, what is too late or another process's, and everything during a shutdown.
    """

    def __init__(
        self, db: Database, api: Api, people: People, tasks: Background, clock: Clock, load: Load
    ) -> None:
        self._load, self._people = load, people
        self.throttle = Throttle(clock)
        self.closed = False
        self.when_answered: Callable[[discord.Interaction], None] = lambda interaction: None
        """Told of each admitted interaction, once its handler has ended."""
        self._places = asyncio.Semaphore(_UNANSWERED_AT_ONCE)
        self._db, self._api, self._tasks, self._clock = db, api, tasks, clock

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether to handle a command or tap. If so, or if it is refused, it will be answered."""
        self._api.transport.clock.note(sent_at(interaction.id))
        give_up_place = await self._take_place()
        # Before the claim, which waits on the database like any move.
        seconds_left = replies.expect_answer(interaction, self._api, self._tasks, give_up_place)
        # In a backlog, taking each at its last moment would leave every one of them just too late.
        in_time = seconds_left > (_MARGIN_SECONDS if self._load.kept_people_waiting else 0)
        try:
            admitted = in_time and await self.admit_event(interaction.id, interaction.user.id)
        except Refusal as refusal:
            await replies.answer(interaction, str(refusal))
            return False
        if not admitted:
            replies.expect_none(interaction)
        elif task := asyncio.current_task():
            task.add_done_callback(lambda _: self.closed or self.when_answered(interaction))
        return admitted

    async def _take_place(self) -> Callable[[], None]:
        """Wait for a place among the unanswered. It is kept until given up, or the task ends."""
        await self._places.acquire()
        held = True

        def give_up() -> None:
            nonlocal held
            if held:
                held = False
                self._places.release()

        if task := asyncio.current_task():
            task.add_done_callback(lambda _: give_up())
        return give_up

    async def admit_autocomplete(self, interaction: discord.Interaction) -> bool:
        """Whether this process answers an autocompletion. None is throttled or refused."""
        try:
            return not self.closed and await upkeep.claim(self._db, interaction.id, self._clock())
        except Unavailable:
            return False

    async def admit_event(self, event_id: int, user_id: int) -> bool:
        """Whether to handle a typed message: not in a flood, nor if another process on the same
        shard has taken it.
        """
        if self.closed:
            if self._db.shared:
                return False  # its successor may already be listening
            raise Refusal("I am restarting. Your game is safe: try again in a few seconds.")
        if task := asyncio.current_task():
            self._tasks.include(task)
        admitted = self.throttle.admit(user_id)
        if not (admitted and await upkeep.claim(self._db, event_id, self._clock())):
            return False
        with suppress(Unavailable):  # some commands need no database
            await self._people.heard_from(user_id)
        return True
