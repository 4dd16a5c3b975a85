"""One reader's messages at one table: one request at a time, always from the latest state."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.delivery import errands
from bot.delivery.budget import Priority
from bot.delivery.errands import Answer, Errand, Kind
from bot.delivery.outlet import Barred, Failure, MessageGone, TokenDead, Trouble, nonce
from bot.screens.hand import to_act
from bot.screens.pages import last_hand_page
from bot.tables.pace import MINUTE
from storage import posts, preferences
from storage.database import Unavailable
from storage.posts import Address, Place, Post
from storage.preferences import Notify

if TYPE_CHECKING:
    from bot.delivery.courier import Courier

log = logging.getLogger(__name__)

_TROUBLE_SECONDS = (1, 2, 4, 8, 15, 30)
_BARRED_SECONDS = (MINUTE, 5 * MINUTE, 15 * MINUTE)


class Lane:
    def __init__(self, courier: "Courier", address: Address, post: Post, *, sure: bool) -> None:
        self.address, self.post = address, post
        self.barred: Barred | None = None
        self._courier, self._office = courier, courier.office
        self._stored = post  # as the database has it
        self._shown: str | None = None  # the digest of what the message shows, if that is known
        self._sure = sure  # that the next message has not been sent once already
        self._answers: list[Answer] = []
        self._overlapped = False  # a request of ours may have landed on top of an answer
        self._dm_channel_id: int | None = None
        self._behind = self._running = False
        self._queued: tuple[Priority, asyncio.Future[bool]] | None = None
        self._resting: asyncio.TimerHandle | None = None
        self._failures = 0

    @property
    def caught_up(self) -> bool:
        return not (self._behind or self._running)

    def take_token(self) -> bool:
        """Whether the token has changed since this was last asked. Losing one costs little."""
        stored, self._stored = self._stored, replace(self._stored, token=self.post.token)
        return stored.token != self.post.token

    def wake(self) -> None:
        """Something has changed."""
        self._behind = True
        if self._queued:
            priority, ticket = self._queued
            if not ticket.done() and (self._answers or priority != self._priority()):
                ticket.set_result(False)
        if not (self._running or self._resting):
            self._running = True
            self._office.tasks.start(self._run(), f"delivery for game {self._courier.table.id}")

    def adopt(self, answer: Answer) -> None:
        self._answers.append(answer)
        self.retry()

    def retry(self) -> None:
        """Go on now, whatever the lane was waiting out."""
        self.stop()
        self.wake()

    def stop(self) -> None:
        if self._resting:
            self._resting.cancel()
        self._resting = None

    async def _run(self) -> None:
        try:
            while self._behind and not (self._resting or self._courier.dismissed):
                if self._office.is_answering(self):
                    return
                await self._step()
        except Unavailable:
            self._back_off(_TROUBLE_SECONDS)
        except Exception:
            self._back_off(_BARRED_SECONDS)
            raise
        finally:
            self._running = False

    async def _step(self) -> None:
        await self._take_answers()
        errand = await self._plan()
        if errand and not errand.by_token:
            if not await self._wait_for_budget() or self._answers:
                self._behind = True
                return
            # A newer state takes the place of the one that was waiting.
            errand = await self._plan() if self._behind else errand
        if errand is None:
            return
        self._behind = True
        if self._answers or self._office.is_answering(self):
            return
        try:
            await self._do(errand)
        except Failure as failure:
            await self._recover(errand, failure)
        else:
            self._succeed(errand)
        finally:
            self._overlapped |= bool(self._answers) or self._office.is_answering(self)

    async def _plan(self) -> Errand | None:
        place, user_id = self.address
        notify = Notify.WHEN_SLOW
        if place is Place.DM and self._may_notify():
            notify = await preferences.notify(self._office.db, user_id)
        self._behind = bool(self._answers)
        table, now = self._courier.table, self._office.clock()
        state = (table, self.post, self._shown, self._courier.drawer(self.address), now)
        if place is Place.DM:
            return errands.for_dm(*state, user_id=user_id, notify=notify)
        return errands.for_board(*state) if place is Place.BOARD else errands.for_aside(*state)

    def _may_notify(self) -> bool:
        table = self._courier.table
        return to_act(table, self.address.user_id) or self.post.page != last_hand_page(table)

    def _priority(self) -> Priority:
        if self.address.place is Place.DM and self._courier.plays_aside(self.address.user_id):
            return Priority.IDLE
        return errands.priority(self._courier.table, self.address, self.post)

    async def _wait_for_budget(self) -> bool:
        priority = self._priority()
        ticket = self._office.budget.ticket(priority)
        self._queued = priority, ticket
        try:
            return await ticket
        finally:
            self._queued = None

    async def _do(self, errand: Errand) -> None:
        outlet, post = self._office.outlet, self.post
        if errand.kind is not Kind.EDIT:
            await self._send(errand)
            return
        assert post.message_id
        self._shown = None
        if errand.by_token:
            assert post.token
            await outlet.edit_by_token(post.token, _by_token(post), errand.screen)
        else:
            await outlet.edit(await self._channel_id(), post.message_id, errand.screen)
        self.post, self._shown = replace(post, page=errand.page), errand.screen.digest

    async def _send(self, errand: Errand) -> None:
        outlet, table, old = self._office.outlet, self._courier.table, self.post
        once = nonce(table.id, table.opened_at, *self.address, old.serial)
        post = replace(old, serial=old.serial + 1, renewed=max(old.renewed, errand.renewal))
        if errand.kind is Kind.SUMMON:
            assert table.channel_id
            await outlet.send(table.channel_id, errand.screen, once)
            await self._keep(replace(post, refused=errands.DM_CLOSED_AND_TOLD))
            return
        # The nonce goes by what is stored, so a crash just after sending repeats nothing.
        await self._keep(old)
        if errand.by_token:
            assert old.token
            message_id = await outlet.follow_up(old.token, errand.screen, silent=errand.silent)
        else:
            channel_id = await self._channel_id()
            message_id = await outlet.send(channel_id, errand.screen, once, silent=errand.silent)
            post = replace(post, token=None)
        # A repeated nonce brings back the first message, as it was.
        self._shown, self._sure = errand.screen.digest if self._sure else None, True
        await self._keep(replace(post, page=errand.page, message_id=message_id))
        if old.page == errand.page:
            await self._remove(old)

    async def _take_answers(self) -> None:
        while self._answers:
            answer, old = self._answers.pop(0), self.post
            post = errands.adopt(old, answer)
            if post is old:
                continue
            self._shown = None if self._overlapped else answer.digest
            self.post, self._overlapped = post, False
            if self.address.place is Place.DM:
                self._dm_channel_id = answer.channel_id
            if post.message_id != old.message_id:
                await self._keep(post)
                if old.page == post.page or self.address.place is Place.ASIDE:
                    await self._remove(old)

    async def _keep(self, post: Post) -> None:
        """Make this the post, storing it at once if a restart would otherwise repeat a message."""
        self.post = post
        if (post.message_id, post.serial) != (self._stored.message_id, self._stored.serial):
            async with self._office.db.transaction() as tx:
                await posts.save(tx, self._courier.table.id, self.address, post)
            self._stored = post

    async def _remove(self, old: Post) -> None:
        """Tidy a replaced message away. One that stays does no harm: its buttons are safe."""
        office = self._office
        if old.message_id is None:
            return
        with suppress(Failure):
            if old.token and errands.has_token(old, office.clock()):
                await office.outlet.delete_by_token(old.token, _by_token(old))
            elif self.address.place is not Place.ASIDE:
                channel_id = await self._channel_id()
                office.discard(channel_id, old.message_id)

    async def _channel_id(self) -> int:
        office, (place, user_id) = self._office, self.address
        if place is not Place.DM:
            assert self._courier.table.channel_id
            return self._courier.table.channel_id
        channel_id = self._dm_channel_id or await preferences.dm_channel(office.db, user_id)
        if channel_id is None:
            channel_id = await office.outlet.open_dm(user_id)
            async with office.db.transaction() as tx:
                await preferences.set_dm_channel(tx, user_id, channel_id)
            await office.budget.ticket(Priority.PROMPT)  # opening it used the one that we held
        self._dm_channel_id = channel_id
        return channel_id

    def _succeed(self, errand: Errand) -> None:
        self._failures = 0
        self._bar(None)
        if self.address.place is Place.BOARD and errand.kind is Kind.EDIT:
            self._rest(self._office.pace.board)

    async def _recover(self, errand: Errand, failure: Failure) -> None:
        post, in_dm = self.post, self.address.place is Place.DM and errand.kind is not Kind.SUMMON
        self._office.failed(failure)
        if errand.by_token and not isinstance(failure, Trouble):
            self.post = replace(post, token=None)  # the ordinary way will tell what is wrong
        elif isinstance(failure, MessageGone | TokenDead) and self._failures < 2:
            self._failures += 1
            self.post = replace(post, message_id=None, serial=post.serial + 1)
        elif not isinstance(failure, Barred):
            self._sure = False
            self._back_off(_TROUBLE_SECONDS)
        elif not in_dm:
            log.warning("Game %d cannot post in its channel: %s", self._courier.table.id, failure)
            self._back_off(_BARRED_SECONDS)
            self._bar(failure)
        elif failure.deleted and self._failures < 2:
            self._failures += 1
            self._dm_channel_id = None
            self.post = replace(post, message_id=None, serial=post.serial + 1)
            async with self._office.db.transaction() as tx:
                await preferences.set_dm_channel(tx, self.address.user_id, None)
        else:
            await self._keep(replace(post, refused=errands.DM_CLOSED, serial=post.serial + 1))

    def _bar(self, barred: Barred | None) -> None:
        was, self.barred = self.barred, barred
        if str(was) != str(barred) and self.address.place is Place.BOARD:
            self._courier.wake()  # the hands say why the channel is silent

    def _back_off(self, schedule: tuple[int, ...]) -> None:
        self._behind = True
        self._rest(schedule[min(self._failures, len(schedule) - 1)])
        self._failures += 1

    def _rest(self, seconds: float) -> None:
        self.stop()
        if seconds:
            self._resting = asyncio.get_running_loop().call_later(seconds, self.retry)


def _by_token(post: Post) -> int | None:
    return None if post.message_id == post.token_message_id else post.message_id
