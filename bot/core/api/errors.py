"""The ways in which a request to Discord fails, each of which calls for a different reaction."""

import logging
from collections.abc import Iterator
from typing import Any

import discord


class Failure(Exception):
    """A request came to nothing, or may have. Its text is fit to show to players."""

    level = logging.WARNING
    detail = ""
    """Discord's own reason, for the log: status, code, message and failing fields."""


class Trouble(Failure):
    """Discord or the network is unwell. The request may have taken effect; try again soon."""

    level = logging.INFO


class MustWait(Trouble):
    """A rate limit has been reached. The request had no effect, and may be made in `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__("Discord's rate limit")
        self.seconds = seconds


class MessageGone(Failure):
    """The message has been deleted, and a new one may be sent."""

    level = logging.INFO


class Uneditable(MessageGone):
    """The message is still there, but is too old to edit or is in an archived thread."""


class AlreadyAnswered(Failure):
    """The interaction has had its first response, perhaps by a try that seemed to fail."""

    level = logging.INFO


class TokenDead(Failure):
    """The interaction's token has expired."""

    level = logging.INFO


class Barred(Failure):
    """Discord says no, and will until someone changes something. Retrying risks an IP ban."""


class Invalid(Barred):
    """Discord finds the request malformed, which is a bug in the bot."""

    level = logging.ERROR


class MissingPermission(Barred):
    """The bot can see the channel, but lacks a permission that this request needs."""


class UploadRefused(Barred):
    """Discord will not take the message's files, though it may take its text."""


class ForcedPrivate(Barred):
    """A server has shown a public follow-up only to the person whose token posted it."""


class ChannelGone(Barred):
    """The channel or thread has been deleted."""


class NoSuchMember(Barred):
    """The person is not in the server."""

    level = logging.INFO


class DmsClosed(Barred):
    """This person takes no DMs from the bot, or shares no server with it."""

    level = logging.INFO


class DmsTooFast(Barred):
    """The bot is opening DMs too fast. It says nothing of the recipient."""


class Flagged(Barred):
    """Discord has flagged the bot as spam. It says nothing of the recipient."""

    level = logging.ERROR


_BY_CODE: dict[int, tuple[type[Failure], str]] = {
    10003: (ChannelGone, "it has been deleted"),
    10007: (NoSuchMember, "they are not in the server"),
    10008: (MessageGone, "the message has been deleted"),
    10013: (NoSuchMember, "there is no such user"),
    10015: (TokenDead, "the interaction has expired"),
    10062: (TokenDead, "the interaction has expired"),
    20009: (UploadRefused, "Discord takes the file for explicit content"),
    20026: (Flagged, "Discord has flagged me as spam, and my host must appeal to its support"),
    30046: (Uneditable, "the message is too old to edit"),
    40003: (DmsTooFast, "I am opening DMs too fast"),
    40005: (UploadRefused, "the file is too large for Discord"),
    40060: (AlreadyAnswered, "the interaction has been answered"),
    40094: (TokenDead, "the interaction has had its last follow-up"),
    50007: (DmsClosed, "their DMs are closed"),
    50013: (MissingPermission, "I lack permission there"),
    50027: (TokenDead, "the interaction has expired"),
    50035: (Invalid, "Discord refuses the message (error 50035)"),
    50045: (UploadRefused, "the file is too large for Discord"),
    50046: (UploadRefused, "Discord finds the file invalid"),
    50083: (Uneditable, "the thread is archived"),
    50278: (DmsClosed, "we share no server"),
    160005: (Barred, "the thread is locked"),
    400001: (UploadRefused, "Discord has limited uploads in this server"),
}


def classify(error: discord.HTTPException, retry_after: float = 0) -> Failure:
    """The failure that an error response stands for. `retry_after` is a 429's wait."""
    if error.code in _BY_CODE:
        kind, words = _BY_CODE[error.code]
        failure = kind(words)
    elif retry_after:
        failure = MustWait(retry_after)
    elif error.status >= 500 or error.status == 429:
        failure = Trouble(f"Discord answers {error.status}")
    elif error.status == 401:  # says nothing of the channel, or of anyone's DMs
        failure = Failure("Discord refuses DISCORD_TOKEN")
    elif error.status == 413:  # from a proxy, which gives no code
        failure = UploadRefused("the file is too large for Discord")
    elif error.status == 403:
        failure = Barred("I lack permission there")
    else:
        failure = Barred(f"Discord refuses the message (error {error.code or error.status})")
    # Only an error with a code is Discord's own, and only its first line never quotes our values.
    message = error.text.partition("\n")[0] if error.code else ""
    fields = _failing_fields(getattr(error, "_errors", None) or {})
    failure.detail = ", ".join(
        filter(None, (f"status {error.status}", f"code {error.code}", message, *fields))
    )
    return failure


def _failing_fields(errors: dict[str, Any], path: str = "") -> Iterator[str]:
    for key, inner in errors.items():
        if key == "_errors":
            yield from (f"{path or 'the body'} is {each.get('code')}" for each in inner)
        elif isinstance(inner, dict):
            yield from _failing_fields(inner, f"{path}.{key}".lstrip("."))
