"""Where an interaction comes from, which decides who can see its answer."""

from enum import Enum, auto

import discord

from bot.core.api.internals import installed_only_on_a_person


class Surface(Enum):
    """The kinds of place in which someone can use the bot."""

    SERVER = auto()  # a channel of a server that has the bot
    DM = auto()  # the bot's own DM with one person
    CHAT = auto()  # somewhere that the bot is not: a group, a friend's DM or another server

    @property
    def shared(self) -> bool:
        """Whether other people see a message there, unless it is marked as private."""
        return self is not Surface.DM


def surface_of(interaction: discord.Interaction) -> Surface:
    """The kind of place that an interaction comes from.

    Only Discord's own word makes it the DM, since a group chat has no server either.
    """
    if interaction.context.dm_channel:
        return Surface.DM
    listed = interaction.client.get_guild(interaction.guild_id or 0)
    has_bot = listed and not installed_only_on_a_person(interaction)
    return Surface.SERVER if has_bot else Surface.CHAT


def league_here(interaction: discord.Interaction) -> int | None:
    """The id that this place's games are stored under: its server's, or else the chat's own.

    Discord never gives a chat the id of a server. The bot's DM has no league.
    """
    if not surface_of(interaction).shared:
        return None
    return interaction.guild_id or interaction.channel_id


def replies_forced_private(interaction: discord.Interaction) -> bool:
    """Whether a server shows this person's public replies to nobody else."""
    allowed = interaction.permissions
    if interaction.guild_id is None or allowed.administrator:
        return False
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_post = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return installed_only_on_a_person(interaction) and not (may_post and allowed.use_external_apps)
