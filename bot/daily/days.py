"""The deals for each date, a table to play them at, and how a try came out."""

import asyncio
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from bot.core.model import Person
from bot.core.runtime.background import Background
from bot.core.runtime.workers import Workers
from bot.daily.deals import DAILY_RULES, DAILY_SEAT, FIRST_DEALER, choose_deal, expert_points
from bot.daily.model import EVERYWHERE, Daily, DailyScore
from bot.league.days import day_at, zone_of
from bot.skill.model import Loss
from bot.tables import seating
from bot.tables.kinds import Kind
from bot.tables.model import Table
from bot.tables.service import ExtraWrites, Tables
from bot.tables.terms import Terms
from euchre.game import Game
from euchre.refusal import Refusal
from storage.daily import dailies
from storage.db.database import Transaction
from storage.skill import reports


class DailyResult(NamedTuple):
    """What someone who has finished a day's deals may know of them."""

    daily: Daily
    mine: DailyScore
    scores: list[DailyScore]
    expert: tuple[int, ...]
    table_id: int
    loss: Loss | None  # until the try has been judged
    streak: int
    totals: Counter[int]  # of everyone who has played these deals, anywhere


class Dailies:
    """Deals a date when its first player asks."""

    def __init__(self, tables: Tables, workers: Workers, tasks: Background) -> None:
        self._tables, self._db, self._workers, self._tasks = tables, tables.db, workers, tasks
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def today(self, guild_id: int | None) -> Daily:
        """The day in a server or a chat, or else in the DM, which goes by UTC.

        A change of time zone takes effect when the day under way has ended.
        """
        db = self._db
        if guild_id is None:
            return await self._deals_for(day_at(self._tables.clock(), None))
        while True:
            last, now = await dailies.latest(db, guild_id), self._tables.clock()
            if last and now < last.ends_at:
                return last
            zone = await zone_of(db, guild_id)
            day = max(day_at(now, zone), last.day + timedelta(1) if last else date.min)
            source = await self._deals_for(day)
            async with db.transaction() as tx:
                await dailies.share(tx, source, guild_id, _end_of(day, zone))

    async def _deals_for(self, day: date) -> Daily:
        async with self._locks.setdefault(day, asyncio.Lock()):
            while (daily := await dailies.on_day(self._db, EVERYWHERE, day)) is None:
                # One shuffle holds 79 bits of the dealer's randomness, and is shown to nobody.
                secret = self._tables.dealer.shuffle().as_text()
                # A job for each, so that other people's pictures and reviews go between them.
                numbers = range(DAILY_RULES.hands)
                deals = [await self._workers.run(choose_deal, n, secret) for n in numbers]
                async with self._db.transaction() as tx:
                    await dailies.create(tx, day, _end_of(day, None), deals)
            return daily

    async def has_finished(self, daily: Daily, person: Person) -> bool:
        """Whether they have played these deals anywhere. If so, they join this place's table."""
        if await dailies.finished_try(self._db, daily, person.id) is None:
            return False
        async with self._db.transaction() as tx:
            await dailies.enter(tx, daily, person)
        return True

    async def new_try(self, daily: Daily, person: Person) -> tuple[Table, ExtraWrites]:
        """A table that has been started but not stored, and what to store with it."""
        if await dailies.tried_and_erased(self._db, daily, person.id):
            raise dailies.AlreadyTried
        blank = Table(
            kind=Kind.DAILY,
            game=Game(DAILY_RULES, FIRST_DEALER),
            terms=Terms(turn_seconds=0, casual=True),
            closes_at=daily.closes_at,
            set_deals=await dailies.deals_of(self._db, daily),
        )

        async def count_try(tx: Transaction, table: Table) -> None:
            await dailies.begin_try(tx, daily, person, table.id)

        return seating.start(seating.sit(blank, person, DAILY_SEAT), "expert"), count_try

    def prepare_result(self, daily: Daily) -> None:
        """Have the expert play while a person does, so that nobody waits for it."""
        self._tasks.start(self._expert_points(daily), "the expert's daily deals")

    async def result(self, daily_id: int, user_id: int) -> DailyResult:
        """Refuses anyone who has not finished those deals."""
        db = self._db
        daily = await dailies.entered_by(db, daily_id, user_id)
        table_id = await dailies.finished_try(db, daily, user_id) if daily else None
        if daily is None or table_id is None:
            raise Refusal("Results are for those who have played that day's deals to the end.")
        expert = await self._expert_points(daily)
        # Those who play in their DMs are strangers to each other.
        scores = await dailies.scores(db, daily, user_id if daily.guild_id == EVERYWHERE else None)
        return DailyResult(
            daily,
            next(score for score in scores if score.user_id == user_id),
            scores,
            expert,
            table_id,
            await reports.loss_in(db, table_id, user_id),
            await dailies.streak(db, daily, user_id),
            await dailies.totals(db, daily),
        )

    async def _expert_points(self, daily: Daily) -> tuple[int, ...]:
        async with self._locks.setdefault(daily.source, asyncio.Lock()):
            if known := await dailies.expert_points(self._db, daily):
                return known
            deals = await dailies.deals_of(self._db, daily)
            points = [await self._workers.run(expert_points, *deal) for deal in enumerate(deals)]
            async with self._db.transaction() as tx:
                await dailies.set_expert_points(tx, daily, points)
            return tuple(points)


def _end_of(day: date, zone: ZoneInfo | None) -> float:
    return datetime.combine(day + timedelta(1), time(), zone or UTC).timestamp()
