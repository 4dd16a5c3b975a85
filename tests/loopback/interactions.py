"""An interaction, and the routes by which the bot answers it and uses its token."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from tests.loopback import messages
from tests.loopback.errors import ApiError, require
from tests.loopback.posts import EPHEMERAL, LOADING, Via
from tests.loopback.routes import Routes, found
from tests.loopback.sizes import FILE_BYTES, check_choices
from tests.loopback.world import ON_PERSON, ON_SERVER, Permission

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
REPLY, THINK, ACKNOWLEDGE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
ANSWERS = {
    COMMAND: (REPLY, THINK, FORM),
    COMPONENT: (REPLY, THINK, ACKNOWLEDGE, UPDATE, FORM),
    SUBMISSION: (REPLY, THINK, ACKNOWLEDGE, UPDATE),
    AUTOCOMPLETE: (CHOICES,),
}
TOKEN_PREFIX = "interaction-token-"
MOST_FOLLOW_UPS = 5  # where the application is installed only on a person

routes = Routes()


class Showing(NamedTuple):
    """The original response as its token left it, at one time."""

    time: float
    buttons: list[str]


class Interaction:
    """Something that a person did, and what has come of it."""

    def __init__(self, discord, kind, user, channel, data, source=None):
        self.id = discord.snowflake()
        self.token = f"{TOKEN_PREFIX}{self.id}"
        self.kind, self.user, self.channel, self.data = kind, user, channel, data
        self.source = source  # the message whose button was tapped
        self.owners = _owners(user, channel, source)
        self.created = time.monotonic()
        self.deadline = self.created + discord.limits.answer_seconds
        self.expires = self.created + discord.limits.token_seconds
        self.answered = None  # when the first response came, which may be only a deferral
        self.showings = []  # each time that its token filled or changed the original response
        self.answer_type = None
        self.message = None  # the original response
        self.choices = self.form = None
        self.follow_ups, self.refused_follow_ups = [], 0
        self._arrival = asyncio.Event()

    async def wait(self, seconds=None):
        """Whether it is answered within `seconds`, or by its deadline."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds or self.deadline - time.monotonic()):
                await self._arrival.wait()
        return self.answered is not None

    async def answer(self):
        """The message that answers it, or an autocomplete's choices. Fails past the deadline."""
        if not await self.wait():
            raise TimeoutError(f"the bot did not answer {self.data} in time")
        return self.choices if self.kind == AUTOCOMPLETE else self.message

    @property
    def external(self):
        """Whether the application is there only as someone's own."""
        return self.channel.without_bot and ON_SERVER not in self.owners

    @property
    def forced_private(self):
        guild, needed = self.channel.guild, Permission.EXTERNAL_APPS | Permission.SEND
        return self.external and guild and needed not in self.user.guilds[guild]

    def record(self, answer_type):
        self.answered, self.answer_type = time.monotonic(), answer_type
        self._arrival.set()

    def show(self, message):
        """Note that its token has written to a message."""
        if message is self.message:
            self.showings.append(Showing(time.monotonic(), message.buttons()))
        return message

    def payload(self, bot):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(bot.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "context": self.channel.context,
            "app_permissions": str(self.channel.bot_permissions.value),
            "attachment_size_limit": FILE_BYTES,
            "authorizing_integration_owners": {str(k): str(v) for k, v in self.owners.items()},
            "locale": "en-US",
        }
        if self.source:
            payload["message"] = self.source.payload()
        if not guild:
            return payload | {"user": self.user.payload()}
        member = self.user.member_payload(guild)
        member["permissions"] = str(self.user.guilds[guild].value)
        partial = {"id": str(guild.id), "locale": "en-US", "features": []}
        return payload | {"guild_id": str(guild.id), "guild": partial, "member": member}


def _owners(user, channel, source):
    """Whose installs it comes through. A tap comes through the one that posted its message."""
    guild, owners = channel.guild, {}
    if channel.recipient or (guild and (guild.has_bot or guild.has_commands)):
        owners[ON_SERVER] = guild.id if guild else 0
    if user.installed:
        owners[ON_PERSON] = user.id
    return owners or (source.interaction.owners if source and source.interaction else {})


