"""Discord's refusals, in the form that discord.py reads."""

from http import HTTPStatus

CODES = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20009: (400, "Explicit content cannot be sent to the desired recipient(s)"),  # status assumed
    20026: (403, "Your bot has been flagged by our anti-spam system"),  # reported; status assumed
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40003: (400, "You are opening direct messages too fast"),  # status assumed
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50045: (400, "File uploaded exceeds the maximum size"),  # status assumed
    50046: (400, "Invalid file uploaded"),  # status assumed
    50083: (400, "Thread is archived"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),  # status assumed
}


class ApiError(Exception):
    """`code` is an HTTP status or one of Discord's error codes."""

    def __init__(self, code, *, retry_after=None, scope="user"):
        if code < 600:
            self.status, self.code, text = code, 0, f"{code}: {HTTPStatus(code).phrase}"
        else:
            self.code = code
            self.status, text = CODES.get(code, (400, "Refused"))
        super().__init__(text)
        self.body = {"code": self.code, "message": text}
        self.headers = {}
        self.is_global = scope == "global"
        if self.status >= 500 and retry_after:  # as on Cloudflare's own error pages
            self.headers = {"Retry-After": str(retry_after)}
        if self.status == 429:
            retry_after = 1.0 if retry_after is None else retry_after
            self.body |= {"retry_after": round(retry_after, 3), "global": self.is_global}
            self.headers = {"Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
        if self.is_global:
            self.headers["X-RateLimit-Global"] = "true"


class FormError(ApiError):
    """A 50035. `field` is a path with dots, as in "embeds.0.title"."""

    def __init__(self, field, reason):
        super().__init__(50035)
        self.field, self.reason = field, reason
        # Discord's codes here are words, but its schema says integers. Clients read the message.
        errors = {"_errors": [{"code": 50035, "message": reason}]}
        for key in reversed(field.split(".") if field else ()):
            errors = {key: errors}
        self.body["errors"] = errors


class InvalidField(FormError):
    """A request that no state of Discord would accept, and so a bug in whoever sent it."""


def require(condition, field, reason):
    """Refuse a malformed body."""
    if not condition:
        raise InvalidField(field, reason)
