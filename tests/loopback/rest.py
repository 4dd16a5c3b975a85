"""The path of one request: latency, faults, authorisation, limits, checks and its route."""

import asyncio
import json
import time
from dataclasses import dataclass
from typing import NamedTuple

from aiohttp import web

from tests.loopback import application, channels, guilds, interactions, threads
from tests.loopback.errors import ApiError, FormError, InvalidField
from tests.loopback.limits import Buckets
from tests.loopback.operations import operation_for
from tests.loopback.routes import read_call
from tests.loopback.sizes import REQUEST_BYTES

PREFIX = "/api/v10"
ROUTES = [
    *interactions.routes,
    *channels.routes,
    *threads.routes,
    *guilds.routes,
    *application.routes,
]


@dataclass(slots=True)
class Request:
    """A line of the request log."""

    time: float
    method: str
    path: str
    route: str  # as in "PATCH /channels/{channel}/messages/{message}"
    counted: bool  # against the global limit
    status: int | None = None  # None while it hangs, and if it was dropped
    code: int = 0
    over_global_limit: bool = False


class Invalid(NamedTuple):
    """A request that broke Discord's schema or a documented size."""

    route: str
    field: str
    reason: str


class Dropped(Exception):
    """The connection is to be cut in place of an answer."""


class Banned(Exception):
    """Cloudflare is to answer in Discord's place, with this `Retry-After`."""


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._buckets = Buckets()
        self._closing = asyncio.Event()

    def close(self):
        """Drop the requests that are hanging."""
        self._closing.set()

    async def serve(self, request):
        """Answer one HTTP request."""
        path = request.path.removeprefix(PREFIX)
        route, parts = _find(request.method, path)
        # discord.py takes a 429 without `Via` for a ban, and reads JSON only of exactly this type.
        headers = {"Via": "1.1 google", "Content-Type": "application/json"}
        try:
            call = await read_call(request)
        except (ConnectionError, web.RequestPayloadError):
            return web.Response(status=400)
        await self._travel()
        name = f"{route.method} {route.template}"
        line = Request(time.monotonic(), route.method, path, name, route.counted)
        self._discord.requests.append(line)
        operation = operation_for(route, parts) if self._discord.checked else None
        try:
            fault = self._discord.faults.strike(route.method, path, uploads=bool(call.files))
            if fault and not fault.after:
                await self._suffer(fault)
            self._admit(request, route, parts, headers)
            if sum(len(data) for _, data in call.files.values()) > REQUEST_BYTES:
                raise ApiError(40005)
            if operation:
                operation.check_request(parts, call)
            body = route.handler(self._discord, call, *parts)
            if fault and fault.after:
                await self._suffer(fault)
            line.status = 204 if body is None else route.status
        except ApiError as error:
            line.status, line.code = error.status, error.code
            line.over_global_limit = error.is_global
            body, headers = error.body, headers | error.headers
            if isinstance(error, InvalidField):
                self._discord.invalid.append(Invalid(name, error.field, error.reason))
        except Banned as ban:
            line.status = 429
            return web.Response(status=429, text="error 1015", headers={"Retry-After": str(ban)})
        except Dropped:
            if request.transport:
                request.transport.abort()
            return web.Response()
        if operation:
            operation.check_reply(line.status, body)
        if body is None:
            del headers["Content-Type"]
        encoded = None if body is None else json.dumps(body).encode()
        await self._travel()
        return web.Response(status=line.status, body=encoded, headers=headers)

    async def _travel(self):
        if self._discord.latency:
            await asyncio.sleep(self._discord.latency / 2)

    async def _suffer(self, fault):
        if fault.failure == 50035:
            raise FormError(fault.field, "Refused by an injected fault.")
        if fault.failure == "ban":
            raise Banned(fault.seconds or 1)
        if fault.failure not in ("drop", "hang"):
            raise ApiError(fault.failure, retry_after=fault.seconds)
        if fault.failure == "hang":
            try:
                await asyncio.wait_for(self._closing.wait(), fault.seconds)
            except TimeoutError:
                return
        raise Dropped

    def _admit(self, request, route, parts, headers):
        limits = self._discord.limits
        if route.counted:
            if request.headers.get("Authorization") != f"Bot {self._discord.token}":
                raise ApiError(401)
            self._buckets.spend_overall(limits.overall)
        if route.rate == "token":
            self._buckets.spend("webhook", parts[1], limits.token, headers)
        elif route.rate:
            rate = getattr(limits, route.rate)
            self._buckets.spend(route.handler.__name__, self._owner(route, parts), rate, headers)

    def _owner(self, route, parts):
        """Whose allowance a request spends: a server's for threads, or else its first id's."""
        if route.rate == "threads" and parts[0].isdecimal():
            channel = self._discord.channels.get(int(parts[0]))
            return channel and channel.guild
        return parts[:1]


def _find(method, path):
    for route in ROUTES:
        if route.method == method and (match := route.pattern.fullmatch(path)):
            return route, match.groups()
    raise NotImplementedError(f"the loopback Discord does not model {method} {path}")
