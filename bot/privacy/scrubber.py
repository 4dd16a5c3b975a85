"""Clears what was erased out of the database's files, at a moment when that holds nobody up."""

import logging

from bot.core.runtime.timing import DAY, Clock
from storage import privacy
from storage.core import upkeep
from storage.db.database import Database, Unavailable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60
_RETRY_FAILURE_SECONDS = 3600  # a try on a nearly full disk may fill it for a moment
_QUIET_SECONDS = 120


class Scrubber:
    """Scrubs the database after each erasure, even one that came just before a crash.

    Writes wait while a file is scrubbed. So a large one is left until no table has a clock about
    to run out, the bot next starts, or a day has passed.
    """

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self._retry_at = self._overdue_at = 0.0

    async def sweep(self) -> None:
        """Scrub if anything is owed, and no failure was too recent."""
        if self._db.shared or (now := self._clock()) < self._retry_at:
            return
        if (erasures := await privacy.unscrubbed(self._db)) is not None:
            may_stall = now >= self._overdue_at or not await upkeep.due(
                self._db, now + _QUIET_SECONDS
            )
            try:
                scrubbed = await self._db.scrub(may_stall=may_stall)
            except Unavailable as error:
                log.warning("Erased data may still be in the database's file: %s", error.cause)
                self._retry_at = now + _RETRY_FAILURE_SECONDS
                return
            if not scrubbed:
                self._retry_at = now + _RETRY_SECONDS
                return
            async with self._db.transaction() as tx:
                await privacy.mark_scrubbed(tx, erasures)
        self._overdue_at = now + DAY
