"""The next request that would bring one reader's messages closer to the table. No I/O."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from discord.utils import snowflake_time

from bot.delivery.budget import Priority
from bot.screens import board
from bot.screens.hand import to_act
from bot.screens.pages import last_board_page, last_hand_page
from bot.screens.screen import Screen
from bot.tables.pace import MINUTE
from storage.model import Table
from storage.posts import Address, Place, Post
from storage.preferences import Notify

TOKEN_SECONDS = 14 * MINUTE  # Discord's 15, less a margin
EDITABLE_SECONDS = 55 * MINUTE  # Discord rations edits to messages over an hour old
DM_CLOSED, DM_CLOSED_AND_TOLD = 1, 2


class Kind(Enum):
    EDIT = auto()
    SEND = auto()  # a new message, which replaces the old one if they show the same page
    SUMMON = auto()  # a mention in the channel, for someone who cannot be DMed


@dataclass(frozen=True, slots=True)
class Errand:
    kind: Kind
    page: int
    screen: Screen = field(repr=False)
    by_token: bool = False
    silent: bool = False
    renewal: int = 0


@dataclass(frozen=True, slots=True)
class Answer:
    """A hand that was shown in answer to its holder, and can now be kept up to date."""

    table_id: int
    place: Place
    user_id: int
    channel_id: int
    page: int
    decision: int
    message_id: int
    digest: str
    token: str | None = field(repr=False)
    token_expires: float


def adopt(post: Post, answer: Answer) -> Post:
    """The post that follows an answer. A tap on some older message changes nothing."""
    if answer.message_id < (post.message_id or 0):
        return post
    post = replace(
        post,
        page=answer.page,
        message_id=answer.message_id,
        renewed=max(post.renewed, _prompt(answer.decision)),
        refused=0,
    )
    if answer.token is None:
        return post
    return replace(
        post,
        token=answer.token,
        token_message_id=answer.message_id,
        token_expires=answer.token_expires,
    )


def has_token(post: Post, now: float) -> bool:
    return post.token is not None and now < post.token_expires


def priority(table: Table, address: Address, post: Post) -> Priority:
    if address.place is not Place.BOARD:
        return Priority.PROMPT if to_act(table, address.user_id) else Priority.IDLE
    in_play = table.game.turn is not None and post.page == last_board_page(table)
    return Priority.BOARD if in_play else Priority.RECORD


def for_board(
    table: Table, post: Post, shown: str | None, draw: Callable[[int], Screen], now: float
) -> Errand | None:
    """Every page is posted, in order, and left in its final state."""
    last, screen = last_board_page(table), draw(post.page)
    changed = screen.digest != shown
    asked_for = post.page == last and table.reposts > post.renewed
    if post.message_id is None or asked_for or (changed and _too_old(post, now)):
        return Errand(Kind.SEND, post.page, screen, silent=True, renewal=table.reposts)
    if changed:
        return Errand(Kind.EDIT, post.page, screen)
    if post.page < last:
        page = post.page + 1
        return Errand(Kind.SEND, page, draw(page), silent=table.live, renewal=table.reposts)
    return None


def for_aside(
    table: Table, post: Post, shown: str | None, draw: Callable[[int], Screen], now: float
) -> Errand | None:
    """One private message follows the whole game, for as long as its token lasts."""
    if post.message_id is None or not has_token(post, now):
        return None
    page = last_hand_page(table)
    screen = draw(page)
    return Errand(Kind.EDIT, page, screen, by_token=True) if screen.digest != shown else None


def for_dm(
    table: Table,
    post: Post,
    shown: str | None,
    draw: Callable[[int], Screen],
    now: float,
    *,
    user_id: int,
    notify: Notify,
) -> Errand | None:
    """A message a hand, sent afresh when the player should be notified."""
    sitter, last = table.sitter(user_id), last_hand_page(table)
    seated = sitter is not None and sitter.seated
    if post.refused:
        return _summons(table, post, user_id, notify) if seated and table.live else None
    token = has_token(post, now)
    renewal = _renewal(table, user_id, notify)
    nudge = renewal > post.renewed
    if post.message_id is not None and not (nudge and post.page == last):
        screen = draw(post.page)
        if screen.digest != shown:
            if token or not _too_old(post, now):
                return Errand(Kind.EDIT, post.page, screen, by_token=token)
        elif post.page == last:
            return None
    if not seated:
        return None
    silent = notify is Notify.NEVER or not (nudge or post.page < last)
    return Errand(Kind.SEND, last, draw(last), by_token=token, silent=silent, renewal=renewal)


def _summons(table: Table, post: Post, user_id: int, notify: Notify) -> Errand | None:
    if table.channel_id is None:
        return None
    if post.refused == DM_CLOSED:
        return Errand(Kind.SUMMON, post.page, board.closed_dms(table, user_id))
    # A mention at every turn would fill the channel, so "always" is met as "when slow".
    renewal = 0 if notify is Notify.NEVER else _renewal(table, user_id, Notify.WHEN_SLOW)
    if renewal > post.renewed:
        return Errand(Kind.SUMMON, post.page, board.channel_nudge(table, user_id), renewal=renewal)
    return None


def _renewal(table: Table, user_id: int, notify: Notify) -> int:
    """Numbers the notification that is owed now, if any. Later ones have higher numbers."""
    if notify is Notify.NEVER or not to_act(table, user_id):
        return 0
    if table.nudged == table.decision:
        return _prompt(table.decision) + 1
    return _prompt(table.decision) if notify is Notify.ALWAYS else 0


def _prompt(decision: int) -> int:
    return 2 * decision


def _too_old(post: Post, now: float) -> bool:
    assert post.message_id
    return now - snowflake_time(post.message_id).timestamp() > EDITABLE_SECONDS
