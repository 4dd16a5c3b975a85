"""The two ways to install the application: in a server with the bot, or on a person."""

import logging

import discord
from discord import app_commands

from bot.core.api.errors import Failure
from bot.core.api.requests import Api
from bot.core.api.transport import with_second_try
from bot.core.requests.access import BOT_PERMISSIONS, invite_link
from storage.core import upkeep
from storage.db.database import Database

log = logging.getLogger(__name__)

# The commands that someone who installs the application has in all their chats.
ON_A_PERSON = frozenset(
    (
        *("euchre", "join", "leave", "hand", "pass", "order", "call", "discard", "play"),
        *("daily", "standings", "stats", "history", "rules", "help", "notify", "privacy"),
    )
)
_SET_FOR = "the application whose install settings were set"


def offer(command: app_commands.Command | app_commands.Group, *, people_install: bool) -> None:  # type: ignore[type-arg]
    """Say where a command is offered. Discord refuses an install that the host has turned off."""
    anywhere = people_install and command.name in ON_A_PERSON
    command.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
    # Spelt out, since `guild_only` alone leaves Discord offering a command in DMs.
    command.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=not command.guild_only, private_channel=anywhere
    )


def people_can_install(application: discord.AppInfo | None) -> bool:
    return bool(application and application.user_integration_config)


def add_app_leaves_out_bot(application: discord.AppInfo) -> bool:
    """Whether Discord's own Add App link gives a server the commands without the bot."""
    config = application.guild_integration_config
    link = config.oauth2_install_params if config else None
    return link is not None and "bot" not in link.scopes


async def has_default_settings(application: discord.AppInfo, db: Database) -> bool:
    """Whether the install settings are as Discord made them, and not by the host's own choice."""
    chosen = application.custom_install_url or not application.bot_public
    as_new = people_can_install(application) and add_app_leaves_out_bot(application) and not chosen
    return as_new and await upkeep.note(db, _SET_FOR) != str(application.id)


async def replace_default_settings(api: Api, application: discord.AppInfo, db: Database) -> None:
    """Have Add App bring the bot to a server. It is done once, so a host can change it back."""
    if not await has_default_settings(application, db):
        return
    try:
        await with_second_try(lambda: api.set_installs(application, BOT_PERMISSIONS))
    except Failure as failure:
        log.warning("The install settings were not set, and will be at the next start: %s", failure)
        return
    async with db.transaction() as tx:
        await upkeep.set_note(tx, _SET_FOR, str(application.id))
    log.info("Set the install settings, so that Add App brings the bot to a server")


def links(application: discord.AppInfo) -> list[str]:
    """A line for each way to install that the host offers."""
    lines = [f"Invite link, for a server: {invite_link(application.id)}"]
    if people_can_install(application):
        link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        lines.append(f"Install link, for your own chats: {link}&integration_type=1")
    return lines
