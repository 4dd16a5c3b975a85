"""Answering an interaction: in time, once, and in words even when something has gone wrong."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

import discord
from discord import InteractionResponseType as Response

from bot.core.api.clock import sent_at
from bot.core.api.errors import AlreadyAnswered, Failure, Trouble
from bot.core.api.form_payloads import form_json
from bot.core.api.payloads import EPHEMERAL, Json, message_json
from bot.core.api.requests import Api
from bot.core.api.transport import Sleep, with_second_try
from bot.core.messages.plan import TOKEN_SECONDS
from bot.core.messages.tokens import MOST_FOLLOW_UPS, SpareToken
from bot.core.requests.surfaces import Surface, surface_of
from bot.core.runtime.background import Background
from bot.core.screens.form import Form
from bot.core.screens.refusals import RefusalWithButtons
from bot.core.screens.screen import Button, Screen, Style
from euchre.refusal import Refusal
from storage.db.database import before_commit

log = logging.getLogger(__name__)

_FAULT = "Something went wrong on my side, and it has been logged. `/hand` shows where you stand."


class _Reply:
    """One interaction's first response, which its deferral and its answer must not both claim.

    It keeps no reference to the interaction. Every timer and connection that the handler starts
    holds this through `before_commit`, and would keep the whole tapped message in memory.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        api: Api,
        tasks: Background,
        on_response: Callable[[], None],
    ) -> None:
        self._on_response = on_response
        self.api, self.lock = api, asyncio.Lock()
        self.responded = False
        self._follow_ups = 0
        self.sleep: Sleep = asyncio.sleep  # between tries
        self.placeholder: bool | None = None  # whether the one that awaits an answer is private
        self._opened_form = False
        self.on_tapped = False  # the response may be the tapped message, not a new one
        self._id, self._token = interaction.id, interaction.token
        self._shared = surface_of(interaction).shared
        self._in_private = tapped_in_private(interaction)
        self._task = asyncio.current_task()
        # Deferring doubles the requests, so a backlog would feed itself if all of it were deferred.
        timeouts = api.transport.timeouts
        self.timer = asyncio.get_running_loop().call_later(
            max(0, min(timeouts.defer, timeouts.defer_by - self._age)),
            lambda: tasks.start(self._defer(), "deferring an answer"),
        )

    @property
    def _age(self) -> float:
        return self.api.transport.clock() - sent_at(self._id)

    @property
    def seconds_left(self) -> float:
        """How long it is until Discord tells the sender that their request failed, if it has had no
        response.
        """
        return self.api.transport.timeouts.too_late - self._age

    @property
    def _token_seconds_left(self) -> float:
        return TOKEN_SECONDS - self._age

    def check_first_commit(self) -> None:
        """Stop a request that is too late from changing anything, since its sender was told that it
        failed and will repeat it.
        """
        if asyncio.current_task() is self._task:  # and not a task that it has started
            if not self.responded and self.seconds_left < 0:
                raise Refusal("I reached that too late, so nothing has changed. Try again.")
            self._task = None

    async def respond(self, kind: Response, data: Json) -> int | None:
        """Give the first response, and return the id of the message shown.

        None if Discord has had a response already.
        """
        self.on_tapped |= kind in (Response.message_update, Response.deferred_message_update)
        self._opened_form |= kind is Response.modal
        message_id = None
        with suppress(AlreadyAnswered):
            respond = partial(self.api.respond, self._id, self._token, kind.value, data)
            message_id = await with_second_try(respond, patience=max(1, self.seconds_left))
        self.responded = True
        self._on_response()
        return message_id

    async def think(self, *, private: bool) -> None:
        """Respond with a placeholder, for the answer to fill."""
        await self.respond(Response.deferred_channel_message, {"flags": EPHEMERAL * private})
        self.placeholder = private

    async def fill(self, screen: Screen) -> int:
        """Edit the first response, trying for as long as the token lasts."""
        edit = partial(self.api.edit_by_token, self._token, None, screen)
        waits = self.api.transport.timeouts.after_trouble
        # Unless Discord is known to have the response, there may be nothing to edit.
        later = chain(waits, repeat(waits[-1])) if self.responded else ()
        return await with_second_try(
            edit, self._token_seconds_left, after_trouble=chain([0], later), sleep=self.sleep
        )

    async def follow_up(self, screen: Screen, *, private: bool) -> None:
        """Send a further message. It has no nonce, so only a rate limit earns it another try."""
        self._follow_ups += 1
        send = partial(self.api.follow_up, self._token, screen, private=private)
        await with_second_try(send, self._token_seconds_left, after_trouble=(), sleep=self.sleep)

    def spare_token(self) -> SpareToken | None:
        # After a form there is no message to follow, and a placeholder would take a follow-up in.
        if not self.responded or self._opened_form or self.placeholder is not None:
            return None
        expires = sent_at(self._id) + TOKEN_SECONDS
        return SpareToken(self._token, expires, max(0, MOST_FOLLOW_UPS - self._follow_ups))

    async def _defer(self) -> None:
        async with self.lock:
            with suppress(Failure):
                if self.responded:
                    return
                if self._in_private:
                    await self.respond(Response.deferred_message_update, {})
                else:
                    await self.think(private=self._shared)


