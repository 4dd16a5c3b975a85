"""When one reader's errands are run: one at a time, from the latest state, and after a failure."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from typing import Protocol

from bot.delivery import errands
from bot.delivery.budget import Priority
from bot.delivery.depot import Depot
from bot.delivery.errands import Answer, Errand, Kind
from bot.delivery.outlet import Barred, Failure, MessageGone, Trouble
from bot.delivery.trail import Trail
from bot.screens.hand import to_act
from bot.screens.pages import last_hand_page
from bot.screens.screen import Screen
from bot.tables.pace import MINUTE
from storage import preferences
from storage.database import Conflict, Unavailable
from storage.model import Table
from storage.posts import Address, Place, Post
from storage.preferences import Notify

log = logging.getLogger(__name__)

# How long to rest after the first such failure in a row, the second, and so on.
_TROUBLE_SECONDS = (1, 2, 4, 8, 15, 30)
_BARRED_SECONDS = (MINUTE, 5 * MINUTE, 15 * MINUTE)
_MENDED_SECONDS = (0, 0, *_BARRED_SECONDS)  # put right at once, unless it keeps happening


class Round(Protocol):
    """What a lane needs to know of its table, and of the other lanes there."""

    table: Table
    dismissed: bool

    def drawer(self, address: Address) -> Callable[[int], Screen]: ...
    def plays_aside(self, user_id: int) -> bool: ...
    def wake(self) -> None: ...


class Lane:
    """Has a task only while there is something to do."""

    def __init__(
        self, depot: Depot, courier: Round, address: Address, post: Post, *, sure: bool
    ) -> None:
        self.trail = Trail(depot, courier.table, address, post, sure=sure)
        self.barred: Barred | None = None
        self._depot, self._courier, self._address = depot, courier, address
        self._answers: list[Answer] = []
        self._overlapped = False  # a request of ours may have landed on top of an answer
        self._channel_deleted = False
        self._reconsidered = False  # since the latest request was made
        self._behind = self._running = False
        self._queued: tuple[Priority, asyncio.Future[bool]] | None = None
        self._resting: asyncio.TimerHandle | None = None
        self._failures: Counter[type[Exception]] = Counter()

    @property
    def caught_up(self) -> bool:
        return not (self._behind or self._running)

    def wake(self) -> None:
        """Something has changed."""
        self._behind = True
        if self._queued:
            priority, ticket = self._queued
            if not ticket.done() and (self._answers or priority != self._priority()):
                ticket.set_result(False)
        if not (self._running or self._resting):
            self._running = True
            self._depot.tasks.start(self._run(), f"delivery for game {self._courier.table.id}")

    def adopt(self, answer: Answer) -> None:
        """Keep this answer up to date from now on."""
        self._answers.append(answer)
        self.retry()

    def reconsider(self) -> None:
        """What was barred may not be now, even if the refusal is still on its way here."""
        self._reconsidered = True
        if self.barred:
            self.retry()

    def retry(self) -> None:
        """Go on now, whatever the lane was waiting out."""
        self.stop()
        self.wake()

    def stop(self) -> None:
        """Cancel the timer that would end a rest."""
        if self._resting:
            self._resting.cancel()
        self._resting = None

    async def _run(self) -> None:
        try:
            while self._behind and not (self._resting or self._kept_off()):
                await self._catch_up_with_answers()
                if errand := await self._next_errand():
                    await self._attempt(errand)
        except (Unavailable, Conflict) as error:
            self._back_off(error, _TROUBLE_SECONDS)
        except Exception as error:
            self._back_off(error, _BARRED_SECONDS)
            raise
        finally:
            self._running = False

    def _kept_off(self) -> bool:
        return self._courier.dismissed or self._depot.is_answering(self._address.user_id, self.wake)

    async def _catch_up_with_answers(self) -> None:
        answers, self._answers = self._answers, []
        self.trail.adopt(answers, overlapped=self._overlapped)
        self._overlapped = False
        await self.trail.store()

    async def _next_errand(self) -> Errand | None:
        """One that may be run this instant. If none, `_behind` says whether to ask again."""
        errand = await self._plan()
        if errand and not errand.by_token:
            if not await self._wait_for_budget():
                return None
            if self._behind:  # a newer state takes the place of the one that was waiting
                errand = await self._plan()
        self._behind = bool(errand or self._answers)
        return None if self._answers or self._kept_off() else errand

    async def _plan(self) -> Errand | None:
        place, user_id = self._address
        notify = Notify.WHEN_SLOW
        if place is Place.DM and self._may_notify():
            notify = await preferences.notify(self._depot.db, user_id)
        self._behind = bool(self._answers)
        trail, draw = self.trail, self._courier.drawer(self._address)
        state = (self._courier.table, trail.post, trail.shown, draw, self._depot.clock())
        if place is Place.ASIDE:
            return errands.for_aside(*state)
        if self._channel_deleted and (place is Place.BOARD or trail.post.refused):
            return None
        if place is Place.BOARD:
            return errands.for_board(*state)
        return errands.for_dm(*state, user_id=user_id, notify=notify)

    def _may_notify(self) -> bool:
        table = self._courier.table
        return to_act(table, self._address.user_id) or self.trail.post.page != last_hand_page(table)

    def _priority(self) -> Priority:
        if self._address.place is Place.DM and self._courier.plays_aside(self._address.user_id):
            return Priority.IDLE
        return errands.priority(self._courier.table, self._address, self.trail.post)

    async def _wait_for_budget(self) -> bool:
        """False if `wake` gave up the place in the queue."""
        priority = self._priority()
        ticket = self._depot.budget.ticket(priority)
        self._queued = priority, ticket
        try:
            return await ticket
        finally:
            self._queued = None

    async def _attempt(self, errand: Errand) -> None:
        self._reconsidered = False
        try:
            await self.trail.carry_out(errand)
        except Failure as failure:
            self._depot.failed(failure)
            await self._recover(errand, failure)
        else:
            self._failures.clear()
            self._bar(None)
            # Only a board in play is paced: one that is finished must not hold up the next.
            if errand.kind is Kind.EDIT and self._priority() is Priority.BOARD:
                self._rest(self._depot.pace.board)
        finally:
            self._overlapped = bool(self._answers) or self._kept_off()
        await self.trail.store()

    async def _recover(self, errand: Errand, failure: Failure) -> None:
        trail = self.trail
        in_dm = self._address.place is Place.DM and errand.kind is not Kind.SUMMON
        if isinstance(failure, Trouble):
            if errand.by_token and errand.kind is Kind.SEND:
                trail.drop_token()  # a follow-up has no nonce, so each new try could be a repeat
            self._back_off(failure, _TROUBLE_SECONDS, at_least=failure.retry_after)
        elif errand.by_token:
            trail.drop_token()  # the ordinary way will tell what is wrong
        elif isinstance(failure, MessageGone):
            if errand.kind is Kind.EDIT:
                trail.lose_message(deleted=failure.deleted)
            else:
                trail.skip_nonce()  # it was sent before, and has been deleted since
            self._back_off(failure, _MENDED_SECONDS)
        elif not isinstance(failure, Barred):
            self._back_off(failure, _BARRED_SECONDS)
        elif not in_dm:
            log.warning("Game %d cannot post in its channel: %s", self._courier.table.id, failure)
            self._channel_deleted = failure.deleted
            if not (failure.deleted or self._reconsidered):
                self._back_off(failure, _BARRED_SECONDS)
            self._bar(failure)
        elif failure.deleted and not self._failures[Barred]:
            self._failures[Barred] += 1
            await trail.lose_dm_channel()
        else:
            trail.close_dm()

    def _bar(self, barred: Barred | None) -> None:
        was, self.barred = self.barred, barred
        if str(was) != str(barred) and self._address.place is Place.BOARD:
            self._courier.wake()  # the hands say why the channel is silent

    def _back_off(self, error: Exception, schedule: tuple[int, ...], at_least: float = 0) -> None:
        self._behind = True
        self._rest(max(at_least, schedule[min(self._failures[type(error)], len(schedule) - 1)]))
        self._failures[type(error)] += 1

    def _rest(self, seconds: float) -> None:
        self.stop()
        if seconds and not self._courier.dismissed:
            self._resting = asyncio.get_running_loop().call_later(seconds, self.retry)
