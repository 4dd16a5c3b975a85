"""The life of one process: open, connect, and close in order when told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

import discord

from bot.client import EuchreBot
from bot.hosting.login import aim, in_one_line, logging_in
from bot.settings import Settings
from euchre.refusal import Refusal
from storage.connect import connected

log = logging.getLogger(__name__)


async def serve(chosen: Settings) -> None:
    """Returns after SIGTERM or SIGINT, however far start-up has got."""
    aim(chosen)
    # Closed out here, so that the signal cancels the running and never the closing.
    async with AsyncExitStack() as stack:
        running = asyncio.create_task(_run(chosen, stack))

        def stop() -> None:
            if not running.cancelling():
                running.cancel()

        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task
                asyncio.get_running_loop().add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped cleanly")


async def _run(chosen: Settings, stack: AsyncExitStack) -> None:
    db = await stack.enter_async_context(connected(chosen.database_url))
    bot = EuchreBot(chosen, db)
    await db.begin_serving(bot.sweeper.announced)
    if chosen.health_port:
        # Imported only if wanted: the web server costs memory.
        from bot.hosting.health import serving_health

        await stack.enter_async_context(serving_health(bot, chosen.health_host, chosen.health_port))
    await stack.enter_async_context(bot)
    async with logging_in():
        await bot.login(chosen.discord_token)
    # All that is loaded by now is here to stay. Walking it at each full collection delays taps.
    gc.collect()
    gc.freeze()
    try:
        with in_one_line():
            await bot.connect()
    except discord.ConnectionClosed as error:
        raise Refusal(
            f"Discord closed the connection with code {error.code}. "
            "Check DISCORD_TOKEN, SHARD_COUNT and SHARD_IDS."
        ) from None
