"""`euchre serve`: run the bot until it is told to stop."""

import argparse
import asyncio
import getpass
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from importlib import import_module
from urllib.parse import urlsplit

import discord

from bot import logs, settings
from bot.client import EuchreBot
from bot.login import HOW_TO_GET_A_TOKEN, aim, logging_in
from bot.settings import Settings
from euchre.refusal import Refusal
from storage.connect import connected

log = logging.getLogger(__name__)


def main(argv: Sequence[str]) -> int:
    argparse.ArgumentParser(
        prog="euchre serve", description="Run the bot. Settings come from the environment or .env."
    ).parse_args(argv)
    chosen = settings.load()
    if not chosen.discord_token:
        print(HOW_TO_GET_A_TOKEN, file=sys.stderr)
        if not sys.stdin.isatty():
            print("To try it first, with no token: scripts/run demo", file=sys.stderr)
            return 1
        if not (token := _ask_for_token()):
            return int(import_module("bot.cli.demo").main([]))
        chosen = replace(chosen, discord_token=token)
    password = urlsplit(chosen.database_url).password or ""
    logs.configure(chosen.log_level, [chosen.discord_token, f":{password}@" * bool(password)])
    asyncio.run(serve(chosen))
    return 0


def _ask_for_token() -> str:
    try:
        typed = getpass.getpass("Paste it here (it will not show), or press Enter for a demo: ")
    except EOFError:
        raise Refusal("No token was given.") from None
    if token := settings.parse({"DISCORD_TOKEN": typed}).discord_token:
        settings.save_token(token)
        print(f"Saved in {settings.ENV_FILE.resolve()}", file=sys.stderr)
    return token


async def serve(chosen: Settings) -> None:
    aim(chosen)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as stack:
        db = await stack.enter_async_context(connected(chosen.database_url))
        bot = EuchreBot(chosen, db)
        await db.begin_serving(bot.sweeper.announced)
        if chosen.health_port:
            # Imported only if wanted: the web server costs memory.
            from bot.health import serving_health

            health = serving_health(bot, chosen.health_host, chosen.health_port)
            await stack.enter_async_context(health)
        await stack.enter_async_context(bot)
        running = asyncio.create_task(_run(bot, chosen.discord_token))
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            await bot.close()
            running.cancel()
            stopping.cancel()
    log.info("Stopped cleanly")


async def _run(bot: EuchreBot, token: str) -> None:
    async with logging_in():
        await bot.login(token)
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        raise Refusal(
            f"Discord closed the connection with code {error.code}. "
            "Check DISCORD_TOKEN, SHARD_COUNT and SHARD_IDS."
        ) from None
