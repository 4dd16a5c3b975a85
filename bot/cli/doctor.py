"""`euchre doctor`: check everything that `serve` needs, without going online as the bot."""

import argparse
import asyncio
from collections.abc import Sequence

import discord

from bot import settings
from bot.client import EuchreBot
from bot.hosting.login import HOW_TO_GET_A_TOKEN, aim, logging_in
from bot.hosting.registration import commands_changed, sync_commands
from bot.interactions.access import invite_link, missing_permissions
from bot.screens.names import plain
from bot.settings import Settings
from euchre.narration import counted
from euchre.refusal import Refusal
from storage import upkeep
from storage.connect import connected, sqlite_path

_SERVERS_CHECKED = 200  # one page of Discord's list


class _Patient(EuchreBot):
    """Has the commands, but changes nothing by logging in."""

    async def setup_hook(self) -> None:
        await self.load_cogs()


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="euchre doctor", description="Check the set-up.")
    parser.add_argument("--sync", action="store_true", help="send the commands to Discord now")
    options = parser.parse_args(argv)
    try:
        chosen = settings.load()
        _report("ok", "Settings are valid.")
        asyncio.run(_examine(chosen, sync=options.sync))
    except Refusal as refusal:
        _report("FAIL", str(refusal))
        return 1
    return 0


def _report(verdict: str, words: str) -> None:
    print(f"{verdict:<5} {words}")


async def _examine(chosen: Settings, *, sync: bool) -> None:
    async with connected(chosen.database_url) as db:
        where = sqlite_path(chosen.database_url) or "PostgreSQL"
        live = counted(await upkeep.count_live(db), "live table")
        _report("ok", f"The database ({where}) is writable and up to date, with {live}.")
        if not chosen.discord_token:
            raise Refusal(HOW_TO_GET_A_TOKEN)
        aim(chosen)
        async with _Patient(chosen, db) as bot, logging_in():
            await bot.login(chosen.discord_token)
            assert bot.application
            _report("ok", f"The token is that of {bot.user}.")
            if bot.application.interactions_endpoint_url:
                raise Refusal(
                    "The application has an Interactions Endpoint URL, so commands never reach "
                    "this bot. Clear it under General Information in the developer portal."
                )
            if sync:
                await sync_commands(bot.tree, db)
            await _check_commands(bot)
            await _check_servers(bot)
            print(f"\nInvite link: {invite_link(bot.application.id)}")


async def _check_commands(bot: EuchreBot) -> None:
    ours = {command.name for command in bot.tree.get_commands()}
    if await commands_changed(bot.tree, bot.db):
        _report("note", "The commands are not synced yet. `euchre serve` syncs them as it starts.")
    elif ours != {command.name for command in await bot.tree.fetch_commands()}:
        raise Refusal("Something else has changed Discord's commands. Run `euchre doctor --sync`.")
    else:
        _report("ok", f"All {len(ours)} commands are synced.")


async def _check_servers(bot: EuchreBot) -> None:
    try:
        servers = await bot.http.get_guilds(_SERVERS_CHECKED, with_counts=False)
    except discord.HTTPException as error:
        _report("note", f"Permissions were not checked: Discord answered {error.status}.")
        return
    _report("ok" if servers else "note", f"The bot is in {counted(len(servers), 'server')}.")
    for server in servers:
        granted = discord.Permissions(int(server.get("permissions", 0)))
        if missing := missing_permissions(granted):
            _report("note", f"In {plain(server['name'], 100)} its roles lack {', '.join(missing)}.")
