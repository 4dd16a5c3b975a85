"""A DM each day about the daily deals, for those who ask for it."""

from dataclasses import dataclass
from functools import partial

from bot.core.api.budget import Priority
from bot.core.api.requests import Api, nonce
from bot.core.messages.people import People
from bot.core.messages.retry import RetryLoops
from bot.core.runtime.shards import Shards
from bot.core.runtime.timing import DAY, Clock
from bot.daily.screens import reminder
from storage.daily import dailies
from storage.db.database import Database

UNANSWERED_DAYS = 7  # after which the reminders stop
_AT_A_TIME = 20  # in one sweep, so that DMs to a crowd hold up no game


@dataclass(frozen=True, slots=True)
class Reminders:
    """Each comes at the time of day at which its reader asked, unless they have played by then."""

    db: Database
    api: Api
    people: People
    loops: RetryLoops
    shards: Shards
    clock: Clock

    async def sweep(self) -> None:
        if not self.shards.holds(None):
            return
        now = self.clock()
        for user_id, due_at, played_until in await dailies.to_remind(self.db, now, _AT_A_TIME):
            last = now - played_until > (UNANSWERED_DAYS - 1) * DAY
            tomorrow = due_at + DAY * ((now - due_at) // DAY + 1)
            await self.people.change(user_id, remind_at=None if last else tomorrow)
            if played_until <= now:
                self.loops.once("a daily reminder", partial(self._send, user_id, due_at, last=last))

    async def _send(self, user_id: int, due_at: float, *, last: bool) -> None:
        channel_id, once = await self.people.dm_channel(user_id), nonce("daily", user_id, due_at)
        await self.api.send(channel_id, reminder(last=last), once, priority=Priority.IDLE)
