"""Whether this process handles a command, tap or typed message."""

import asyncio

import discord

from bot.api.requests import Api
from bot.interactions import replies
from bot.interactions.throttle import Throttle
from bot.runtime.background import Background
from bot.runtime.timing import Clock
from euchre.refusal import Refusal
from storage import upkeep
from storage.database import Database, Unavailable


class Admission:
    """Turns away floods, what another process has taken, and everything during a shutdown."""

    def __init__(self, db: Database, api: Api, tasks: Background, clock: Clock) -> None:
        self.throttle = Throttle(clock)
        self.closed = False
        self._db, self._api, self._tasks, self._clock = db, api, tasks, clock

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether to handle a command or tap. If so, or if it is refused, it will be answered."""
        # Before the claim, which waits on the database like any move.
        in_time = replies.expect_answer(interaction, self._api, self._tasks)
        try:
            admitted = in_time and await self.admit_event(interaction.id, interaction.user.id)
        except Refusal as refusal:
            await replies.answer(interaction, str(refusal))
            return False
        if not admitted:
            replies.expect_none(interaction)
        return admitted

    async def admit_autocomplete(self, interaction: discord.Interaction) -> bool:
        """Never throttled or refused, but answered by only one process."""
        try:
            return not self.closed and await upkeep.claim(self._db, interaction.id, self._clock())
        except Unavailable:
            return False

    async def admit_event(self, event_id: int, user_id: int) -> bool:
        """False for a flood, and for what another process on the same shard has taken."""
        if self.closed:
            if self._db.shared:
                return False  # its successor may already be listening
            raise Refusal("I am restarting. Your game is safe: try again in a few seconds.")
        if task := asyncio.current_task():
            self._tasks.include(task)
        admitted = self.throttle.admit(user_id)
        return admitted and await upkeep.claim(self._db, event_id, self._clock())
