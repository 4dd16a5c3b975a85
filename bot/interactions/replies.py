"""Answering an interaction: in time, once, and in words even when something has gone wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import discord

from bot.background import Background
from bot.delivery.outlet import AlreadyAnswered, Failure, Trouble, request, with_second_try
from bot.delivery.wire import for_editing, for_sending
from bot.screens.screen import Screen
from euchre.refusal import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")

# Discord allows three seconds, the journey included. Slower work is deferred, never cancelled.
_DEFER_SECONDS = 1.5
_FAULT = "Something went wrong on my side, and it has been logged. `/hand` shows where you stand."


class _Pending:
    """Keeps the deferral and the answer from both claiming the one first response."""

    def __init__(self, interaction: discord.Interaction, tasks: Background) -> None:
        self.lock = asyncio.Lock()
        self.responded = False
        self.thinking = False  # Discord shows a private placeholder, which the answer must fill
        self.timer = asyncio.get_running_loop().call_later(
            _DEFER_SECONDS, lambda: tasks.start(self._defer(interaction), "deferring an answer")
        )

    async def respond(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. None if Discord turns out to have had one already."""

        async def attempt() -> T | None:
            with suppress(AlreadyAnswered):
                async with request():
                    return await call()
            return None

        response = await with_second_try(attempt)
        self.responded = True
        return response

    async def _defer(self, interaction: discord.Interaction) -> None:
        async with self.lock:
            if not (self.responded or interaction.response.is_done()):
                with suppress(Failure):
                    private = in_server(interaction)
                    await self.respond(lambda: interaction.response.defer(ephemeral=private))
                    self.thinking = not _is_tap(interaction)


def expect_answer(interaction: discord.Interaction, tasks: Background) -> None:
    """Start the clock: from now on the interaction is deferred if its answer is slow."""
    interaction.extras["pending"] = _Pending(interaction, tasks)


def expect_none(interaction: discord.Interaction) -> None:
    """Stop the clock of an interaction that is not this process's to answer."""
    interaction.extras.pop("pending").timer.cancel()


def _is_tap(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.component


def in_server(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is not None


def tapped_in_private(interaction: discord.Interaction) -> bool:
    """Whether this is a tap on a message that only its tapper can see."""
    message = interaction.message
    return message is not None and (message.flags.ephemeral or not in_server(interaction))


def can_attach(interaction: discord.Interaction) -> bool:
    return not in_server(interaction) or interaction.app_permissions.attach_files


async def answer(
    interaction: discord.Interaction, screen: Screen | str, *, public: bool = False
) -> int | None:
    """Reply with a new message, which in a server is private unless `public`.

    Returns the message's id if it is the interaction's own response, and None if it is a
    follow-up or could not be sent. A picture is left out where files may not be attached.
    """
    shown = _fitted(interaction, Screen(text=screen) if isinstance(screen, str) else screen)
    ephemeral = in_server(interaction) and not public
    pending: _Pending = interaction.extras["pending"]
    pending.timer.cancel()
    try:
        async with pending.lock:
            if not (pending.responded or interaction.response.is_done()):
                send = interaction.response.send_message
                with suppress(Trouble):  # it may have arrived, and filling it in will tell
                    if sent := await pending.respond(
                        lambda: send(**for_sending(shown), ephemeral=ephemeral)
                    ):
                        return sent.message_id
                # A tap's response may be the message that was tapped, which may be public.
                return None if _is_tap(interaction) else await _fill(interaction, shown)
            if pending.thinking:
                pending.thinking = False
                if ephemeral == in_server(interaction):
                    return await _fill(interaction, shown)
                await _fill(interaction, Screen(text="Done."))
            async with request():
                await interaction.followup.send(**for_sending(shown), ephemeral=ephemeral)
    except Failure as failure:
        log.warning("An answer was lost: %r", failure)
    return None


async def rewrite(interaction: discord.Interaction, screen: Screen) -> int | None:
    """Reply to a tap by changing the message that was tapped. Returns its id, if that worked."""
    assert interaction.message
    pending: _Pending = interaction.extras["pending"]
    pending.timer.cancel()
    shown, edit = _fitted(interaction, screen), interaction.response.edit_message
    try:
        async with pending.lock:
            late = pending.responded or interaction.response.is_done()
            if late or not await pending.respond(lambda: edit(**for_editing(shown))):
                await _fill(interaction, shown)
    except Failure as failure:
        log.warning("An answer was lost: %r", failure)
        return None
    return interaction.message.id


async def _fill(interaction: discord.Interaction, screen: Screen) -> int:
    async def attempt() -> int:
        async with request():
            return (await interaction.edit_original_response(**for_editing(screen))).id

    return await with_second_try(attempt)


def _fitted(interaction: discord.Interaction, screen: Screen) -> Screen:
    if screen.picture and not can_attach(interaction):
        return replace(screen, picture=None)
    return screen


def explain(error: BaseException) -> str:
    """The one place where errors become words. Anything but a refusal is logged."""
    if isinstance(error, discord.app_commands.CommandInvokeError):
        error = error.original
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
