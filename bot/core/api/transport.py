"""Makes one call through discord.py: within the budget and a deadline, and never sleeping.

Left to itself, discord.py sleeps out a rate limit inside the call, for minutes on some routes, and
even after the request has succeeded. Its `max_ratelimit_timeout` raises with requests still left.
Here every wait becomes a `MustWait` instead, so that the caller can later send something newer.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

import aiohttp
import discord
from aiohttp import TraceRequestEndParams
from discord.http import HTTPClient, Ratelimit, json_or_text

from bot.core.api.budget import Budget, Priority, Ticket
from bot.core.api.clock import DiscordClock
from bot.core.api.errors import Failure, MustWait, Trouble, classify
from bot.core.runtime.timing import Timeouts

log = logging.getLogger(__name__)
T = TypeVar("T")
Sleep: TypeAlias = Callable[[float], Awaitable[None]]

_UNKNOWN_WINDOW_SECONDS = 0.1  # between looks, while the request that will tell is under way
_calling: ContextVar["Transport | None"] = ContextVar("calling", default=None)


class _Window(Ratelimit):
    """One route's rate limit, which refuses a request in place of sleeping."""

    async def acquire(self) -> None:
        self._last_request = now = self._loop.time()
        if self.is_expired() or not (self.expires or self.outgoing):
            self.reset()  # type: ignore[no-untyped-call]
        if self.remaining <= 0:
            raise MustWait(self.expires - now if self.expires else _UNKNOWN_WINDOW_SECONDS)
        self.remaining -= 1
        self.outgoing += 1

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.outgoing -= 1
        if isinstance(error, MustWait):
            self.remaining, self.expires = 0, self._loop.time() + error.seconds


class Transport:
    """Makes calls through discord.py, and turns whatever goes wrong into a `Failure`, which it logs
    and counts.
    """

    def __init__(self, http: HTTPClient, budget: Budget, timeouts: Timeouts) -> None:
        self.budget, self.timeouts = budget, timeouts
        self.clock = DiscordClock()
        self.failures: Counter[str] = Counter()
        self.on_headers: Callable[[Mapping[str, str]], None] | None = None
        self.on_failure: Callable[[Failure], None] | None = None
        self.on_outcome: Callable[[Failure | None], None] = lambda failure: None
        """Told how each call that counts against the global limit has ended."""

        def window(key: str) -> Ratelimit:
            if key not in http._buckets:
                http._try_clear_expired_ratelimits()
                http._buckets[key] = _Window(None)
            return http._buckets[key]

        http.get_ratelimit = window  # type: ignore[method-assign]
        http.http_trace = aiohttp.TraceConfig()
        http.http_trace.on_request_end.append(self._on_request_end)

    async def _on_request_end(self, _: object, __: object, end: TraceRequestEndParams) -> None:
        self.clock.note_date(end.response)
        await inspect_response(end.response)

    async def call(
        self,
        doing: str,
        request: Callable[[], Awaitable[T]],
        priority: Priority | Ticket | None,
        seconds: float | None = None,
    ) -> T:
        """Make one call, within the budget and a deadline.

        `doing` is for the log. `priority` is None where the global limit does not apply.
        """
        if priority is not None:
            await self.budget.spend(priority)
        outer = _calling.set(self)
        try:
            async with asyncio.timeout(seconds or self.timeouts.request):
                result = await request()
        except Failure as error:
            failure = error
        except discord.HTTPException as error:
            failure = classify(error)
        except (OSError, aiohttp.ClientError) as error:
            failure = Trouble("Discord cannot be reached")
            failure.detail = type(error).__name__  # its text may hold a URL, and the URL a token
        else:
            if priority is not None:
                self.on_outcome(None)
            return result
        finally:
            _calling.reset(outer)
        if priority is not None:
            self.on_outcome(failure)
        if failure.detail:
            log.log(failure.level, "Failed %s: %s (%s)", doing, failure, failure.detail)
            self.failures[_family(failure)] += 1
            if self.on_failure:
                self.on_failure(failure)
        raise failure


async def inspect_response(response: aiohttp.ClientResponse) -> None:
    """Raise for the responses that discord.py would sleep on and send again."""
    if (transport := _calling.get()) is None:
        return
    if transport.on_headers:
        transport.on_headers(response.headers)
    if response.status >= 500:
        # Cloudflare's error pages name a `Retry-After` too, but that is no rate limit.
        raise classify(discord.HTTPException(response, await json_or_text(response)))
    if response.status == 429:
        body = await json_or_text(response)
        facts = body if isinstance(body, dict) else {}
        wait = float(facts.get("retry_after") or response.headers.get("Retry-After", 0))
        if facts.get("global"):
            transport.budget.pause(wait)
        raise classify(discord.HTTPException(response, body), wait)


def _family(failure: Failure) -> str:
    """The name of the class directly under `Failure`, which labels it in `/metrics`."""
    kinds = type(failure).__mro__
    return kinds[max(0, kinds.index(Failure) - 1)].__name__


async def with_second_try(
    call: Callable[[], Awaitable[T]],
    patience: float = 5,
    *,
    after_trouble: Iterable[float] = (0,),
    sleep: Sleep = asyncio.sleep,
) -> T:
    """Repeat a request that someone is waiting on, sleeping for up to `patience` seconds in all.

    Rate limits are waited out. Other trouble gets a try after each wait in `after_trouble`, which
    must be empty for a request that is not safe to repeat.
    """
    waits = iter(after_trouble)
    while True:
        try:
            return await call()
        except Trouble as trouble:
            if isinstance(trouble, MustWait):
                wait: float | None = max(trouble.seconds, _UNKNOWN_WINDOW_SECONDS)
            else:
                wait = next(waits, None)
            if wait is None or wait > patience:
                raise
        if wait:
            patience -= wait
            await sleep(wait)
