"""Rate limits and deadlines."""

import time
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from tests.loopback.errors import ApiError


class Rate(NamedTuple):
    requests: int
    seconds: float


@dataclass(frozen=True)
class Limits:
    # Documented.
    overall: Rate = Rate(50, 1)  # noqa: RUF009
    answer_seconds: float = 3
    token_seconds: float = 15 * 60
    # Reported.
    threads: Rate = Rate(50, 300)  # noqa: RUF009 - started in one server
    # Assumed: Discord publishes no figure for these.
    channel: Rate = Rate(5, 5)  # noqa: RUF009 - posts, edits and deletions, each apart
    token: Rate = Rate(5, 2)  # noqa: RUF009 - everything through one interaction's token
    emojis: Rate = Rate(50, 60)  # noqa: RUF009 - uploaded
    dms: Rate = Rate(10, 3)  # noqa: RUF009 - opened in any such span, beyond which comes 40003
    other: Rate = Rate(50, 1)  # noqa: RUF009
    nonce_seconds: float = 3 * 60


PLENTY = Rate(100_000, 1)
# For runs that go as fast as the bot can.
ROOMY = Limits(
    **{name: PLENTY for name, usual in vars(Limits()).items() if isinstance(usual, Rate)}
)


class SlidingWindow:
    """A limit on any span of time, which no header tells of."""

    def __init__(self):
        self._times = deque()

    def admit(self, rate):
        """Whether there is room for one more, which is then counted."""
        now = time.monotonic()
        while self._times and self._times[0] <= now - rate.seconds:
            self._times.popleft()
        if room := len(self._times) < rate.requests:
            self._times.append(now)
        return room


class Buckets:
    """Fixed windows, each opened by its first request."""

    def __init__(self):
        self._windows = {}

    def spend_overall(self, rate):
        """Count a request against the global limit, or raise its 429."""
        left, wait = self._spend("global", rate)
        if left < 0:
            raise ApiError(429, retry_after=wait, scope="global")

    def spend(self, bucket, major, rate, headers):
        """Count a request against a route's limit, or raise its 429. Either way fill `headers`."""
        left, wait = self._spend((bucket, major), rate)
        headers["X-RateLimit-Bucket"] = bucket
        headers["X-RateLimit-Limit"] = str(rate.requests)
        headers["X-RateLimit-Remaining"] = str(max(left, 0))
        headers["X-RateLimit-Reset"] = f"{time.time() + wait:.3f}"
        headers["X-RateLimit-Reset-After"] = f"{wait:.3f}"
        if left < 0:
            raise ApiError(429, retry_after=wait)

    def _spend(self, key, rate):
        now = time.monotonic()
        ends, used = self._windows.get(key, (0, 0))
        if now >= ends:
            ends, used = now + rate.seconds, 0
        self._windows[key] = ends, used + 1
        # Rounded up, so that a client which waits exactly this long is not early.
        return rate.requests - used - 1, ends - now + 0.001
