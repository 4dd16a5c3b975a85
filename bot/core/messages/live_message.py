"""A message that keeps itself equal to a screen."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.api.budget import Priority, Ticket
from bot.core.api.errors import Failure, MessageGone, MustWait, TokenDead, Trouble, Uneditable
from bot.core.api.requests import Api, nonce
from bot.core.messages.plan import (
    Answer,
    Request,
    Verb,
    Wanted,
    after_answer,
    has_token,
    next_request,
    next_request_in_chat,
)
from bot.core.messages.retry import RetryLoops
from bot.core.messages.tokens import SpareToken, SpareTokens
from bot.core.runtime.timing import Clock
from bot.core.screens.screen import Screen
from storage.core.posts import Post

_MOVED = Screen(text="-# ↓ Moved below.")


class LiveMessage(ABC):
    """Edits one message, or replaces it when it is old, gone or buried, one request at a time.

    Nothing is queued: each request is planned from the latest state, so a newer state takes the
    place of a waiting one, and recovery after a restart is the same code as delivery.
    """

    def __init__(
        self,
        api: Api,
        loops: RetryLoops,
        clock: Clock,
        *,
        identity: tuple[object, ...],
        guild_id: int | None,
        channel_id: int | None,
        post: Post,
        untried: bool = False,
        tokens: SpareTokens | None = None,
    ) -> None:
        """Keep one message in a channel.

        `identity` makes its nonces. `untried`: no process can have sent its next message yet.

        `tokens` are given for a message in a chat that the bot is not in.
        """
        self._tokens = tokens
        self.post = self._stored = post
        self.shown: Screen | None = None
        self.posted_at = 0.0  # when this process last posted it
        self.loop = loops.new(f"the message {identity}", self._step, guild_id, channel_id)
        self._api, self._loops, self._clock = api, loops, clock
        self._identity, self._untried = identity, untried
        self._ticket: Ticket | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._answers: list[Answer] = []
        self._overlapped = False  # a request of ours may have landed on top of an answer
        self._replaced: list[Post] = []  # to be removed, once they have a successor
        self._stub: Post | None = None  # left saying "Moved below"

    @abstractmethod
    async def wanted(self) -> Wanted | None:
        """What the message should be now. None leaves it as it is."""

    @abstractmethod
    async def save(self, post: Post) -> None:
        """Store which message it is."""

    async def channel_id(self) -> int:
        assert self.loop.channel_id
        return self.loop.channel_id

    def priority(self) -> Priority:
        return Priority.BOARD

    def held(self) -> bool:
        """Whether to leave the message alone, until the next `wake`."""
        return False

    def posted_in_chat(self, message_id: int) -> None:
        """React to having been posted for all to see in a chat, which sends no message events."""
        return

    def wake(self) -> None:
        """What the message should show may have changed."""
        if self._ticket and (self._answers or self._ticket.priority != self.priority()):
            self._ticket.withdraw()
        self.loop.wake()

    def wake_in(self, seconds: float) -> None:
        """What the message should show will have changed by then. Replaces any earlier call."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.wake)

    def adopt(self, answer: Answer) -> None:
        """Keep this answer up to date from now on, in place of the message so far."""
        self._answers.append(answer)
        self.wake()
        self.loop.retry()

    def take_new_token(self) -> bool:
        """Whether the token has changed since it was stored. The caller then stores it."""
        if changed := self._stored.token != self.post.token:
            self._stored = replace(self._stored, token=self.post.token)
        return changed

    def lose_message(self, *, deleted: bool) -> None:
        """A new message is needed. One that is still there goes once it has been replaced."""
        if not deleted:
            self._replaced.append(self.post)
        self.post = replace(self.post, message_id=None)

    async def _step(self) -> float | None:
        ticket = None
        while not self.held():
            self._take_answers()
            await self._store()
            wanted = await self.wanted()
            if self._answers or self.held():
                continue
            request = wanted and self._plan(wanted)
            if not (wanted and request):
                return None
            if ticket or request.by_token or request.verb is Verb.DELETE:
                if self.loop.failure and not isinstance(self.loop.failure, MustWait | MessageGone):
                    # The text first. If that goes through, the next step adds the picture.
                    request = replace(request, screen=replace(request.screen, picture=None))
                await self.attempt(request, wanted, ticket or self.priority())
                await self._store()
                return wanted.rest if request.verb is Verb.EDIT else 0
            ticket = await self._wait_for_budget()
        return None

    def _plan(self, wanted: Wanted) -> Request | None:
        state = self.post, self.shown, wanted, self._clock()
        if self._tokens is None:
            return next_request(*state)
        return next_request_in_chat(*state, may_post=bool(self._spare_token(wanted)))

    def _spare_token(self, wanted: Wanted) -> SpareToken | None:
        if self._tokens is None or (chat := self.loop.channel_id) is None:
            return None
        return (
            self._tokens.find(chat, self.post.token)
            if wanted.private
            else self._tokens.newest(chat)
        )

    async def _wait_for_budget(self) -> Ticket | None:
        """Wait for a turn to make a counted request. None if `wake` gave up the place."""
        self._ticket = ticket = self._api.transport.budget.ticket(self.priority())
        try:
            return ticket if await ticket.granted else None
        finally:
            self._ticket = None

    async def attempt(self, request: Request, wanted: Wanted, priority: Priority | Ticket) -> None:
        """Make the request. If it fails, prepare for the next try, and raise if that must wait."""
        try:
            if request.verb is Verb.EDIT:
                await self._edit(request, priority)
            elif request.verb is Verb.SEND:
                await self._send(request, wanted, priority)
            else:
                old, self.post = self.post, replace(self.post, message_id=None)
                await self._remove(old)
        except MustWait:
            raise
        except Failure as failure:
            passing = isinstance(failure, Trouble)
            if self._tokens and request.verb is Verb.SEND:
                if isinstance(failure, TokenDead):
                    return  # another token may do
                raise
            # A follow-up has no nonce, so each new try of one could be a repeat.
            if request.by_token and not (passing and request.verb is Verb.EDIT):
                self.post = replace(self.post, token=None)
                if not passing:
                    return  # the ordinary way will tell what is wrong
            elif isinstance(failure, MessageGone) and request.verb is Verb.EDIT:
                self.lose_message(deleted=not isinstance(failure, Uneditable))
            elif isinstance(failure, MessageGone):  # it was sent before, and deleted since
                self._skip_nonce()
            raise
        finally:
            self._overlapped = bool(self._answers) or self.held()

    async def _edit(self, request: Request, priority: Priority | Ticket) -> None:
        post, self.shown = self.post, None
        assert post.message_id
        if request.by_token:
            assert post.token
            await self._api.edit_by_token(post.token, _id_by_token(post), request.screen)
        else:
            channel_id = await self.channel_id()
            await self._api.edit(channel_id, post.message_id, request.screen, priority=priority)
        self.post, self.shown = replace(self.post, page=request.page), request.screen

    async def _send(self, request: Request, wanted: Wanted, priority: Priority | Ticket) -> None:
        api, old, screen, silent = self._api, self.post, request.screen, request.silent
        untried, self._untried = self._untried, False
        if spare := self._spare_token(wanted):
            sent = await self._follow_up(spare, request, wanted)
        elif request.by_token:
            assert old.token
            sent = await api.follow_up(old.token, screen, silent=silent, private=wanted.private)
        else:
            # By what is stored, so that a crash just after sending repeats nothing.
            once = nonce(*self._identity, Verb.SEND.name, self._stored.serial)
            channel_id = await self.channel_id()
            sent = await api.send(channel_id, screen, once, priority=priority, silent=silent)
        self.post = replace(
            old,
            page=request.page,
            message_id=sent,
            serial=old.serial + 1,
            renewed=max(old.renewed, wanted.renewal),
            token=old.token if request.by_token else None,
        )
        if spare and not wanted.private:
            self.post = replace(self.post, token=spare.token, token_expires=spare.expires)
            self.posted_in_chat(sent)
        # A repeated nonce brings back the first message, as it was.
        self.shown, self._untried = screen if untried or request.by_token else None, True
        self._replaced.append(old)
        self.posted_at = self._clock()

    async def _follow_up(self, spare: SpareToken, request: Request, wanted: Wanted) -> int:
        """Counted beforehand, since a request that seems to fail may have gone through."""
        spare.follow_ups -= 1
        try:
            return await self._api.follow_up(
                spare.token, request.screen, silent=request.silent, private=wanted.private
            )
        except MustWait:
            spare.follow_ups += 1
            raise
        except Failure:
            spare.expires = 0
            raise

    def _take_answers(self) -> None:
        answers, self._answers = self._answers, []
        # Answers given side by side may have landed in any order.
        known = not self._overlapped and all(a.screen == answers[0].screen for a in answers)
        self._overlapped = False
        for answer in answers:
            old, self.post = self.post, after_answer(self.post, answer)
            if self.post is not old:
                self.shown = answer.screen if known else None
            if self.post.message_id != old.message_id:
                self._skip_nonce()  # this may be the very message that a failed try posted
                self._replaced.append(old)

    def _skip_nonce(self) -> None:
        self.post = replace(self.post, serial=self.post.serial + 1)

    async def _store(self) -> None:
        """Store the post if a restart would otherwise repeat a message, and then tidy up."""
        post = self.post
        if _essentials(post) != _essentials(self._stored):
            await self.save(post)
            self._stored = post
        while post.message_id and self._replaced:
            old = self._replaced.pop()
            if old.page == post.page and old.message_id not in (None, post.message_id):
                await self._remove(old)

    async def _remove(self, old: Post) -> None:
        """A message that stays does no harm, since its buttons are safe."""
        with suppress(Failure):
            await self._remove_stub()
        with suppress(Failure):
            if not (old.token and has_token(old, self._clock())):
                await self.delete(old)
            elif old.token == self.post.token and _id_by_token(old) is None:
                # Deleting it would head its follow-up "Original message was deleted".
                await self._api.edit_by_token(old.token, None, _MOVED)
                self._stub = old
            else:
                await self._api.delete_by_token(old.token, _id_by_token(old))

    async def _remove_stub(self) -> None:
        """Delete the last "Moved below", unless the present message is shown as a reply to it."""
        if (stub := self._stub) and stub.token != self.post.token:
            self._stub = None
            if stub.token and has_token(stub, self._clock()):
                await self._api.delete_by_token(stub.token, None)

    async def delete(self, old: Post) -> None:
        """Delete a message without a token, when there is nothing better to do."""
        assert old.message_id
        if self._tokens:
            return  # the bot cannot see that channel
        deleting = partial(self._api.delete, await self.channel_id(), old.message_id)
        self._loops.once("deleting a replaced message", deleting)


def _essentials(post: Post) -> object:
    return post.message_id, post.serial, post.refused


def _id_by_token(post: Post) -> int | None:
    return None if post.message_id == post.token_message_id else post.message_id
