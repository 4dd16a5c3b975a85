"""Builds the bot's parts, once. A cog or a feature is given the few that it uses."""

import logging
from functools import partial

import discord

from bot.competitions.delivery.service import Competitions
from bot.core.api.budget import Budget
from bot.core.api.internals import http_client
from bot.core.api.link import DiscordLink
from bot.core.api.requests import DM_OPENS, Api
from bot.core.api.transport import Transport
from bot.core.messages.channel_messages import ChannelMessages
from bot.core.messages.people import People
from bot.core.messages.retry import RetryLoops
from bot.core.messages.tokens import SpareTokens
from bot.core.messages.waking import Waker
from bot.core.requests.admission import Admission
from bot.core.runtime.background import Background
from bot.core.runtime.load import Load, LoadLevel
from bot.core.runtime.shards import Shards
from bot.core.runtime.sweeper import Sweeper
from bot.core.runtime.timing import HOUR, Timeouts
from bot.core.runtime.workers import Workers
from bot.core.screens.faces import Faces
from bot.daily import tries
from bot.daily.delivery import DailyTables
from bot.daily.reminders import Reminders
from bot.league.delivery import LiveStandings
from bot.league.previews import Previews
from bot.league.reading import SheetReader
from bot.league.standings import catch_up
from bot.privacy.removals import Removals
from bot.privacy.scrubber import Scrubber
from bot.settings import Settings
from bot.skill.judging import REPORT, Judging, report_afterword
from bot.tables.dealer import Dealer
from bot.tables.delivery.service import Delivery
from bot.tables.delivery.shared_state import Answering, DeliveryParts
from bot.tables.model import Table
from bot.tables.pace import Pace
from bot.tables.requests import inviting
from bot.tables.requests.hands import Hands
from bot.tables.requests.lending import Lending
from bot.tables.requests.lobbies import Lobbies
from bot.tables.service import Tables
from bot.tables.timekeeper import Timekeeper
from euchre.refusal import Refusal
from storage.daily import dailies
from storage.db.database import Conflict, Database
from storage.league.results import record_table
from storage.skill.own_games import record_score

log = logging.getLogger(__name__)


def follow_up_games(tables: Tables) -> Tables:
    """Register what each feature stores when a game ends, and adds to its last messages."""
    tables.when_finished += [record_table, tries.record_try, record_score]
    tables.afterwords |= {"daily": tries.way_on, REPORT: report_afterword}
    return tables


