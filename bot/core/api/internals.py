"""A few facts and settings for which discord.py has no public name."""

import json
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route

_USER_INSTALL = 1


def has_role(member: discord.Member, role_id: int) -> bool:
    """Whether the member arrived with that role. `roles` is empty until the server is cached."""
    return member._roles.has(role_id)


def installed_only_on_a_person(interaction: discord.Interaction) -> bool:
    """Whether it comes through someone's own install, who need not be its sender, and no other."""
    return interaction._integration_owners.keys() == {_USER_INSTALL}


def commands_json(tree: discord.app_commands.CommandTree[Any]) -> str:
    """The application's id and its commands, as a sync would send them, in a fixed order."""
    commands = sorted((command.to_dict(tree) for command in tree.get_commands()), key=str)
    return json.dumps([tree.client.application_id, commands], sort_keys=True)


def http_client(client: discord.Client) -> HTTPClient:
    """The part of the client that makes its requests, for a `Transport` to take over."""
    return client.http


def api_address() -> str:
    """The URL under which every request is made."""
    return Route.BASE


def set_addresses(api: str | None, gateway: str | None) -> None:
    """Replace whichever of Discord's addresses are given, for the whole process."""
    if api:
        Route.BASE = api
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def silence_voice_warnings() -> None:
    """Stop discord.py from warning that the libraries for voice, which is not used, are missing."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
