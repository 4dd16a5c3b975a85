"""Tries on a real channel each kind of request that a game needs, and says how each went."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import TypeVar

from bot.core.api.budget import Priority
from bot.core.api.errors import Failure
from bot.core.api.requests import Api
from bot.core.api.transport import with_second_try
from bot.core.drawing.card_emojis import emoji_images
from bot.core.drawing.picture import Picture
from bot.core.screens.screen import Screen

T = TypeVar("T")

_NOTE = Screen(text="`euchre doctor` is checking that I can play here. This goes in a moment.")
_NOW = Priority.PROMPT


class ChannelCheck:
    """Reports a verdict and a line for each step. A step that fails skips only what needs it."""

    def __init__(self, api: Api, report: Callable[[str, str], None]) -> None:
        self.passed = True
        self._api, self._report = api, report

    async def run(self, channel_id: int, owner_id: int) -> None:
        api = self._api
        if posted := await self._post("Post a message", channel_id):
            picture = Picture(emoji_images()["Jh"], "check.png", "The jack of hearts")
            screen = replace(_NOTE, picture=picture)
            edit = partial(api.edit, channel_id, posted, screen, priority=_NOW)
            await self._step("Edit it, with a picture", edit)
        start = partial(api.start_thread, channel_id, "euchre doctor")
        if thread_id := await self._step("Open a thread", start):
            if in_thread := await self._post("Post in the thread", thread_id):
                await self._step("Delete that post", partial(api.delete, thread_id, in_thread))
            await self._step("Archive the thread", partial(api.archive_thread, thread_id))
        dm_id = await self._step("Open the owner's DM", partial(api.open_dm, owner_id))
        if dm_id and (in_dm := await self._post("DM the owner", dm_id)):
            await self._step("Delete the DM", partial(api.delete, dm_id, in_dm))
        if posted:
            await self._step("Delete the message", partial(api.delete, channel_id, posted))

    async def _post(self, name: str, channel_id: int) -> int | None:
        send = partial(self._api.send, channel_id, _NOTE, token_hex(8), priority=_NOW, silent=True)
        return await self._step(name, send)

    async def _step(self, name: str, request: Callable[[], Awaitable[T]]) -> T | None:
        # Watched for, since a refused picture is otherwise made good by sending the text alone.
        failures: list[Failure] = []
        headers: list[Mapping[str, str]] = []
        self._api.transport.on_failure = failures.append
        self._api.transport.on_headers = headers.append
        result = None
        try:
            result = await with_second_try(request)
        except Failure as failure:
            failures.append(failure)
        why = f": {failures[0]} ({failures[0].detail or 'not sent'})" if failures else ""
        self._report("FAIL" if failures else "ok", f"{name}{why}. {_limits(headers)}")
        self.passed &= not failures
        return result


def _limits(responses: list[Mapping[str, str]]) -> str:
    prefix = "x-ratelimit-"
    seen = {name.lower(): value for name, value in (responses or [{}])[-1].items()}
    limits = [f"{name[len(prefix) :]}={seen[name]}" for name in seen if name.startswith(prefix)]
    return f"[rate limit: {' '.join(limits) or 'no headers'}]"
