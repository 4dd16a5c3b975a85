"""Users, guilds, channels and messages, and their form on the wire."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntFlag

DISCORD_EPOCH_MS = 1_420_070_400_000
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
TEXT, DM, THREAD = 0, 1, 11
BUTTON = 2
LONG_AGO = "2020-01-01T00:00:00+00:00"


class Permission(IntFlag):
    MANAGE_SERVER = 1 << 5
    VIEW = 1 << 10
    SEND = 1 << 11
    EMBED = 1 << 14
    ATTACH = 1 << 15
    USE_COMMANDS = 1 << 31
    CREATE_THREADS = 1 << 35
    SEND_IN_THREADS = 1 << 38


EVERYONE = ~Permission.MANAGE_SERVER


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


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    dms_open: bool = True
    dm: "Channel | None" = field(default=None, repr=False)
    guilds: "dict[Guild, Permission]" = field(default_factory=dict, repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "username": f"user{self.id}",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member_payload(self):
        return {"user": self.payload(), "roles": [], "joined_at": LONG_AGO, "flags": 0}


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    bot: User = field(repr=False)
    channels: "list[Channel]" = field(default_factory=list, repr=False)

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
            "members": [self.bot.member_payload()],
            "channels": [each.payload() for each in self.channels if each.type == TEXT],
            "threads": [
                each.payload()
                for each in self.channels
                if each.type == THREAD and not each.archived
            ],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, a thread (which has a parent) or a DM (which has a recipient)."""

    id: int
    name: str
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    denied: Permission = Permission(0)  # noqa: RUF009
    archived: bool = False
    locked: bool = False
    messages: "dict[int, Message]" = field(default_factory=dict, repr=False)
    # Each is called with a message that has just been posted, edited or deleted.
    watchers: list[Callable] = field(default_factory=list, repr=False)

    @property
    def type(self):
        return DM if self.recipient else THREAD if self.parent else TEXT

    @property
    def bot_permissions(self):
        return EVERYONE & ~(self.parent or self).denied

    def history(self, viewer=None):
        """The messages that `viewer` sees, oldest first; with no viewer, the public ones."""
        return [each for each in self.messages.values() if each.visible_to(viewer)]

    def payload(self):
        common = {"id": str(self.id), "type": self.type}
        if self.recipient:
            return common | {"recipients": [self.recipient.payload()]}
        common |= {"guild_id": str(self.guild.id), "name": self.name}
        bot_id = str(self.guild.bot.id)
        if not self.parent:
            overwrite = {"id": bot_id, "type": 1, "allow": "0", "deny": str(self.denied.value)}
            return common | {"position": 0, "permission_overwrites": [overwrite]}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": bot_id,
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


def flattened(components):
    """Every component, however deeply nested."""
    for component in components:
        yield component
        yield from flattened(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def embed_texts(embed):
    """Each text of an embed, with the name of its place."""
    yield "title", embed.get("title", "")
    yield "description", embed.get("description", "")
    yield "author", embed.get("author", {}).get("name", "")
    for each in embed.get("fields", ()):
        yield "field name", each["name"]
        yield "field value", each["value"]
    yield "footer", embed.get("footer", {}).get("text", "")


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel = field(repr=False)
    author: User = field(repr=False)
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    flags: int = 0
    allowed_mentions: dict | None = None  # as last sent: an edit does not inherit it
    # The interaction whose token posted it. Its user alone sees an ephemeral message.
    interaction: object = field(default=None, repr=False)
    posted: float = field(default_factory=time.monotonic, repr=False)
    edits: int = 0
    deleted: bool = False

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        """All that can be read in it, buttons aside."""
        parts = [self.content, *(text for each in self.embeds for _, text in embed_texts(each))]
        parts += [each.get("content") for each in flattened(self.components)]
        return "\n".join(filter(None, parts))

    def buttons(self, prefix="", *, disabled_too=False):
        """The custom ids that start with `prefix`."""
        return [
            each["custom_id"]
            for each in flattened(self.components)
            if each["type"] == BUTTON
            and "custom_id" in each
            and each["custom_id"].startswith(prefix)
            and (disabled_too or not each.get("disabled"))
        ]

    def visible_to(self, viewer):
        return not self.ephemeral or self.interaction.user is viewer

    def payload(self):
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author.payload(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": self.attachments,
            "flags": self.flags,
            "edited_timestamp": timestamp() if self.edits else None,
            "mentions": [],
            "mention_roles": [],
        }
        if self.channel.guild:
            payload["guild_id"] = str(self.channel.guild.id)
        if self.interaction:
            payload["webhook_id"] = payload["application_id"] = str(self.author.id)
        return payload
