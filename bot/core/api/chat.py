"""Notices that a server's channel has a new message, without reading it."""

from collections.abc import Callable
from typing import Any

import discord

from bot.core.api.payloads import EPHEMERAL

# The bot has no use for these, and discord.py would build a whole `Message` for each edit.
_IGNORED = ("MESSAGE_UPDATE", "MESSAGE_DELETE", "MESSAGE_DELETE_BULK")


def count_chat(client: discord.Client, posted: Callable[[int, int, bool], None]) -> None:
    """Report each message in a server to `posted`, without parsing it.

    `posted` gets each channel's and message's id, and whether the message is the bot's own.

    `on_message` then gets only DMs and mentions.
    """
    parsers = client._connection.parsers
    parse_message = parsers["MESSAGE_CREATE"]

    def message_created(data: dict[str, Any]) -> None:
        if "guild_id" in data:
            me = client._connection.self_id
            if not data.get("flags", 0) & EPHEMERAL:
                posted(int(data["channel_id"]), int(data["id"]), int(data["author"]["id"]) == me)
            if not any(int(user["id"]) == me for user in data["mentions"]):
                return
        parse_message(data)

    parsers["MESSAGE_CREATE"] = message_created
    parsers.update(dict.fromkeys(_IGNORED, lambda data: None))
