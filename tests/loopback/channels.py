"""Routes for channels, DMs and their messages, and who may do what in them."""

import time

from tests.loopback import messages
from tests.loopback.errors import ApiError
from tests.loopback.posts import EPHEMERAL, Via
from tests.loopback.routes import Routes, found
from tests.loopback.sizes import at_most
from tests.loopback.world import Permission

# Discord caps the edits of older messages without saying at what. Here the cap is none at all.
EDITABLE_SECONDS = 3600

routes = Routes()


@routes.on("POST", "/users/@me/channels")
def open_dm(discord, call):
    user = found(discord.users, call.body["recipient_id"], 10013)
    if discord.flagged:
        raise ApiError(20026)
    # Assumed: opening a DM again counts as much as opening it for the first time.
    if not discord.dms_opened.admit(discord.limits.dms):
        raise ApiError(40003)
    user.dm_opened = True
    return discord.dm_with(user).payload()


@routes.on("GET", "/channels/{channel}")
def get_channel(discord, call, channel_id):
    return reach(discord, channel_id).payload()


@routes.on("POST", "/channels/{channel}/messages", "channel")
def create_message(discord, call, channel_id):
    channel = reach(discord, channel_id)
    if user := channel.recipient:
        # Assumed: a flagged bot may go on with a conversation, but not begin one.
        if discord.flagged and not any(each.via is Via.CHANNEL for each in channel.history()):
            raise ApiError(20026)
        if not (user.installed or any(guild.has_bot for guild in user.guilds)):
            raise ApiError(50278)
        if not user.dms_open:
            raise ApiError(50007)
    need(channel, Permission.SEND_IN_THREADS if channel.parent else Permission.SEND)
    _need_for_contents(channel, call)
    if channel.locked:
        raise ApiError(160005)
    nonce = str(call.body.get("nonce", ""))
    at_most(25, nonce, "nonce")
    # A nonce belongs to the author, not to the channel.
    first = discord.nonces.get(nonce) if nonce and call.body.get("enforce_nonce") else None
    if first and time.monotonic() - first.posted < discord.limits.nonce_seconds:
        if first.deleted:
            raise ApiError(10008)
        return first.payload()
    if channel.archived:
        discord.archive(channel, archived=False)
    body = call.body | {"flags": (call.body.get("flags") or 0) & ~EPHEMERAL}
    discord.nonces[nonce] = messages.post(discord, channel, discord.bot, body, call.files)
    return discord.nonces[nonce].payload()


@routes.on("GET", "/channels/{channel}/messages/{message}")
def get_message(discord, call, channel_id, message_id):
    return public_message(reach(discord, channel_id), message_id).payload()


@routes.on("PATCH", "/channels/{channel}/messages/{message}", "channel")
def edit_message(discord, call, channel_id, message_id):
    message = _changeable(discord, channel_id, message_id)
    _need_for_contents(message.channel, call)
    if time.monotonic() - message.posted > EDITABLE_SECONDS:
        raise ApiError(30046)
    return messages.edit(discord, message, call.body, call.files).payload()


@routes.on("DELETE", "/channels/{channel}/messages/{message}", "channel")
def delete_message(discord, call, channel_id, message_id):
    messages.delete(discord, _changeable(discord, channel_id, message_id))


def reach(discord, channel_id):
    channel = found(discord.channels, channel_id, 10003)
    if channel.without_bot or Permission.VIEW not in channel.bot_permissions:
        raise ApiError(50001)
    if not channel.open_to_bot:
        raise ApiError(50001)
    return channel


def need(channel, permission):
    if permission not in channel.bot_permissions:
        raise ApiError(50013)


def _need_for_contents(channel, call):
    if call.body.get("embeds"):
        need(channel, Permission.EMBED)
    if call.files:
        need(channel, Permission.ATTACH)


def public_message(channel, message_id):
    message = found(channel.messages, message_id, 10008)
    if message.ephemeral:
        raise ApiError(10008)
    return message


def _changeable(discord, channel_id, message_id):
    message = public_message(reach(discord, channel_id), message_id)
    if not message.author.bot:
        raise ApiError(50005)
    if message.channel.archived:
        raise ApiError(50083)
    return message
