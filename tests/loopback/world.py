"""Users, guilds and channels, and their form on the wire."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntFlag

DISCORD_EPOCH_MS = 1_420_070_400_000
TEXT, DM, GROUP, THREAD, PRIVATE_THREAD = 0, 1, 3, 11, 12
IN_SERVER, IN_BOT_DM, IN_CHAT = 0, 1, 2  # an interaction's contexts
ON_SERVER, ON_PERSON = 0, 1  # where an application is installed
LONG_AGO = "2020-01-01T00:00:00+00:00"


class Permission(IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_SERVER = 1 << 5
    VIEW = 1 << 10
    SEND = 1 << 11
    EMBED = 1 << 14
    ATTACH = 1 << 15
    USE_COMMANDS = 1 << 31
    MANAGE_THREADS = 1 << 34
    CREATE_THREADS = 1 << 35
    SEND_IN_THREADS = 1 << 38
    EXTERNAL_APPS = 1 << 50


EVERYONE = ~(Permission.ADMINISTRATOR | Permission.MANAGE_SERVER | Permission.MANAGE_THREADS)


class Snowflakes:
    """Rising ids that carry the real time."""

    def __init__(self):
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (time.time_ns() // 10**6 - DISCORD_EPOCH_MS) << 22)
        return self._last


def timestamp():
    """The present, as Discord writes it."""
    return datetime.now(UTC).isoformat()


def made_at(snowflake):
    """The time that an id carries, as Discord writes it."""
    return datetime.fromtimestamp(((snowflake >> 22) + DISCORD_EPOCH_MS) / 1000, UTC).isoformat()


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    dms_open: bool = True
    dm_opened: bool = False  # by the bot
    installed: bool = False  # the application, on their own account
    dm: "Channel | None" = field(default=None, repr=False)
    guilds: "dict[Guild, Permission]" = field(default_factory=dict, repr=False)
    timeouts: "dict[Guild, datetime]" = field(default_factory=dict, repr=False)  # when each ends

    def timed_out(self, guild):
        return guild in self.timeouts and self.timeouts[guild] > datetime.now(UTC)

    def payload(self):
        return {
            "id": str(self.id),
            "username": f"user{self.id}",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
            "flags": 0,
            "public_flags": 0,
            "primary_guild": None,
        }

    def member_payload(self, guild):
        until = self.timeouts.get(guild)
        return {
            "user": self.payload(),
            "roles": [],
            "joined_at": LONG_AGO,
            "flags": 0,
            "communication_disabled_until": until and until.isoformat(),
            **dict.fromkeys(("avatar", "banner", "nick", "premium_since")),
            **dict.fromkeys(("pending", "mute", "deaf"), False),
        }


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    bot: User = field(repr=False)
    channels: "list[Channel]" = field(default_factory=list, repr=False)
    has_commands: bool = False  # by an install that left the bot out

    @property
    def has_bot(self):
        return self in self.bot.guilds

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE.value)}
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "member_count": 1,
            "roles": [everyone | {"position": 0, "colors": {"primary_color": 0}}],
            "members": [self.bot.member_payload(self)],
            "channels": [each.payload() for each in self.channels if each.type == TEXT],
            "threads": [
                each.payload()
                for each in self.channels
                if each.parent and each.open_to_bot and not each.archived
            ],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, a thread, the bot's DM (with a recipient) or a chat (with members)."""

    id: int
    name: str
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    members: "list[User] | None" = field(default=None, repr=False)
    creator: User | None = None  # of a thread
    granted: Permission = Permission(0)  # noqa: RUF009
    denied: Permission = Permission(0)  # noqa: RUF009
    archived: bool = False
    locked: bool = False
    private: bool = False  # of a thread
    has_bot: bool = False  # as a member of the thread
    messages: dict = field(default_factory=dict, repr=False)  # by id
    # Each is called with a message that has just been posted, edited or deleted.
    watchers: list[Callable] = field(default_factory=list, repr=False)

    @property
    def type(self):
        if self.parent:
            return PRIVATE_THREAD if self.private else THREAD
        if self.members is not None:
            return GROUP if len(self.members) > 2 else DM
        return DM if self.recipient else TEXT

    @property
    def context(self):
        return IN_SERVER if self.guild else IN_BOT_DM if self.recipient else IN_CHAT

    @property
    def without_bot(self):
        """Whether it can be reached only through an interaction."""
        return not (self.recipient or (self.guild and self.guild.has_bot))

    @property
    def open_to_bot(self):
        """A private thread is open only to its members, and to whoever manages threads."""
        return not self.private or self.has_bot or Permission.MANAGE_THREADS in self.bot_permissions

    @property
    def bot_permissions(self):
        channel = self.parent or self
        return (EVERYONE | channel.granted) & ~channel.denied

    def history(self, viewer=None):
        """The messages that `viewer` sees, oldest first; with no viewer, the public ones."""
        return [each for each in self.messages.values() if each.visible_to(viewer)]

    def payload(self):
        common = {"id": str(self.id), "type": self.type, "flags": 0}
        if self.recipient:
            return common | {"recipients": [self.recipient.payload()]}
        if self.members is not None:
            people = [each.payload() for each in self.members]
            group = {"name": self.name, "icon": None, "owner_id": str(self.members[0].id)}
            return common | {"recipients": people} | (group if self.type == GROUP else {})
        common |= {"guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            overwrite = {"id": str(self.guild.bot.id), "type": 1}
            overwrite |= {"allow": str(self.granted.value), "deny": str(self.denied.value)}
            return common | {"position": 0, "permission_overwrites": [overwrite]}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.creator.id),
            "message_count": len(self.messages),
            "total_message_sent": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }
