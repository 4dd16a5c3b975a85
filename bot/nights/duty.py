"""Work on Discord that is done again whenever it is woken, until it has gone through."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.delivery.office import Office
from bot.delivery.outlet import Barred, Failure, Trouble

log = logging.getLogger(__name__)

_BACK_OFF_SECONDS = (2, 5, 15, 30, 60)


class Duty:
    """One run at a time. Trouble is waited out; a refusal stands until `retry`."""

    def __init__(self, office: Office, name: str, work: Callable[[], Awaitable[None]]) -> None:
        self.barred: Barred | None = None
        self.running = False
        self._office, self._name, self._work = office, name, work
        self._owed = self._stopped = False
        self._resting: asyncio.TimerHandle | None = None
        self._failures = 0

    def wake(self) -> None:
        """Something has changed. Any number of these during a run or a rest make one more run."""
        self._owed = True
        if not self.running and self._may_run():
            self.running = True
            self._office.tasks.start(self._run(), self._name)

    def retry(self) -> None:
        """Whatever Discord refused may now be allowed."""
        self.barred = None
        self.wake()

    def rest(self, seconds: float) -> None:
        """Begin no run for this long."""
        if self._resting:
            self._resting.cancel()
        self._resting = asyncio.get_running_loop().call_later(seconds, self._rested)

    def stop(self) -> None:
        """Begin no more runs."""
        self._stopped = True

    def _may_run(self) -> bool:
        return self._owed and not (self._resting or self.barred or self._stopped)

    def _rested(self) -> None:
        self._resting = None
        if self._owed:
            self.wake()

    async def _run(self) -> None:
        try:
            while self._may_run():
                self._owed = False
                await self._work()
                self._failures = 0
        except Barred as barred:
            log.warning("Discord refuses %s: %s", self._name, barred)
            self._office.failed(barred)
            self.barred = barred
        except Exception as error:
            self._owed = True
            seconds = _BACK_OFF_SECONDS[min(self._failures, len(_BACK_OFF_SECONDS) - 1)]
            self.rest(max(seconds, error.retry_after) if isinstance(error, Trouble) else seconds)
            self._failures += 1
            if not isinstance(error, Failure):
                raise  # to be logged
            self._office.failed(error)
        finally:
            self.running = False
