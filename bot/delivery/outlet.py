"""The requests that delivery makes of Discord, and the ways in which they fail."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from hashlib import blake2b
from typing import Any, TypeVar

import aiohttp
import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from bot.delivery.wire import for_editing, for_sending
from bot.screens.screen import Screen

# discord.py sets no timeout of its own. This one covers its first few retries too.
_REQUEST_SECONDS = 15
# discord.py sleeps out a 429 up to this long, the least that it allows, and raises past it.
_LONGEST_SLEEP = 30
_deadline: ContextVar[asyncio.Timeout] = ContextVar("deadline")
T = TypeVar("T")

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _UNKNOWN_WEBHOOK = 10003, 10008, 10015
_TOO_OLD_TO_EDIT, _OPENING_DMS_TOO_FAST, _ALREADY_ANSWERED = 30046, 40003, 40060
_BAD_WEBHOOK_TOKEN, _THREAD_ARCHIVED, _THREAD_LOCKED = 50027, 50083, 160005


class Failure(Exception):
    """A request came to nothing, or may have."""


class Trouble(Failure):
    """Discord or the network is unwell. The request may have taken effect; try again soon."""

    def __init__(self, why: str, *, retry_after: float = 0) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class MessageGone(Failure):
    """This message can no longer be edited, but a new one may be sent."""

    def __init__(self, *, deleted: bool) -> None:
        super().__init__()
        self.deleted = deleted


class AlreadyAnswered(Failure):
    """The interaction has had its first response, perhaps by a try that seemed to fail."""


class TokenDead(Failure):
    """The interaction's token has expired."""


class Barred(Failure):
    """Discord says no, and will until someone changes something. Retrying risks an IP ban."""

    def __init__(self, why: str, *, deleted: bool = False) -> None:
        super().__init__(why)
        self.deleted = deleted


def _classify(error: discord.HTTPException) -> Failure:
    if error.code in (_UNKNOWN_MESSAGE, _TOO_OLD_TO_EDIT, _THREAD_ARCHIVED):
        return MessageGone(deleted=error.code == _UNKNOWN_MESSAGE)
    if error.code == _ALREADY_ANSWERED:
        return AlreadyAnswered()
    if error.code in (_UNKNOWN_WEBHOOK, _BAD_WEBHOOK_TOKEN):
        return TokenDead()
    if error.code == _UNKNOWN_CHANNEL:
        return Barred("it has been deleted", deleted=True)
    if error.code == _THREAD_LOCKED:
        return Barred("the thread is locked")
    if error.status >= 500 or error.status == 429 or error.code == _OPENING_DMS_TOO_FAST:
        return Trouble(f"status {error.status}")
    if error.status == 401:  # says nothing of the channel, or of anyone's DMs
        return Failure("Discord refuses DISCORD_TOKEN")
    if error.status == 403:
        return Barred("I lack permission there")
    return Barred(f"Discord refuses the message (error {error.code or error.status})")


@asynccontextmanager
async def request() -> AsyncIterator[None]:
    """Bounds a call to Discord in time, and turns whatever goes wrong into a `Failure`."""
    try:
        async with asyncio.timeout(_REQUEST_SECONDS) as deadline:
            outer = _deadline.set(deadline)
            try:
                yield
            finally:
                _deadline.reset(outer)
    except discord.HTTPException as error:
        raise _classify(error) from None
    except discord.RateLimited as error:
        raise Trouble("status 429", retry_after=error.retry_after) from None
    except (OSError, aiohttp.ClientError) as error:
        # By its type alone: its text may hold a URL, and the URL a token.
        raise Trouble(type(error).__name__) from None


def rate_limit_options() -> dict[str, Any]:
    """For the client, so that `request` never cuts short a sleep after a 429.

    Cancelled in its sleep after a global one, discord.py holds back every later request for ever.
    """

    async def extend(session: object, context: object, end: aiohttp.TraceRequestEndParams) -> None:
        deadline = _deadline.get(None)
        if end.response.status == 429 and deadline and not deadline.expired():
            now = asyncio.get_running_loop().time()
            deadline.reschedule(now + _LONGEST_SLEEP + _REQUEST_SECONDS)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(extend)
    return {"http_trace": trace, "max_ratelimit_timeout": _LONGEST_SLEEP}


async def with_second_try(call: Callable[[], Awaitable[T]]) -> T:
    """For an answer, which cannot wait out a rest. `call` must be safe to repeat."""
    try:
        return await call()
    except Trouble as trouble:
        if trouble.retry_after:
            raise
        return await call()


def nonce(*identity: object) -> str:
    """The same for the same message, so that Discord drops a repeat for a few minutes."""
    return blake2b(repr(identity).encode(), digest_size=12).hexdigest()


class Outlet:
    """Requests by channel count against the global limit; requests by token do not."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def open_dm(self, user_id: int) -> int:
        async with request():
            return (await self._client.create_dm(discord.Object(user_id))).id

    async def send(
        self, channel_id: int, screen: Screen, nonce: str, *, silent: bool = False
    ) -> int:
        """Returns the new message's id."""
        channel = self._client.get_partial_messageable(channel_id)
        async with request():
            sent = await channel.send(**for_sending(screen), nonce=nonce, silent=silent)
        return sent.id

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        async with request():
            await self._message(channel_id, message_id).edit(**for_editing(screen))

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with request():
            await self._message(channel_id, message_id).delete()

    async def follow_up(self, token: str, screen: Screen, *, silent: bool) -> int:
        """Returns the new message's id."""
        async with request():
            sent = await self._webhook(token).send(**for_sending(screen), wait=True, silent=silent)
        return int(sent.id)

    async def edit_by_token(self, token: str, message_id: int | None, screen: Screen) -> None:
        """Without an id, the message that the interaction was answered with."""
        webhook, parts = self._webhook(token), for_editing(screen)
        async with request():
            if message_id:
                await webhook.edit_message(message_id, **parts)
                return
            # Only an `Interaction` offers this publicly, and a stored token has outlived its own.
            await async_context.get().edit_original_interaction_response(
                webhook.id,
                token,
                session=webhook.session,
                payload=handle_message_parameters(**parts).payload,
            )

    async def delete_by_token(self, token: str, message_id: int | None) -> None:
        webhook = self._webhook(token)
        async with request():
            if message_id:
                await webhook.delete_message(message_id)
                return
            await async_context.get().delete_original_interaction_response(
                webhook.id, token, session=webhook.session
            )

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    def _webhook(self, token: str) -> discord.Webhook:
        assert self._client.application_id
        return discord.Webhook.partial(self._client.application_id, token, client=self._client)
