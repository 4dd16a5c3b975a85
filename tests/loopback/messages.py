"""Posting, editing and deleting a message, whichever route asks for it."""

import re
from dataclasses import replace

from tests.loopback.contents import Attachment, kept_components, kept_embeds
from tests.loopback.errors import require
from tests.loopback.gateway import DM_MESSAGES, GUILD_MESSAGES
from tests.loopback.posts import COMPONENTS_V2, LOADING, Message, Via
from tests.loopback.sizes import check_message


def post(discord, channel, author, body, files, interaction=None, via=Via.CHANNEL):
    """Add a message to a channel."""
    blank = Message(discord.snowflake(), channel, author, interaction=interaction, via=via)
    message = replace(blank, **_changes(discord, blank, body, files), flags=body.get("flags") or 0)
    if author.bot:
        check_message(message)
    message.mentions = _pinged(discord, message)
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
    changes = {
        "allowed_mentions": body.get("allowed_mentions"),
        "attachments": _attachments(discord, message, body, files),
    }
    for name, keep in ("content", str), ("embeds", kept_embeds), ("components", kept_components):
        if name in body:
            changes[name] = keep(body[name] or ("" if keep is str else []))
    return changes


def _attachments(discord, message, body, files):
    """Those that the body lists. With no list, uploads are added to those that are there."""
    known = {str(each.id): each for each in message.attachments}
    for field, (name, data) in files.items():
        number = re.fullmatch(r"files\[(\d+)]", field)
        require(number, "files", "An upload's field is named files[n].")
        url = f"{discord.api_url}/attachments/{name}"
        known[number[1]] = Attachment(discord.snowflake(), name, None, data, url)
    if "attachments" not in body:
        return list(known.values())
    attachments = []
    for index, listed in enumerate(body["attachments"] or ()):
        attachment = known.get(str(listed["id"]))
        require(attachment, f"attachments.{index}.id", "No such upload or attachment.")
        given = {key: listed[key] for key in ("filename", "description") if listed.get(key)}
        attachments.append(replace(attachment, **given))
    return attachments


def _pinged(discord, message):
    ids = dict.fromkeys(map(int, re.findall(r"<@!?(\d+)>", message.content)))
    allowed = message.allowed_mentions
    if allowed is not None and "users" not in (allowed.get("parse") or ()):
        ids = [each for each in ids if each in map(int, allowed.get("users") or ())]
    return [discord.users[each] for each in ids if each in discord.users]


def _announce(discord, event, message):
    channel = message.channel
    # The bot hears of its own messages too, which is a real part of its load.
    if not (message.ephemeral or channel.without_bot):
        intent = GUILD_MESSAGES if channel.guild else DM_MESSAGES
        discord.gateway.dispatch(event, channel.guild, message.payload, intent)
    for watcher in channel.watchers:
        watcher(message)
