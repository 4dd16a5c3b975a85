"""Limits how fast one person may send requests, so that a flood costs others nothing."""

from collections import deque

from bot.core.runtime.timing import Clock
from euchre.refusal import Refusal

COMMANDS, SECONDS = 100, 10


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent: dict[int, deque[float]] = {}
        self._warned: set[int] = set()

    def admit(self, user_id: int) -> bool:
        """Count a person's request, and say whether to handle it.

        The first over the limit is refused, and the rest are ignored.
        """
        now = self._clock()
        recent = self._recent.setdefault(user_id, deque(maxlen=COMMANDS))
        flooding = len(recent) == COMMANDS and now - recent[0] < SECONDS
        recent.append(now)
        if not flooding:
            self._warned.discard(user_id)
        elif user_id not in self._warned:
            self._warned.add(user_id)
            raise Refusal(f"That is over {COMMANDS} commands in {SECONDS} seconds. Wait a moment.")
        return not flooding

    async def forget_quiet(self) -> None:
        horizon = self._clock() - SECONDS
        self._recent = {user: times for user, times in self._recent.items() if times[-1] > horizon}
        self._warned &= self._recent.keys()