@routes.on("POST", "/interactions/{id}/{token}/callback", rate=None)
def answer(discord, call, interaction_id, token):
    interaction = discord.interactions.get(token)
    if interaction and interaction.answered:
        raise ApiError(40060)
    if not interaction or time.monotonic() > interaction.deadline:
        raise ApiError(10062)
    kind, data = call.body["type"], call.body.get("data") or {}
    require(kind in ANSWERS[interaction.kind], "type", "Does not answer this kind of interaction.")
    if kind == CHOICES:
        check_choices(data["choices"])
        interaction.choices = data["choices"]
    elif kind == FORM:
        interaction.form = data
    elif kind == REPLY:
        interaction.message = _post(discord, interaction, data, call.files, Via.RESPONSE)
    elif kind == THINK:
        flags = LOADING | (data.get("flags") or 0) & EPHEMERAL
        interaction.message = _post(discord, interaction, {"flags": flags}, {}, Via.RESPONSE)
    elif kind == UPDATE:
        interaction.message = messages.edit(discord, _live(interaction.source), data, call.files)
    else:
        interaction.message = interaction.source
    interaction.record(kind)
    if kind in (REPLY, UPDATE):
        interaction.show(interaction.message)
    wanted = call.query.get("with_response", "").lower() in ("1", "true")
    return _receipt(interaction) if wanted else None


def _receipt(interaction):
    summary = {"id": str(interaction.id), "type": interaction.kind}
    if message := interaction.message:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = bool(message.flags & LOADING)
        summary["response_message_ephemeral"] = message.ephemeral
    if interaction.answer_type not in (REPLY, UPDATE):
        return {"interaction": summary}
    resource = {"type": interaction.answer_type, "message": message.payload()}
    return {"interaction": summary, "resource": resource}


@routes.on("POST", "/webhooks/{application}/{token}", "token")
def follow_up(discord, call, application, token):
    interaction = _holder(discord, token)
    original = interaction.message
    if original.flags & LOADING and not original.deleted:
        return interaction.show(messages.edit(discord, original, call.body, call.files)).payload()
    if interaction.external and len(interaction.follow_ups) >= MOST_FOLLOW_UPS:
        interaction.refused_follow_ups += 1
        raise ApiError(40094)
    message = _post(discord, interaction, call.body, call.files, Via.FOLLOW_UP)
    interaction.follow_ups.append(message)
    return message.payload()


@routes.on("GET", "/webhooks/{application}/{token}/messages/{message}", "token")
def get_message(discord, call, application, token, message_id):
    return _message(discord, token, message_id).payload()


@routes.on("PATCH", "/webhooks/{application}/{token}/messages/{message}", "token")
def edit_message(discord, call, application, token, message_id):
    message = _message(discord, token, message_id)
    if message.channel.archived:
        raise ApiError(50083)
    messages.edit(discord, message, call.body, call.files)
    return discord.interactions[token].show(message).payload()


@routes.on("DELETE", "/webhooks/{application}/{token}/messages/{message}", "token")
def delete_message(discord, call, application, token, message_id):
    messages.delete(discord, _message(discord, token, message_id))


def _post(discord, interaction, body, files, via):
    channel = found(discord.channels, interaction.channel.id, 10003)
    if interaction.forced_private:
        body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
    return messages.post(discord, channel, discord.bot, body, files, interaction, via)


def _holder(discord, token):
    interaction = discord.interactions.get(token)
    if not interaction or not interaction.message:
        raise ApiError(10015)
    if time.monotonic() > interaction.expires:
        raise ApiError(50027)
    found(discord.channels, interaction.channel.id, 10003)
    return interaction


def _message(discord, token, message_id):
    """A token reaches its original response and its own follow-ups, and nothing else."""
    interaction = _holder(discord, token)
    if message_id == "@original":
        return _live(interaction.message)
    own = {each.id: each for each in (interaction.message, *interaction.follow_ups)}
    return _live(found(own, message_id, 10008))


def _live(message):
    if message.deleted:
        raise ApiError(10008)
    return message