def expect_answer(
    interaction: discord.Interaction, api: Api, tasks: Background, on_response: Callable[[], None]
) -> float:
    """Start the clock, to defer the interaction if its answer is slow. Returns the seconds left."""
    reply = interaction.extras["reply"] = _Reply(interaction, api, tasks, on_response)
    before_commit.set(reply.check_first_commit)
    return reply.seconds_left


def expect_none(interaction: discord.Interaction) -> None:
    """Stop the clock of an interaction that is not this process's to answer."""
    interaction.extras.pop("reply").timer.cancel()


def wait_by(interaction: discord.Interaction, sleep: Sleep) -> None:
    """Choose how to pass the time, which may be minutes, if Discord makes the answer wait."""
    interaction.extras["reply"].sleep = sleep


def awaits_answer(interaction: discord.Interaction) -> bool:
    return "reply" in interaction.extras


def spare_token(interaction: discord.Interaction) -> SpareToken | None:
    """What is left of an interaction's token once its handler has ended, if it can be used."""
    return _reply_to(interaction).spare_token()


def tapped_in_private(interaction: discord.Interaction) -> bool:
    """Whether this is a tap on a message that only its tapper can see."""
    message = interaction.message
    return message is not None and (message.flags.ephemeral or not surface_of(interaction).shared)


def can_attach(interaction: discord.Interaction) -> bool:
    return surface_of(interaction) is Surface.DM or interaction.app_permissions.attach_files


def _reply_to(interaction: discord.Interaction) -> _Reply:
    reply: _Reply = interaction.extras["reply"]
    reply.timer.cancel()
    return reply


async def think(interaction: discord.Interaction) -> None:
    """Show a private placeholder now, ahead of slow work that `answer` will follow."""
    reply = _reply_to(interaction)
    async with reply.lock:
        with suppress(Failure):
            if not reply.responded:
                await reply.think(private=surface_of(interaction).shared)


async def answer(
    interaction: discord.Interaction, screen: Screen | str, *, public: bool = False
) -> int | None:
    """Reply with a new message, which only the sender sees unless it is `public` and no secret.

    Returns the message's id if it is the interaction's own response, and None if it is a
    follow-up or could not be sent. A picture is left out where files may not be attached.
    """
    shown = _fitted(interaction, Screen(text=screen) if isinstance(screen, str) else screen)
    reply = _reply_to(interaction)
    private = surface_of(interaction).shared and (shown.secret or not public)
    async with reply.lock:
        with suppress(Failure):  # which has been logged
            if not reply.responded:
                with suppress(Trouble):  # it may have arrived, and filling it in will tell
                    # Never an upload in a first response: a slow one would lose the whole answer.
                    if shown.uploads:
                        await reply.respond(
                            Response.deferred_channel_message, {"flags": EPHEMERAL * private}
                        )
                    elif sent := await reply.respond(
                        Response.channel_message,
                        message_json(shown) | {"flags": EPHEMERAL * private},
                    ):
                        return sent
                return None if reply.on_tapped else await reply.fill(shown)
            placeholder, reply.placeholder = reply.placeholder, None
            if placeholder == private:
                return await reply.fill(shown)
            if placeholder is not None:
                await reply.fill(Screen(text="Done."))
            await reply.follow_up(shown, private=private)
    return None


async def rewrite(interaction: discord.Interaction, screen: Screen) -> int | None:
    """Change the tapped message, or the answer if one was given. Returns its id, if that worked."""
    if screen.secret and not tapped_in_private(interaction):
        return await answer(interaction, screen)
    reply, shown = _reply_to(interaction), _fitted(interaction, screen)
    async with reply.lock:
        with suppress(Failure):
            if not reply.responded and shown.uploads:
                await reply.respond(Response.deferred_message_update, {})
            elif not reply.responded and (
                edited := await reply.respond(Response.message_update, message_json(shown))
            ):
                return edited
            reply.placeholder = None
            return await reply.fill(shown)
    return None


async def replace_or_answer(interaction: discord.Interaction, screen: Screen) -> int | None:
    """Change the tapped message in place, or answer privately if others can read it too."""
    return await (rewrite if tapped_in_private(interaction) else answer)(interaction, screen)


async def show_form(interaction: discord.Interaction, form: Form, button_id: str) -> None:
    """Open a form.

    It must be the first response, so if it is too late this offers the button that opens it.
    """
    reply = _reply_to(interaction)
    async with reply.lock:
        if not reply.responded:
            with suppress(Failure):
                await reply.respond(Response.modal, form_json(form))
            return
    again = Button("Open the form", button_id, Style.PRIMARY)
    await answer(interaction, Screen(text="I was slow to open the form.", rows=((again,),)))


def _fitted(interaction: discord.Interaction, screen: Screen) -> Screen:
    if screen.picture and not can_attach(interaction):
        return replace(screen, picture=None)
    return screen


def explain(error: BaseException) -> Screen:
    """Put an error into words for its sender. Anything but a refusal is logged."""
    if isinstance(error, discord.app_commands.CommandInvokeError):
        error = error.original
    return error.screen if isinstance(error, RefusalWithButtons) else Screen(text=_words(error))


def _words(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, discord.app_commands.TransformerError):
        return "I could not read one of that command's options. Choose it from the list."
    if isinstance(
        error, discord.app_commands.CommandNotFound | discord.app_commands.CommandSignatureMismatch
    ):
        return "That command has changed. Restart Discord and try again."
    if isinstance(error, discord.app_commands.NoPrivateMessage):
        return "That works only in a server."
    log.error("A command failed", exc_info=error)
    return _FAULT
