"""Routes that start, join, change and delete threads."""

from tests.loopback.channels import need, public_message, reach
from tests.loopback.errors import ApiError, require
from tests.loopback.routes import Routes
from tests.loopback.world import TEXT, THREAD, Permission

routes = Routes()


@routes.on("POST", "/channels/{channel}/threads", "threads", status=201)
@routes.on("POST", "/channels/{channel}/messages/{message}/threads", "threads", status=201)
def create_thread(discord, call, channel_id, message_id=None):
    channel = reach(discord, channel_id)
    if channel.type != TEXT:
        raise ApiError(50024)
    starter = public_message(channel, message_id) if message_id else None
    if not starter and call.body.get("type") != THREAD:
        raise NotImplementedError("the loopback Discord does not model private threads")
    need(channel, Permission.CREATE_THREADS)
    if starter and starter.id in discord.channels:
        raise ApiError(160004)
    name = call.body["name"]
    require(1 <= len(name) <= 100, "name", "Must be between 1 and 100 in length.")
    return discord.add_thread(channel, name, creator=discord.bot, starter=starter).payload()


@routes.on("PUT", "/channels/{channel}/thread-members/@me")
def join_thread(discord, call, channel_id):
    thread = _thread(discord, channel_id)
    if thread.archived:
        raise ApiError(50083)
    discord.add_to_thread(thread)


@routes.on("PATCH", "/channels/{channel}")
def edit_thread(discord, call, channel_id):
    thread = _thread(discord, channel_id)
    archived = call.body.get("archived", thread.archived)
    locked = call.body.get("locked", thread.locked)
    name = call.body.get("name", thread.name)
    for_its_creator = name != thread.name or (archived and not thread.archived)
    if locked or thread.locked or (for_its_creator and thread.creator is not discord.bot):
        need(thread, Permission.MANAGE_THREADS)
    if thread.archived and archived:
        raise ApiError(50083)
    thread.name = name
    discord.archive(thread, archived=archived, locked=locked)
    return thread.payload()


@routes.on("DELETE", "/channels/{channel}")
def delete_thread(discord, call, channel_id):
    thread = _thread(discord, channel_id)
    need(thread, Permission.MANAGE_THREADS)  # even of its creator
    discord.delete_channel(thread)
    return thread.payload()


def _thread(discord, channel_id):
    """The bot never has Manage Channels, so threads are all that it can change."""
    channel = reach(discord, channel_id)
    if not channel.parent:
        raise ApiError(50013)
    return channel
