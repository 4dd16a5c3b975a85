"""Each server's deals for the day, a table to play them at, and how a try came out."""

import asyncio
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.core.model import Person
from bot.core.runtime.background import Background
from bot.core.runtime.workers import Workers
from bot.daily.deals import DAILY_RULES, DAILY_SEAT, FIRST_DEALER, choose_deal, expert_points
from bot.daily.model import Daily, DailyScore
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


class Dailies:
    """Deals a server's day when its first player asks."""

    def __init__(self, tables: Tables, workers: Workers, tasks: Background) -> None:
        self._tables, self._db, self._workers, self._tasks = tables, tables.db, workers, tasks
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def today(self, guild_id: int) -> Daily:
        """A change of time zone takes effect when the day under way has ended."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            while True:
                last, now = await dailies.latest(self._db, guild_id), self._tables.clock()
                if last and now < last.ends_at:
                    return last
                await self._deal(guild_id, last, now)

    async def _deal(self, guild_id: int, last: Daily | None, now: float) -> None:
        zone = await zone_of(self._db, guild_id)
        day = day_at(now, zone)
        day = max(day, last.day + timedelta(1)) if last else day
        ends_at = datetime.combine(day + timedelta(1), time(), zone or UTC).timestamp()
        # One shuffle holds 79 bits of the dealer's randomness, and is shown to nobody.
        secret = self._tables.dealer.shuffle().as_text()
        # A job for each, so that other people's pictures and reviews go between them.
        deals = [await self._workers.run(choose_deal, n, secret) for n in range(DAILY_RULES.hands)]
        async with self._db.transaction() as tx:
            await dailies.create(tx, guild_id, day, ends_at, deals)

    async def new_try(self, daily: Daily, person: Person) -> tuple[Table, ExtraWrites]:
        """A table that has been started but not stored, and what to store with it."""
        _, deals = await dailies.with_deals(self._db, daily.id)
        blank = Table(
            kind=Kind.DAILY,
            game=Game(DAILY_RULES, FIRST_DEALER),
            terms=Terms(turn_seconds=0, casual=True),
            closes_at=daily.closes_at,
            set_deals=deals,
        )

        async def count_try(tx: Transaction, table: Table) -> None:
            await dailies.begin_try(tx, daily.id, person.id, table.id)

        return seating.start(seating.sit(blank, person, DAILY_SEAT), "expert"), count_try

    def prepare_result(self, daily: Daily) -> None:
        """Have the expert play while a person does, so that nobody waits for it."""
        self._tasks.start(self._expert_points(daily), "the expert's daily deals")

    async def result(self, daily_id: int, user_id: int) -> DailyResult:
        """Refuses anyone who has not finished those deals."""
        db = self._db
        daily = await dailies.finished_by(db, daily_id, user_id)
        table_id = await dailies.try_of(db, daily_id, user_id)
        if daily is None or table_id is None:
            raise Refusal("Results are for those who have played that day's deals to the end.")
        expert, scores = await self._expert_points(daily), await dailies.scores(db, daily_id)
        return DailyResult(
            daily,
            next(score for score in scores if score.user_id == user_id),
            scores,
            expert,
            table_id,
            await reports.loss_in(db, table_id, user_id),
            await dailies.streak(db, daily, user_id),
        )

    async def _expert_points(self, daily: Daily) -> tuple[int, ...]:
        async with self._locks.setdefault(daily, asyncio.Lock()):
            if known := await dailies.expert_points(self._db, daily.id):
                return known
            _, deals = await dailies.with_deals(self._db, daily.id)
            points = [await self._workers.run(expert_points, *deal) for deal in enumerate(deals)]
            async with self._db.transaction() as tx:
                await dailies.set_expert_points(tx, daily.id, points)
            return tuple(points)
