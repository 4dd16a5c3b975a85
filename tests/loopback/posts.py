"""A message that has been posted, as a test sees it and on the wire."""

import time
from dataclasses import dataclass, field
from enum import Enum

from tests.loopback.contents import BUTTON, embed_links, embed_texts, flattened
from tests.loopback.world import Channel, User, made_at, timestamp

EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15


class Via(Enum):
    """How a message arrived."""

    CHANNEL = "an ordinary message"
    RESPONSE = "an interaction's first response"
    FOLLOW_UP = "a follow-up"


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
    mentions: list = field(default_factory=list, repr=False)  # the users that it pinged when posted
    # The interaction whose token posted it. Its user alone sees an ephemeral message.
    interaction: object = field(default=None, repr=False)
    posted: float = field(default_factory=time.monotonic, repr=False)
    edits: int = 0
    deleted: bool = False
    via: Via = Via.CHANNEL

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def silent(self):
        return bool(self.flags & SILENT)

    @property
    def orphaned(self):
        """Whether it is headed "Original message was deleted" (reported, not documented)."""
        return self.via is Via.FOLLOW_UP and self.interaction.message.deleted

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
        guild = self.channel.guild
        # Without the privileged Message Content intent.
        readable = not guild or self.author.bot or guild.bot in self.mentions
        # Reported: a picture that an embed shows is left out of the attachments.
        embedded = embed_links(self.embeds)
        loose = [
            each for each in self.attachments if f"attachment://{each.filename}" not in embedded
        ]
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author.payload(),
            "content": self.content if readable else "",
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [each.payload() for each in loose],
            "flags": self.flags,
            "timestamp": made_at(self.id),
            "edited_timestamp": timestamp() if self.edits else None,
            "mentions": [each.payload() for each in self.mentions],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
        if guild:
            payload["guild_id"] = str(guild.id)
        if self.interaction:
            payload["webhook_id"] = payload["application_id"] = str(self.author.id)
        return payload
