"""`euchre doctor`: check everything that `serve` needs, without going online as the bot."""

import argparse
import asyncio
import logging
from collections.abc import Sequence

import discord

from bot import settings
from bot.cli.databases import existing_or_scratch
from bot.client import EuchreBot
from bot.core.api.errors import Failure
from bot.core.messages.registration import commands_changed, sync_commands
from bot.core.requests import installs
from bot.core.requests.access import missing_permissions
from bot.core.screens.names import plain
from bot.hosting.channel_check import ChannelCheck
from bot.hosting.login import HOW_TO_GET_A_TOKEN, logging_in, use_addresses
from bot.settings import Settings
from euchre.narration import counted
from euchre.refusal import Refusal
from storage.core import upkeep
from storage.db.connect import NoDatabase, sqlite_path
from storage.db.database import Database


class _PassiveBot(EuchreBot):
    """Has the commands, but changes nothing by logging in."""

    async def setup_hook(self) -> None:
        await self.load_cogs()


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="euchre doctor", description="Check the set-up.")
    parser.add_argument("--sync", action="store_true", help="send the commands to Discord now")
    parser.add_argument(
        "--channel",
        type=int,
        metavar="ID",
        help="post, edit, open a thread and DM the application's owner, to prove that they work",
    )
    options = parser.parse_args(argv)
    logging.getLogger("bot.core.api").setLevel(logging.CRITICAL)  # failures get lines of their own
    try:
        chosen = settings.load()
        _report("ok", "Settings are valid.")
        passed = asyncio.run(_examine(chosen, options.channel, sync=options.sync))
    except Refusal as refusal:
        _report("FAIL", str(refusal))
        return 1
    except Failure as failure:
        _report("FAIL", f"{failure} ({failure.detail}).")
        return 1
    return 0 if passed else 1


def _report(verdict: str, words: str) -> None:
    print(f"{verdict:<5} {words}")


async def _examine(chosen: Settings, channel_id: int | None, *, sync: bool) -> bool:
    """Report each check. A failure that ends them is raised, and any other returns False."""
    missing: list[NoDatabase] = []
    async with existing_or_scratch(chosen.database_url, missing.append) as db:
        file = sqlite_path(chosen.database_url)
        # A file that someone named is more likely mistyped than new. A server vouches for a name.
        mistyped = missing and file and chosen.database_url != Settings().database_url
        if missing:
            advice = "If this is the first run, `euchre serve` will make it."
            _report("FAIL" if mistyped else "note", f"{missing[0]} {advice}")
        else:
            live = counted(await upkeep.count_live(db), "live table")
            where = file or "PostgreSQL"
            _report("ok", f"The database ({where}) is writable and up to date, with {live}.")
        if not chosen.discord_token:
            raise Refusal(HOW_TO_GET_A_TOKEN)
        use_addresses(chosen)
        async with _PassiveBot(chosen, db) as bot:
            async with logging_in():
                await bot.login(chosen.discord_token)
            assert bot.application
            _report("ok", f"The token is that of {bot.user}.")
            if bot.application.interactions_endpoint_url:
                raise Refusal(
                    "The application has an Interactions Endpoint URL, so commands never reach "
                    "this bot. Clear it under General Information in the developer portal."
                )
            if sync:
                await sync_commands(bot.services.api, bot.tree, db)
            await _check_commands(bot)
            await _check_installs(bot.application, db)
            await _check_servers(bot)
            check = ChannelCheck(bot.services.api, _report)
            if channel_id:
                team = bot.application.team
                owner_id = team.owner_id if team else None
                await check.run(channel_id, owner_id or bot.application.owner.id)
            print("", *installs.links(bot.application), sep="\n")
            if not check.passed:
                raise Refusal(f"Not everything works in channel {channel_id}: see above.")
    return not mistyped


async def _check_commands(bot: EuchreBot) -> None:
    ours = {command.name for command in bot.tree.get_commands()}
    if await commands_changed(bot.tree, bot.services.db):
        _report("note", "The commands are not synced yet. `euchre serve` syncs them as it starts.")
    elif ours != await bot.services.api.command_names(bot.tree):
        raise Refusal("Something else has changed Discord's commands. Run `euchre doctor --sync`.")
    else:
        _report("ok", f"All {len(ours)} commands are synced.")


async def _check_installs(application: discord.AppInfo, db: Database) -> None:
    portal = "under Installation in the developer portal"
    if await installs.has_default_settings(application, db):
        _report("note", "The install settings are Discord's defaults. `euchre serve` sets them.")
    elif installs.add_app_leaves_out_bot(application):
        _report(
            "note",
            "Add App gives a server the commands without the bot, so it has no DMs, slow games, "
            f"nights or tournaments. To change that, add the `bot` scope {portal}.",
        )
    elif installs.people_can_install(application):
        _report("ok", "It can be added to a server, or installed on a person.")
    if not installs.people_can_install(application):
        _report("note", f"It is for servers only. For group chats, tick User Install {portal}.")


async def _check_servers(bot: EuchreBot) -> None:
    try:
        servers = await bot.services.api.servers()
    except Failure as failure:
        _report("note", f"Permissions were not checked: {failure} ({failure.detail}).")
        return
    _report("ok" if servers else "note", f"The bot is in {counted(len(servers), 'server')}.")
    for server in servers:
        granted = discord.Permissions(int(server.get("permissions", 0)))
        if missing := missing_permissions(granted):
            _report("note", f"In {plain(server['name'], 100)} its roles lack {', '.join(missing)}.")
