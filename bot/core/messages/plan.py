"""The next request that would bring a live message closer to what it should be. No I/O."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.core.api.clock import sent_at
from bot.core.runtime.timing import MINUTE
from bot.core.screens.screen import Screen
from storage.core.posts import Post

TOKEN_SECONDS = 14 * MINUTE  # Discord's 15, less a margin
EDITABLE_SECONDS = 55 * MINUTE  # Discord rations edits to messages over an hour old


@dataclass(frozen=True, slots=True)
class Wanted:
    """What a live message should show. Most need only a screen; None means no message."""

    screen: Screen | None = field(repr=False)
    page: int = 0
    """A later page is a new message. The one before it stays."""
    earlier: Callable[[int], Screen] | None = None
    """Draws an earlier page as it should be left."""
    every_page: bool = False
    """Whether pages that were missed are posted too, in order."""
    renewal: int = 0
    """Each time that this rises, the message is posted afresh and the old one removed."""
    buried: bool = False
    """Whether to post it afresh now, because of what has been posted below it."""
    page_alerts: bool = True
    renewal_alerts: bool = False
    private: bool = False
    """Whether only one person in the channel sees it, which takes a token of theirs."""
    may_send: bool = True
    rest: float = 0
    """How many seconds to leave after an edit."""


class Verb(Enum):
    EDIT = auto()
    SEND = auto()  # a new message, which replaces the old one if they show the same page
    DELETE = auto()


@dataclass(frozen=True, slots=True)
class Request:
    verb: Verb
    page: int
    screen: Screen = field(default=Screen(), repr=False)
    by_token: bool = False
    silent: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """A message that was shown in answer to someone, for a live message to take over."""

    message_id: int
    page: int
    renewal: int  # the latest that it serves
    screen: Screen | None = field(repr=False)  # None if that is not known
    token: str | None = field(repr=False)  # None for the answer to a typed message
    asked_at: float


def has_token(post: Post, now: float) -> bool:
    """Whether the post's message can be reached through an interaction, outside the budget."""
    return post.token is not None and now < post.token_expires


def after_answer(post: Post, answer: Answer) -> Post:
    """The post that follows an answer. A tap on some older message changes nothing."""
    if answer.message_id < (post.message_id or 0):
        return post
    return replace(
        post,
        page=answer.page,
        message_id=answer.message_id,
        renewed=max(post.renewed, answer.renewal),
        refused=0,
        # Even if it is None: a token reaches only the messages that it sent.
        token=answer.token,
        token_message_id=answer.message_id,
        token_expires=answer.asked_at + TOKEN_SECONDS,
    )


def next_request_in_chat(
    post: Post, shown: Screen | None, wanted: Wanted, now: float, *, may_post: bool
) -> Request | None:
    """The next request where the bot has only tokens.

    `may_post` is whether one of them has a follow-up left.

    A message whose token has expired is posted afresh. With no follow-up, a later page takes the
    place of the one that is there.
    """
    editable = has_token(post, now)
    if wanted.screen and not may_post:
        if not (editable and post.message_id) or wanted.screen == shown:
            return None
        return Request(Verb.EDIT, wanted.page, wanted.screen, by_token=True)
    if wanted.screen and not editable:
        # An earlier page that is known to be complete needs no second telling.
        told = wanted.earlier and post.page < wanted.page and wanted.earlier(post.page) == shown
        post = replace(post, message_id=None, page=post.page + bool(told))
    request = next_request(post, shown, wanted, now)
    return request and replace(request, by_token=True)


def next_request(post: Post, shown: Screen | None, wanted: Wanted, now: float) -> Request | None:
    """The one request that brings a message closer to what is wanted, or None if there is nothing
    to do.

    `shown` is what it shows now, if known.
    """
    if wanted.screen is None:
        return Request(Verb.DELETE, post.page) if post.message_id else None
    token, latest = has_token(post, now), wanted.screen
    if wanted.private and not token:
        return None

    def draw(page: int) -> Screen:
        return wanted.earlier(page) if wanted.earlier and page < wanted.page else latest

    renewing, behind = wanted.renewal > post.renewed, post.page < wanted.page
    page = post.page
    if post.message_id and (behind or not (renewing or wanted.buried)):
        if (screen := draw(page)) == shown:
            if not behind:
                return None
            page += 1
        elif token or now - sent_at(post.message_id) < EDITABLE_SECONDS:
            return Request(Verb.EDIT, page, screen, by_token=token)
    if not wanted.may_send:
        return None
    page = page if wanted.every_page else wanted.page
    turning, urgent = page > post.page, renewing and wanted.renewal_alerts
    return Request(
        Verb.SEND,
        page,
        draw(page),
        # Only an ordinary message is known to push. And a follow-up is shown as a reply to its
        # token's first message, so it suits a new page, which leaves that message standing.
        by_token=wanted.private or (token and turning and not urgent),
        silent=not (urgent or (turning and wanted.page_alerts)),
    )
