"""Reading uploaded score sheets in a process of their own, within a time and a memory limit."""

import asyncio
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.core.runtime.workers import Workers, WorkersBusy
from euchre.league.sheets import Known, Sheet, SheetGame, read_sheet
from euchre.league.sheets.limits import MB
from euchre.refusal import Refusal

_MEMORY = 280 * MB  # the program's own code comes on top
_GAMES_A_PAGE = 250
_LARGE_SHEET_PAGES = 40


class TooCostly(Refusal):
    """An upload was given up on."""

    def __init__(self) -> None:
        super().__init__(
            "The file takes too much time or memory to read. Save just the games as .csv, "
            "in several files if there are very many, and import those."
        )


class SheetReader:
    """Reads one sheet at a time. Its process starts on first use.

    A sheet waits `wait` seconds for its turn, and has `patience` seconds before its process is
    ended. The process also ends after `idle` seconds without a sheet.
    """

    def __init__(self, *, wait: float = 2, patience: float = 14, idle: float = 60) -> None:
        self._workers, self._turn = Workers(1, queue=1, patience=patience), asyncio.Lock()
        self._wait, self._idle = wait, idle
        self._idle_timer: asyncio.TimerHandle | None = None

    async def read(self, data: bytes, known: Known) -> Sheet:
        """The sheet, with the rows that cannot be read in `odd_rows`."""
        try:
            await asyncio.wait_for(self._turn.acquire(), self._wait)
        except TimeoutError:
            raise Refusal("I am reading another large sheet. Try again in half a minute.") from None
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            sheet, pages = await self._workers.run(_read_in_pages, data, known)
        except (WorkersBusy, MemoryError):
            self.stop()
            raise TooCostly from None
        finally:
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle, self.stop)
            self._turn.release()
        if len(pages) > _LARGE_SHEET_PAGES:
            self.stop()  # or its memory would be held on top of that of the games below
        games: list[SheetGame] = []
        # Unpickled all at once, the games would hold up other people's moves.
        while pages:
            games += pickle.loads(pages.pop())
            await asyncio.sleep(0)
        return replace(sheet, games=tuple(games))

    def stop(self) -> None:
        """End the process. The next sheet starts another."""
        self._workers.stop()


def _read_in_pages(data: bytes, known: Known) -> tuple[Sheet, list[bytes]]:
    """The sheet without its games, and those in pickled pages, the last page first."""
    with _memory_limited():
        sheet = read_sheet(data, known, skip_bad_rows=True)
    games, sheet, pages = list(sheet.games), replace(sheet, games=()), []
    while games:  # from the end, so that each page's games are freed as it is made
        pages.append(pickle.dumps(games[-_GAMES_A_PAGE:]))
        del games[-_GAMES_A_PAGE:]
    return sheet, pages


@contextmanager
def _memory_limited() -> Iterator[None]:
    """Limit this process's memory from now on, unless the block runs out of it."""
    if sys.platform != "linux":  # elsewhere the limit is missing or ignored
        yield
        return
    import resource

    soft, hard = before = resource.getrlimit(resource.RLIMIT_DATA)
    if not 0 <= soft <= _MEMORY:
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, hard))
    try:
        yield
    except MemoryError:
        resource.setrlimit(resource.RLIMIT_DATA, before)  # reporting the error takes memory too
        raise
