"""The path of one request: latency, faults, authorisation, limits, its route and the log."""

import asyncio
import json
import time
from dataclasses import dataclass

from aiohttp import web

from tests.loopback import application, channels, interactions
from tests.loopback.errors import ApiError
from tests.loopback.limits import Buckets
from tests.loopback.routes import read_call

PREFIX = "/api/v10"
ROUTES = [*interactions.routes, *channels.routes, *application.routes]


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


class Dropped(Exception):
    """The connection is to be cut in place of an answer."""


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
        try:
            fault = self._discord.faults.strike(route.method, path)
            if fault and not fault.after:
                await self._suffer(fault)
            self._admit(request, route, parts, headers)
            body = route.handler(self._discord, call, *parts)
            if fault and fault.after:
                await self._suffer(fault)
            line.status = 204 if body is None else 200
        except ApiError as error:
            line.status, line.code = error.status, error.code
            line.over_global_limit = error.is_global
            body, headers = error.body, headers | error.headers
        except Dropped:
            if request.transport:
                request.transport.abort()
            return web.Response()
        if body is None:
            del headers["Content-Type"]
        encoded = None if body is None else json.dumps(body).encode()
        await self._travel()
        return web.Response(status=line.status, body=encoded, headers=headers)

    async def _travel(self):
        if self._discord.latency:
            await asyncio.sleep(self._discord.latency / 2)

    async def _suffer(self, fault):
        if fault.failure not in ("drop", "hang"):
            raise ApiError(fault.failure, retry_after=fault.seconds or 1.0)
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
            self._buckets.spend(route.handler.__name__, parts[:1], rate, headers)


def _find(method, path):
    for route in ROUTES:
        if route.method == method and (match := route.pattern.fullmatch(path)):
            return route, match.groups()
    raise NotImplementedError(f"the loopback Discord does not model {method} {path}")
