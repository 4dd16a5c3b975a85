"""Routes for channels, threads and DMs, and who may do what in them."""

import time

from tests.loopback import messages
from tests.loopback.errors import ApiError, require
from tests.loopback.routes import Routes, found
from tests.loopback.sizes import at_most
from tests.loopback.world import EPHEMERAL, TEXT, Permission

# Discord caps the edits of older messages without saying at what. Here the cap is none at all.
EDITABLE_SECONDS = 3600

routes = Routes()


@routes.on("POST", "/users/@me/channels")
def open_dm(discord, call):
    return discord.dm_with(found(discord.users, call.body["recipient_id"], 10013)).payload()


@routes.on("GET", "/channels/{channel}")
def get_channel(discord, call, channel_id):
    return _reach(discord, channel_id).payload()


@routes.on("PATCH", "/channels/{channel}")
def edit_thread(discord, call, channel_id):
    thread = _reach(discord, channel_id)
    if not thread.parent:
        raise ApiError(50013)
    archived = call.body.get("archived", thread.archived)
    if thread.archived and archived:
        raise ApiError(50083)
    thread.name = call.body.get("name", thread.name)
    discord.archive(thread, archived=archived, locked=call.body.get("locked", thread.locked))
    return thread.payload()


@routes.on("POST", "/channels/{channel}/threads")
@routes.on("POST", "/channels/{channel}/messages/{message}/threads")
def create_thread(discord, call, channel_id, message_id=None):
    channel = _reach(discord, channel_id)
    if channel.type != TEXT:
        raise ApiError(50024)
    if message_id:
        _message(channel, message_id)
    _need(channel, Permission.CREATE_THREADS)
    require(1 <= len(call.body["name"]) <= 100, "a thread's name has 1 to 100 characters")
    return discord.add_thread(channel, call.body["name"]).payload()


@routes.on("POST", "/channels/{channel}/messages", "channel")
def create_message(discord, call, channel_id):
    channel = _reach(discord, channel_id)
    if user := channel.recipient:
        if not any(guild.has_bot for guild in user.guilds):
            raise ApiError(50278)
        if not user.dms_open:
            raise ApiError(50007)
    _need(channel, Permission.SEND_IN_THREADS if channel.parent else Permission.SEND)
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
    return _message(_reach(discord, channel_id), message_id).payload()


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


def _reach(discord, channel_id):
    channel = found(discord.channels, channel_id, 10003)
    if channel.guild and not (channel.guild.has_bot and Permission.VIEW in channel.bot_permissions):
        raise ApiError(50001)
    return channel


def _need(channel, permission):
    if permission not in channel.bot_permissions:
        raise ApiError(50013)


def _need_for_contents(channel, call):
    if call.body.get("embeds"):
        _need(channel, Permission.EMBED)
    if call.files:
        _need(channel, Permission.ATTACH)


def _message(channel, message_id):
    message = found(channel.messages, message_id, 10008)
    if message.ephemeral:
        raise ApiError(10008)
    return message


def _changeable(discord, channel_id, message_id):
    message = _message(_reach(discord, channel_id), message_id)
    if not message.author.bot:
        raise ApiError(50005)
    if message.channel.archived:
        raise ApiError(50083)
    return message
