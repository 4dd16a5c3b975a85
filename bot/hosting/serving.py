"""The life of one process: open, connect, and close in order when told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import discord

from bot.client import EuchreBot
from bot.core.api.by_token import TokenSender
from bot.hosting import logs
from bot.hosting.login import in_one_line, logging_in, use_addresses
from bot.settings import Settings
from bot.tables.pictures.table import prepare
from euchre.refusal import Refusal
from storage.db.connect import connected
from storage.db.database import Database, DatabaseTimeouts

log = logging.getLogger(__name__)

# A move leaves almost no cycles, and at Python's own thresholds a full collection of 500 tables
# stopped everything for 0.3 s, every few seconds.
_COLLECTION_THRESHOLDS = 5000, 10, 20


def tune_collector() -> None:
    """Set Python's garbage collector for serving, once everything has been loaded."""
    # All that is loaded by now is here to stay. Walking it at each full collection delays taps.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)


def _judging_bot(chosen: Settings, db: Database) -> EuchreBot:
    return EuchreBot(chosen, db, judging=True)


async def serve(
    chosen: Settings,
    new_bot: Callable[[Settings, Database], EuchreBot] = _judging_bot,
    timeouts: DatabaseTimeouts | None = None,
    sheds_load: bool = True,
) -> None:
    """Returns after SIGTERM or SIGINT, however far start-up has got."""
    password = urlsplit(chosen.database_url).password or ""
    logs.configure(chosen.log_level, [chosen.discord_token, f":{password}@" * bool(password)])
    use_addresses(chosen)
    TokenSender().install()
    # Closed out here, so that the signal cancels the running and never the closing.
    async with AsyncExitStack() as stack:

        async def start() -> None:
            opening = connected(chosen.database_url, timeouts=timeouts or DatabaseTimeouts())
            await _run(
                new_bot(chosen, await stack.enter_async_context(opening)), chosen, stack, sheds_load
            )

        running = asyncio.create_task(start())

        def stop() -> None:
            if not running.cancelling():
                running.cancel()

        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task
                asyncio.get_running_loop().add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped cleanly")


async def _run(bot: EuchreBot, chosen: Settings, stack: AsyncExitStack, sheds_load: bool) -> None:
    await bot.services.db.begin_serving(bot.services.announced)
    if chosen.health_port:
        # Imported only if wanted: the web server costs memory.
        from bot.hosting.health import serving_health

        await stack.enter_async_context(serving_health(bot, chosen.health_host, chosen.health_port))
    await stack.enter_async_context(bot)
    async with logging_in():
        await bot.login(chosen.discord_token)
    await asyncio.to_thread(prepare)  # or the first hands dealt would wait for their sprites
    tune_collector()
    if sheds_load:
        bot.services.load.start()
    try:
        with in_one_line():
            await bot.connect()
    except discord.ConnectionClosed as error:
        raise Refusal(
            f"Discord closed the connection with code {error.code}. "
            "Check DISCORD_TOKEN, SHARD_COUNT and SHARD_IDS."
        ) from None
