"""Sends the requests that an interaction's token authorises, which are most of a move's."""

import asyncio
import json
import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord.http import Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.core.api.errors import MustWait
from bot.core.api.payloads import Json
from bot.core.api.transport import inspect_response


class TokenSender(AsyncWebhookAdapter):
    """Takes the place of discord.py's own adapter.

    That one sleeps after a request that uses up its token's limit, though it has succeeded. It
    also streams a form part by part, which makes an upload cost 40% more processor time.
    """

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._resets: dict[object, asyncio.TimerHandle] = {}  # of the limits that are used up

    def install(self) -> None:
        """Send for the running task, and for those that it starts."""
        async_context.set(self)

    async def request(
        self,
        route: Route,
        session: aiohttp.ClientSession,
        *,
        payload: Json | None = None,
        multipart: Sequence[Json] | None = None,
        params: Json | None = None,
        **_: Any,
    ) -> Any:
        """Make one request, after any others on its token, and return the reply's JSON."""
        loop, limit = asyncio.get_running_loop(), (route.webhook_id, route.webhook_token)
        body, headers = _form(multipart) if multipart else _json(payload)
        async with self._turns.setdefault(limit, asyncio.Lock()):
            if reset := self._resets.get(limit):
                raise MustWait(reset.when() - loop.time())
            async with _untraced(session).request(
                route.method, route.url, data=body, headers=headers, params=params
            ) as response:
                await inspect_response(response)
                reply = await json_or_text(response)
            if response.headers.get("X-RateLimit-Remaining") == "0":
                seconds = float(response.headers.get("X-RateLimit-Reset-After", 0))
                self._resets[limit] = loop.call_later(seconds, self._resets.pop, limit)
        if not response.ok:
            raise discord.HTTPException(response, reply)
        return reply


@lru_cache(maxsize=1)
def _untraced(session: aiohttp.ClientSession) -> aiohttp.ClientSession:
    """A session on the same connections, without the hooks and timer that cost every request."""
    return aiohttp.ClientSession(
        connector=session.connector,
        connector_owner=False,
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
    )


def _json(payload: Json | None) -> tuple[bytes | None, dict[str, str]]:
    if payload is None:
        return None, {}
    return json.dumps(payload).encode(), {"Content-Type": "application/json"}


def _form(parts: Sequence[Json]) -> tuple[bytes, dict[str, str]]:
    """The body and headers for a form as `message_body` gives it."""
    boundary, body = secrets.token_hex(), []
    for part in parts:
        heading = f'--{boundary}\r\nContent-Disposition: form-data; name="{part["name"]}"'
        if name := part.get("filename"):
            heading += f'; filename="{quote(name)}"\r\nContent-Type: application/octet-stream'
        body += [f"{heading}\r\n\r\n".encode(), part["value"] if name else part["value"].encode()]
        body.append(b"\r\n")
    body.append(f"--{boundary}--\r\n".encode())
    return b"".join(body), {"Content-Type": f"multipart/form-data; boundary={boundary}"}
