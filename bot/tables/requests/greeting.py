"""Posts the front door in a channel: when the bot is mentioned, and when it joins a server."""

from contextlib import suppress
from functools import partial

import discord

from bot.core.api.budget import Priority
from bot.core.api.requests import Api, nonce
from bot.core.messages.retry import RetryLoops
from bot.core.requests.access import missing_permissions
from bot.core.runtime.timing import MINUTE, Clock
from bot.core.screens.screen import Screen
from bot.tables.screens.front_door import public_door
from euchre.refusal import Refusal
from storage.db.database import Database
from storage.tables import invitations

_BETWEEN_MENTIONS = MINUTE / 2  # in one channel, so that mentions cannot make the bot flood it


class Greeter:
    """Posts the public front door, and keeps from posting it too often."""

    def __init__(self, db: Database, api: Api, loops: RetryLoops, clock: Clock) -> None:
        self._db, self._api, self._loops, self._clock = db, api, loops, clock
        self._answered_at: dict[int, float] = {}  # by channel

    def answer_mention(self, channel_id: int, message_id: int) -> None:
        now = self._clock()
        recent = {c: at for c, at in self._answered_at.items() if at > now - _BETWEEN_MENTIONS}
        if channel_id not in recent:
            self._answered_at = recent | {channel_id: now}
            self._post(channel_id, public_door(), nonce(message_id))

    async def say_hello(self, guild_id: int, channel_id: int) -> None:
        """Greet a server, unless it has ever been greeted."""
        with suppress(Refusal):  # the database is away, and a hello can be done without
            async with self._db.transaction() as tx:
                first_time = await invitations.claim_hello(tx, guild_id)
            if first_time:
                self._post(channel_id, public_door(hello=True), nonce("hello", guild_id))

    def _post(self, channel_id: int, screen: Screen, once: str) -> None:
        api = self._api
        send = partial(api.send, channel_id, screen, once, priority=Priority.IDLE, silent=True)
        self._loops.once("posting the front door", send)


def may_post(channel: "discord.abc.MessageableChannel", me: discord.Member) -> bool:
    """Whether the bot may post in a channel.

    It is asked first, since Discord counts each refused request against the bot.
    """
    in_thread = isinstance(channel, discord.Thread)
    needed = "view_channel", "send_messages_in_threads" if in_thread else "send_messages"
    with suppress(discord.ClientException):  # a thread whose channel is not cached
        return not missing_permissions(channel.permissions_for(me), needed)
    return False
