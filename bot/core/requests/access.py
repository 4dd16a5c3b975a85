"""Who may do what, and what the bot itself may do in a channel."""

from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any, TypeVar, cast

import discord

from bot.core.api.errors import Barred, Failure
from bot.core.api.internals import has_role
from bot.core.api.requests import Api
from bot.core.requests.surfaces import Surface, league_here, replies_forced_private, surface_of
from euchre.refusal import Refusal
from storage.core.preferences import server_settings
from storage.db.database import Reader

H = TypeVar("H", bound=Callable[..., Awaitable[None]])

# As Discord's own settings name them.
_PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
BOT_PERMISSIONS = discord.Permissions(**dict.fromkeys(_PERMISSION_NAMES, True))


def invite_link(application_id: int) -> str:
    """The link that adds the bot to a server, with only the permissions that it uses."""
    return discord.utils.oauth_url(application_id, permissions=BOT_PERMISSIONS)


def needs_the_bot(interaction: discord.Interaction, why: str) -> Refusal:
    """The refusal of something that cannot work in a chat, with the way forward."""
    where = "this server" if interaction.guild_id else "a server"
    return Refusal(f"{why} [Add me to {where}](<{invite_link(interaction.application_id)}>).")


def league_of(interaction: discord.Interaction) -> int:
    """The id of this place's league. Refuses in the bot's DM, which has none."""
    if (league_id := league_here(interaction)) is None:
        raise Refusal("That works only in a server or a chat with friends.")
    return league_id


def server_of(interaction: discord.Interaction) -> int:
    """The id of the server, for what works only where the bot is a member."""
    if surface_of(interaction) is Surface.CHAT:
        raise needs_the_bot(interaction, "That works only in a server that I am a member of.")
    if interaction.guild_id is None:
        raise Refusal("That works only in a server.")
    return interaction.guild_id


async def is_organiser(db: Reader, interaction: discord.Interaction) -> bool:
    """Whether the sender is an organiser of the server that the interaction comes from.

    It is judged afresh each time.
    """
    member = interaction.user
    if interaction.guild_id is None or not isinstance(member, discord.Member):
        return False
    if interaction.permissions.manage_guild or interaction.permissions.administrator:
        return True
    role_id = (await server_settings(db, interaction.guild_id)).organiser_role_id
    return role_id is not None and has_role(member, role_id)


async def require_organiser(db: Reader, interaction: discord.Interaction) -> int:
    """Refuse anyone but an organiser, and return the server's id.

    It is for a handler that is only partly an organiser's.
    """
    guild_id = server_of(interaction)
    if not await is_organiser(db, interaction):
        raise Refusal("That is for organisers: it needs Manage Server or the organiser role.")
    return guild_id


def organisers_only(handler: H) -> H:
    """Keeps a command, button or form to organisers. It goes under `@button` or `@command`.

    The handler is a method of a cog that has a `db`.
    """

    @wraps(handler)
    async def guarded(cog: Any, interaction: discord.Interaction, *args: Any, **named: Any) -> None:
        await require_organiser(cog.db, interaction)
        await handler(cog, interaction, *args, **named)

    guarded.organisers_only = True  # type: ignore[attr-defined]
    return cast(H, guarded)


def missing_permissions(
    granted: discord.Permissions, needed: Iterable[str] = _PERMISSION_NAMES
) -> list[str]:
    return [
        _PERMISSION_NAMES[name]
        for name in needed
        if not (granted.administrator or getattr(granted, name))
    ]


def require_posting(channel: discord.TextChannel) -> None:
    """Refuse, naming them, if the bot lacks the permissions to post an embed in this channel."""
    needed = "view_channel", "send_messages", "embed_links"
    if missing := missing_permissions(channel.permissions_for(channel.guild.me), needed):
        raise Refusal(
            f"I am missing permission in {channel.mention}: **{'**, **'.join(missing)}**. "
            "Someone who manages the channel can grant it."
        )


def require_permissions(interaction: discord.Interaction, *also: str) -> None:
    """Refuse, naming them, if the bot lacks those that a table here needs, or any of `also`."""
    if surface_of(interaction) is Surface.CHAT:
        if replies_forced_private(interaction):
            why = (
                "This server keeps your apps' replies private, so nobody would see the table. "
                "Play in a group chat, or ask for the **Use External Apps** permission, or:"
            )
            raise needs_the_bot(interaction, why)
        return
    in_thread = isinstance(interaction.channel, discord.Thread)
    posting = "send_messages_in_threads" if in_thread else "send_messages"
    needed = dict.fromkeys(("view_channel", posting, "embed_links", *also))
    if missing := missing_permissions(interaction.app_permissions, needed):
        raise Refusal(
            f"I am missing permission here: **{'**, **'.join(missing)}**. "
            "Someone who manages the channel can grant it."
        )


async def require_open_thread(api: Api, interaction: discord.Interaction) -> None:
    """Refuse in a thread that is locked or private, unless the bot can post there all the same."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or surface_of(interaction) is Surface.CHAT:
        return
    if thread.locked and not interaction.app_permissions.manage_threads:
        raise Refusal("This thread is locked, so I cannot post a table in it.")
    if thread.is_private():
        try:
            await api.join_thread(thread.id)
        except Barred:
            raise Refusal(
                "This thread is private, and I am not in it. "
                f"Mention {thread.guild.me.mention} here to add me, and then try again."
            ) from None
        except Failure:
            pass  # Discord is unwell, and the board will be tried until it is posted
