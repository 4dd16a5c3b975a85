"""The one retry loop: work on Discord that is run until it has gone through."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import TypeAlias
from weakref import WeakSet

from bot.core.api.errors import Barred, ChannelGone, Failure, MessageGone, MustWait, Trouble
from bot.core.runtime.background import Background
from bot.core.runtime.timing import Timeouts
from storage.db.database import Conflict, Unavailable

# Does the next piece of work. Returns the seconds until the one after, or None if there was none.
LoopStep: TypeAlias = Callable[[], Awaitable[float | None]]

_NOTICED_SECONDS = 5


class LoopState(Enum):
    IDLE = auto()  # nothing to do
    RUNNING = auto()
    RESTING = auto()  # between steps, for as long as the last one asked
    BACKING_OFF = auto()  # after trouble that should pass by itself
    REFUSED = auto()  # tried again rarely, or as soon as permissions change
    STOPPED = auto()


class RetryLoop:
    """Runs a step, one at a time, until it has nothing to do. It has a task only while running."""

    def __init__(
        self,
        loops: "RetryLoops",
        name: str,
        step: LoopStep,
        guild_id: int | None,
        channel_id: int | None,
    ) -> None:
        self.name, self.guild_id, self.channel_id = name, guild_id, channel_id
        self.state = LoopState.IDLE
        self.failure: Failure | None = None
        """What the latest step failed with, if Discord was the cause."""
        self.on_failure_change: Callable[[], None] = lambda: None
        self._loops, self._step = loops, step
        self._woken = self._reconsidered = False  # since the step under way began
        self._failures: Counter[type[Exception]] = Counter()
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def done(self) -> bool:
        """Whether all has gone through that ever will, unless something changes."""
        return self.state is LoopState.IDLE or isinstance(self.failure, ChannelGone)

    @property
    def refusal(self) -> Barred | None:
        return self.failure if isinstance(self.failure, Barred) else None

    @property
    def troubled(self) -> bool:
        """Whether it is trying again and again, because Discord is unwell."""
        unwell = isinstance(self.failure, Trouble) and not isinstance(self.failure, MustWait)
        return unwell and self.state is not LoopState.STOPPED

    @property
    def held_up(self) -> bool:
        """Whether trouble or a rate limit is keeping it so long that people would notice."""
        limited = isinstance(self.failure, MustWait) and self.failure.seconds > _NOTICED_SECONDS
        return limited or self.troubled

    def wake(self) -> None:
        """Run the step, since there may be work.

        A rest, a back-off or a refusal is still waited out.
        """
        self._woken = True
        if self.state is LoopState.IDLE:
            self.retry()

    def retry(self) -> None:
        """Run now, whatever was being waited out."""
        self._woken = True
        if self.state not in (LoopState.RUNNING, LoopState.STOPPED):
            self._enter(LoopState.RUNNING)
            self._task = self._loops.tasks.start(self._run(), self.name)

    def reconsider(self) -> None:
        """Try again what was refused, since it may be allowed now.

        That includes a refusal that is still on its way here.
        """
        self._reconsidered = True
        if self.state is LoopState.REFUSED:
            self.retry()

    def stop(self) -> None:
        """Begin no more steps."""
        self._enter(LoopState.STOPPED)

    async def outcome(self, patience: float) -> None:
        """Wait for the run under way to end, one way or another."""
        if self._task:
            await asyncio.wait([self._task], timeout=patience)

    async def _run(self) -> None:
        # aiohttp writes a request in a task of its own. This lets a mover's answer be written
        # before the messages that their move woke are drawn.
        await asyncio.sleep(0)
        while self.state is LoopState.RUNNING:
            self._woken = self._reconsidered = False
            try:
                rest = await self._step()
            except Exception as error:
                self._back_off(error)
                if not isinstance(error, Failure | Unavailable | Conflict):
                    raise  # to be logged
            else:
                self._failures.clear()
                self._note(None)
                if rest or (rest is None and not self._woken):
                    self._enter(LoopState.RESTING if rest else LoopState.IDLE, rest)
        self._task = None  # whose context may hold a whole interaction

    def _back_off(self, error: Exception) -> None:
        timeouts, state = self._loops.timeouts, LoopState.BACKING_OFF
        if isinstance(error, MustWait):
            waits: tuple[float, ...] = (error.seconds,)
        elif isinstance(error, Trouble | Unavailable | Conflict):
            waits = timeouts.after_trouble
        elif isinstance(error, MessageGone):  # put right at once, unless it keeps happening
            waits = (0, 0, *timeouts.after_refusal)
        else:
            state = LoopState.REFUSED
            waits = (0,) if self._reconsidered else timeouts.after_refusal
        seconds = waits[min(self._failures[type(error)], len(waits) - 1)]
        self._failures[type(error)] += 1
        if seconds:
            self._enter(state, None if isinstance(error, ChannelGone) else seconds)
        if isinstance(error, Failure):
            self._note(error)

    def _note(self, failure: Failure | None) -> None:
        was, self.failure = self.failure, failure
        if str(was) != str(failure):
            self.on_failure_change()

    def _enter(self, state: LoopState, seconds: float | None = None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if self.state is not LoopState.STOPPED:
            self.state = state
            if seconds:
                self._timer = asyncio.get_running_loop().call_later(seconds, self.retry)


class RetryLoops:
    """Makes retry loops, and passes on to all of them a change of permissions or a shutdown."""

    def __init__(self, tasks: Background, timeouts: Timeouts) -> None:
        self.tasks, self.timeouts = tasks, timeouts
        self._loops: WeakSet[RetryLoop] = WeakSet()

    def new(
        self, name: str, step: LoopStep, guild_id: int | None = None, channel_id: int | None = None
    ) -> RetryLoop:
        """Make a retry loop.

        `name` is for the log. The server and channel are those whose permissions it needs.
        """
        self._loops.add(loop := RetryLoop(self, name, step, guild_id, channel_id))
        return loop

    def once(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """Do something that may be left undone: trouble is waited out, but no other failure."""

        async def step() -> None:
            try:
                await work()
            except Failure as failure:
                if isinstance(failure, Trouble):
                    raise

        self.new(name, step).wake()

    def reconsider(self, guild_id: int, channel_id: int | None = None) -> None:
        """Try again whatever was refused in a server, or in one channel of it, whose permissions
        have changed.
        """
        for loop in list(self._loops):
            if loop.guild_id == guild_id and channel_id in (None, loop.channel_id):
                loop.reconsider()

    @property
    def widely_troubled(self) -> bool:
        """Whether the trouble reaches beyond one piece of work."""
        return sum(loop.troubled for loop in self._loops) > 1

    def retry_failed(self) -> None:
        """Try again whatever has failed, once an outage is over. Rate limits still hold."""
        for loop in list(self._loops):
            if loop.failure and not isinstance(loop.failure, MustWait | ChannelGone):
                loop.retry()

    def stop(self) -> None:
        for loop in list(self._loops):
            loop.stop()
