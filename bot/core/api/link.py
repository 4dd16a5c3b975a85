"""Whether Discord's gateway and its API are answering, and so whether people can be reached."""

import asyncio
import logging
import time
from contextlib import suppress
from math import inf

import aiohttp
import discord
from discord.http import Route

from bot.core.api.budget import Priority
from bot.core.api.errors import Failure, Trouble
from bot.core.api.transport import Transport

log = logging.getLogger(__name__)

_ECHO_SECONDS = 2  # for the gateway to answer a heartbeat
_LOOK_SECONDS = 0.02


class DiscordLink:
    """Watches whether Discord is answering.

    It goes by ordinary traffic, and asks Discord only when there has been none.
    """

    def __init__(self, client: discord.Client, transport: Transport, sweep: float) -> None:
        self._answered_at = -inf
        self.trouble: str | None = None
        """How the API has failed since it last carried out a request, if it has."""
        self.outage: str | None = None
        """The same, once it has lasted from one sweep to the next."""
        self._client, self._transport, self._sweep = client, transport, sweep
        self._troubled_at = inf
        self._asking = asyncio.Lock()
        self._pinged_at: dict[int, float] = {}  # by shard
        transport.on_outcome = self._note_outcome
        assert client.http.http_trace
        # First, since the transport's own hook raises.
        client.http.http_trace.on_request_end.insert(0, self._note_response)

    @property
    def answered_at(self) -> float:
        """When the API last carried out a request. Logging in was the first."""
        return max(self._answered_at, self._transport.clock.started_at)

    @property
    def quiet(self) -> bool:
        """Whether the API has gone unused for so long that an outage could pass unseen."""
        return self._transport.clock() - self.answered_at >= self._transport.timeouts.quiet

    def review(self) -> bool:
        """Log an outage as it begins and as it ends. True if one has just ended."""
        lasting = self._transport.clock() - self._troubled_at >= self._sweep
        was, self.outage = self.outage, self.trouble if lasting else None
        if self.outage and not was:
            log.warning("Clocks stand still, since nobody can be told: %s", self.outage)
        elif was and not self.outage:
            log.info("Discord answers again")
        return bool(was and not self.outage)

    async def api_answers(self, since: float) -> bool:
        """Whether the API is well, and has carried out a request since then."""
        if self.trouble is None and self.answered_at < since:
            async with self._asking:  # which may be held by a question that settles it
                if self.trouble is None and self.answered_at < since:
                    await self._ask()
        return self.trouble is None and self.answered_at >= since

    async def ask_again(self) -> None:
        """See whether the API answers, unless that is already being asked."""
        if not self._asking.locked():
            async with self._asking:
                await self._ask()

    async def gateway_answers(self, shard: int, since: float) -> bool:
        """Whether anything has arrived on a shard since then, or does once a heartbeat is sent.

        discord.py takes a minute or more to notice a connection that is silent but not closed.
        """
        socket = self._client._get_websocket(shard_id=shard)
        if (pulse := getattr(socket, "_keep_alive", None)) is None:
            return True  # a simulator's
        began, spacing = time.perf_counter(), self._sweep / 2
        since += began - self._transport.clock()
        while pulse._last_recv < since:
            if (now := time.perf_counter()) > began + spacing + _ECHO_SECONDS:
                return False
            # Spaced, since a connection may send only 120 frames a minute.
            if now > self._pinged_at.get(shard, -inf) + spacing:
                self._pinged_at[shard] = now
                with suppress(discord.ConnectionClosed, OSError):
                    async with asyncio.timeout(_ECHO_SECONDS):
                        await socket.send_heartbeat(pulse.beat())
            await asyncio.sleep(_LOOK_SECONDS)
        return True

    async def _ask(self) -> None:
        route, transport = Route("GET", "/users/@me"), self._transport
        with suppress(Failure, TimeoutError):
            async with asyncio.timeout(2 * transport.timeouts.request):  # the budget may be paused
                await transport.call(
                    "asking whether Discord answers",
                    lambda: self._client.http.request(route),
                    Priority.PROMPT,
                )

    def _note_outcome(self, failure: Failure | None) -> None:
        if failure is None:
            self._answered_at = self._transport.clock()
            self.trouble, self._troubled_at = None, inf
        elif type(failure) in (Trouble, Failure):  # a bare `Failure` is the refusal of our token
            self._note_trouble(str(failure))

    async def _note_response(
        self, _: object, __: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        response = end.response
        if response.status == 429 and "Via" not in response.headers:  # so it is Cloudflare's
            self._note_trouble("Discord has banned this address for now")
        elif response.status == 429 and "X-RateLimit-Global" in response.headers:
            self._note_trouble("Discord is holding back every request")
        elif response.status == 403 and response.content_type == "text/html":
            self._note_trouble("Discord blocks this address")

    def _note_trouble(self, words: str) -> None:
        self.trouble = self.trouble or words
        self._troubled_at = min(self._troubled_at, self._transport.clock())