class Services:
    """Every long-lived part, wired to the others."""

    def __init__(
        self,
        client: discord.Client,
        settings: Settings,
        db: Database,
        dealer: Dealer,
        pace: Pace,
        timeouts: Timeouts,
        *,
        judging: bool,
    ) -> None:
        budget = Budget(settings.request_share)
        transport = Transport(http_client(client), budget, timeouts)
        self.clock = now = transport.clock
        self.db, self.timeouts = db, timeouts
        self.tasks = tasks = Background()
        self.link = DiscordLink(client, transport, pace.sweep)
        self.shards = shards = Shards(db, now, pace.sweep, self.link)
        self.sweeper = Sweeper(tasks, now, pace.sweep)
        self.scrubber = Scrubber(db, now)
        # Apart, so that a slow picture or sheet never makes a computer play worse.
        self.thinkers = Workers(settings.workers, queue=24 * settings.workers, patience=30)
        self.workers = Workers(1, queue=16)
        self.sheets, self.previews = SheetReader(), Previews()

        self.tables = tables = Tables(db, now, dealer, pace, timeouts)
        self.load = load = Load(budget.backlog, budget.rate)
        self.timekeeper = Timekeeper(tables, shards, self.thinkers, tasks, load)
        self.judging = Judging(tables, shards, tasks, enabled=judging)

        share = settings.request_share / settings.requests_per_second
        self.api = api = Api(client, transport, dm_opens=max(1, int(DM_OPENS * share)))

        self.faces = Faces()
        self.loops = loops = RetryLoops(tasks, timeouts)
        self.people = people = People(db, api, loops, now)
        tokens = SpareTokens(now)
        parts = DeliveryParts(api, loops, tables, people, self.faces, Answering(), load, tokens)
        self.delivery = Delivery(parts, shards, self.judging.owes_report)
        self.messages = ChannelMessages(db, api, loops, shards, now)
        self.competitions = Competitions(tables, self.messages, self.workers, shards, self.judging)
        self.live_standings = LiveStandings(self.messages, shards)
        owners = self.competitions, self.live_standings, DailyTables(self.messages, shards)
        self.waker = Waker(shards, tasks, *owners)
        db.on_change = self._changed
        self.removals = Removals(client, tables, shards, loops)

        self.admission = Admission(db, api, people, tasks, now, load)
        self.hands = Hands(tables, self.delivery, people, api)
        self.lobbies = Lobbies(tables, self.hands, api)

        tables.watchers += [self.timekeeper.watch, self.delivery.watch, self.competitions.watch]
        tables.watchers += [self.judging.watch, self._count_change]
        follow_up_games(tables)
        tables.full = lambda: load.level is LoadLevel.FULL
        tables.owed_time = shards.owed_time
        self.judging.may_work = lambda: load.level < LoadLevel.NO_JUDGING
        self.timekeeper.untold = self.delivery.untold
        self.timekeeper.out_of_reach = self.delivery.out_of_reach
        self.admission.when_answered = Lending(tables, self.delivery, tasks).answered
        slowly = self.sweeper.in_background
        self.sweeper.chores += [
            self._review_link,
            self._renew_shards,
            self.timekeeper.hold_untold,
            self.delivery.checkpoint,
            tokens.forget_expired,
            self.timekeeper.find_due,
            self._find_undelivered,
            self.waker.catch_up,
            self.competitions.sweep,
            self.judging.sweep,
            self.scrubber.sweep,
            self.admission.throttle.forget_quiet,
            lambda: dailies.drop_old_erasures(db, now()),
            Reminders(db, api, people, loops, shards, now).sweep,
            self.removals.sweep,
            self._expire_previews,
            slowly("counting new results", partial(catch_up, db, shards.holds)),
            slowly("erasing servers", self.removals.erase_old, every=HOUR, when=client.is_ready),
            slowly("forgetting invitations", partial(inviting.forget_old, tables), every=HOUR),
        ]

    def announced(self, message: str) -> None:
        """Word from another process. It only saves waiting for the next sweep."""
        kind, _, rest = message.partition(" ")
        if self.admission.closed:
            return
        if kind == "released":
            self.sweeper.soon()
        elif kind == "person":
            self.people.forget(int(rest))
        elif kind == "server":
            self._changed(int(rest))
        elif kind == "answer":
            self.tasks.start(self.delivery.adopt_announced(rest), "adopting an answer")
        elif kind == "token":
            self.tasks.start(self.delivery.lend_announced(rest), "borrowing a token")
        elif kind == "table":
            table_id, guild_id = map(int, rest.split())
            if self.shards.holds(guild_id):
                self.tasks.start(self.tables.refresh(table_id), f"reading game {table_id}")

    async def wind_down(self) -> None:
        """Finish what has been begun, and store how far delivery got."""
        self.admission.closed = True
        self.sweeper.stop()
        self.timekeeper.stop()
        self.judging.stop()
        await self.tasks.stop(grace=self.timeouts.shutdown)
        try:
            await self.delivery.checkpoint()
        except (Refusal, Conflict) as error:
            log.warning("Some messages will be edited again at the next start: %s", error)
        self.stop()

    def stop(self) -> None:
        """Cancel every timer and end the workers, storing nothing."""
        for part in (self.sweeper, self.timekeeper, self.loops, self.thinkers, self.workers):
            part.stop()
        self.sheets.stop()
        self.load.stop()
        self.judging.stop()

    def _changed(self, guild_id: int) -> None:
        if not self.admission.closed:
            self.waker.changed(guild_id)

    def _count_change(self, table: Table) -> None:
        if not (table.stalled or table.plays_itself):  # whose boards are the first to wait
            self.load.count_change()

    async def _review_link(self) -> None:
        if self.link.review():
            self.loops.retry_failed()  # clocks run again, so no back-off is waited out
        # Messages that keep failing are the better test, but one alone must not stop every clock.
        elif (self.link.trouble or self.link.quiet) and not self.loops.widely_troubled:
            self.tasks.start(self.link.ask_again(), "asking whether Discord answers")

    async def _renew_shards(self) -> None:
        try:
            gave_back = await self.shards.renew()
        finally:
            self.delivery.let_go()
            self.waker.let_go()
        self.tables.forget_quiet()
        if gave_back:
            self.tables.doubt_all()
            self.timekeeper.clear()

    async def _expire_previews(self) -> None:
        self.previews.expire(self.clock())

    async def _find_undelivered(self) -> None:
        if not await self.delivery.find_undelivered():
            self.sweeper.soon()
