"""Posting, editing and deleting a message, whichever route asks for it."""

from dataclasses import replace

from tests.loopback.gateway import DM_MESSAGES, GUILD_MESSAGES
from tests.loopback.sizes import check_message
from tests.loopback.world import COMPONENTS_V2, LOADING, Message


def post(discord, channel, author, body, files, interaction=None):
    """Add a message to a channel."""
    blank = Message(discord.snowflake(), channel, author, interaction=interaction)
    message = replace(blank, **_changes(discord, blank, body, files), flags=body.get("flags") or 0)
    if author.bot:
        check_message(message)
    channel.messages[message.id] = message
    _announce(discord, "MESSAGE_CREATE", message)
    return message


def edit(discord, message, body, files):
    """Change the parts that `body` names."""
    changes = _changes(discord, message, body, files)
    changes["flags"] = message.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
    check_message(replace(message, **changes))
    vars(message).update(changes, edits=message.edits + 1)
    _announce(discord, "MESSAGE_UPDATE", message)
    return message


def delete(discord, message):
    """Take a message out of its channel."""
    del message.channel.messages[message.id]
    message.deleted = True
    _announce(discord, "MESSAGE_DELETE", message)


def _changes(discord, message, body, files):
    changes = {"allowed_mentions": body.get("allowed_mentions")}
    for name, empty in ("content", ""), ("embeds", []), ("components", []):
        if name in body:
            changes[name] = body[name] or empty
    if "attachments" in body:
        known = {each["id"]: each for each in message.attachments}
        for field, (name, data) in files.items():
            url = f"{discord.api_url}/attachments/{name}"
            upload = {"id": str(discord.snowflake()), "filename": name, "size": len(data)}
            known[field.strip("files[]")] = upload | {"url": url, "proxy_url": url}
        listed = body["attachments"] or ()
        changes["attachments"] = [each | known[str(each["id"])] for each in listed]
    return changes


def _announce(discord, event, message):
    channel = message.channel
    # The bot hears of its own messages too, which is a real part of its load.
    if not message.ephemeral:
        intent = GUILD_MESSAGES if channel.guild else DM_MESSAGES
        discord.gateway.dispatch(event, channel.guild, message.payload, intent)
    for watcher in channel.watchers:
        watcher(message)
