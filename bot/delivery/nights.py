"""Makes Discord match each stored night: its tables, its overview and at last its results."""

from contextlib import suppress
from dataclasses import replace

from bot.api.errors import MustWait
from bot.delivery.channel_messages import ChannelMessages
from bot.delivery.night_tables import open_table
from bot.delivery.plan import Wanted
from bot.delivery.retry import LoopState
from bot.nights import lifecycle
from bot.nights.results import results_of
from bot.nights.scene import scene_of
from bot.pictures.podium import draw_podium
from bot.runtime.shards import Shards
from bot.runtime.timing import DAY, MINUTE
from bot.runtime.workers import Workers, WorkersBusy
from bot.screens.night import notices
from bot.screens.night.overview import overview
from bot.screens.night.results import podium_table, results_screen
from bot.screens.screen import Screen
from bot.tables.service import Tables
from storage import posts
from storage.model import Table
from storage.nights import nights
from storage.nights.model import Night
from storage.tables import Unreadable

EDIT_SECONDS = 3  # between changes to one overview
FORGOTTEN = DAY
# Nothing announces a corrected score, so even a quiet night is looked at this often.
_LOOK_SECONDS = MINUTE
_WORTH_SAYING_SECONDS = 10
_RESULTS = 2**40  # the last renewal of a night's message, above any count of reposts


class NightDelivery:
    """One night. Opening tables and posting go on apart, so that neither holds up the other."""

    def __init__(
        self, tables: Tables, messages: ChannelMessages, workers: Workers, night: Night
    ) -> None:
        self.name = f"night {night.id}"
        self.opening = messages.loops.new(f"the tables of {self.name}", self._open, night.guild_id)
        self.opening.on_failure_change = self._show
        self.revision: int | None = None
        self.woken_at = 0.0
        self._tables, self._messages, self._workers, self._night = tables, messages, workers, night
        self._games: dict[int, Table] = {}  # kept, since a finished one is loaded by replaying it
        self._limited_until = 0.0
        self._results: Screen | None = None

    def wake(self) -> None:
        """The night has changed, or may have."""
        self.woken_at = self._tables.clock()
        self.opening.wake()
        self._show()

    def follow(self, game: Table) -> None:
        """One of the night's games has changed."""
        self._remember(game)
        self._show()

    def stop(self) -> None:
        self.opening.stop()
        self._messages.release(self.name)

    @property
    def posting_refusal(self) -> Exception | None:
        message = self._messages.find(self.name)
        return message.loop.refusal if message else None

    def opening_notice(self, night: Night) -> str:
        """Why tables are not opening, if they are not."""
        limited = isinstance(self.opening.failure, MustWait) and self._limited_until
        return notices.not_opening(night, self.opening.refusal, limited or None)

    async def settle(self) -> None:
        """Nothing more is owed for this night."""
        async with self._tables.db.transaction() as tx:
            await nights.settle(tx, self._night.id)
            await posts.forget_named(tx, self.name)
        self.stop()

    def _show(self) -> None:
        if self.opening.state is not LoopState.STOPPED:
            night = self._night
            self._messages.keep(self.name, night.guild_id, night.channel_id, self._wanted)

    async def _load(self) -> Night | None:
        night = await nights.load(self._tables.db, self._night.guild_id, self._night.id)
        return None if night is None or night.settled else night

    async def _open(self) -> float | None:
        """One table a step, since the night may close meanwhile."""
        try:
            if (night := await self._load()) is None or not night.unopened:
                return None
            await open_table(self._messages.api, self._tables, night, night.unopened[0])
        except MustWait as limit:
            long = limit.seconds > _WORTH_SAYING_SECONDS
            self._limited_until = self._tables.clock() + limit.seconds if long else 0
            raise
        finally:
            self._show()
        return 0

    async def _wanted(self) -> Wanted | None:
        opening = self.opening.state is LoopState.RUNNING
        if (night := await self._load()) is None:
            return None
        if night.closed and not night.playing:
            # Unless one last table may be about to deal.
            return None if opening else await self._wanted_at_the_end(night)
        scene = await scene_of(self._tables.db, night, await self._games_of(night))
        screen = overview(scene).with_notice(self.opening_notice(night))
        # Each new thread puts a line in the channel, so the overview moves below the last of them.
        renewal = 0 if opening and night.unopened else night.reposts
        return Wanted(screen, renewal=renewal, rest=EDIT_SECONDS)

    async def _wanted_at_the_end(self, night: Night) -> Wanted | None:
        message = self._messages.find(self.name)
        if message and message.post.renewed == _RESULTS:
            await self.settle()
            return None
        if self._results is None or self.posting_refusal:
            results = await results_of(self._tables.db, night)
            self._results = results_screen(night, results)
            if results.rows and self._messages.api.may_attach(night.channel_id):
                with suppress(WorkersBusy):
                    podium = await self._workers.run(draw_podium, *podium_table(results))
                    self._results = replace(self._results, picture=podium)
        return Wanted(self._results, renewal=_RESULTS, renewal_alerts=True)

    def _remember(self, game: Table) -> None:
        if game.sequence >= self._games.get(game.id, game).sequence:
            self._games[game.id] = game

    async def _games_of(self, night: Night) -> dict[int, Table]:
        known = self._games
        lives = {booking.table_id: booking.live for booking in night.bookings if booking.table_id}
        for table_id, live in lives.items():
            # No watcher hears of a game that is set aside.
            if table_id not in known or (known[table_id].live and not live):
                try:
                    self._remember(await self._tables.get(table_id))
                except Unreadable:
                    known.pop(table_id, None)
        for earlier in [table_id for table_id in known if table_id < min(lives, default=0)]:
            del known[earlier]
        return {table_id: game for table_id, game in known.items() if table_id in lives}


class Nights:
    """Delivers each night of this process's servers, until its results are posted."""

    def __init__(
        self, tables: Tables, messages: ChannelMessages, workers: Workers, shards: Shards
    ) -> None:
        self._tables, self._messages, self._workers = tables, messages, workers
        self._shards = shards
        self._active: dict[int, NightDelivery] = {}

    def wake(self, night: Night, *, retry: bool = False) -> None:
        """Saves waiting for the sweep. With `retry`, whatever Discord refused is tried again."""
        if self._shards.holds(night.guild_id):
            self._delivery(night).wake()
            if retry:
                self._messages.loops.reconsider(night.guild_id)

    def watch(self, table: Table) -> None:
        """Follow a change at any table."""
        if delivery := self._active.get(table.night_id or 0):
            delivery.follow(table)

    def hindrances(self, night: Night) -> str:
        """What Discord is refusing or delaying for this night, in words."""
        if (delivery := self._active.get(night.id)) is None:
            return ""
        lines = delivery.opening_notice(night), notices.not_posting(night, delivery.posting_refusal)
        return "\n".join(filter(None, lines))

    async def sweep(self) -> None:
        """Take up every night that is ours, and close those that have been forgotten."""
        db, now, others = self._tables.db, self._tables.clock(), set(self._active)
        for night_id, guild_id, revision, quiet_since in await nights.unsettled(db):
            if not self._shards.holds(guild_id):
                continue
            others.discard(night_id)
            if (delivery := self._active.get(night_id)) is None:
                delivery = self._delivery(await lifecycle.find_night(db, guild_id, night_id))
            if forgotten := quiet_since is not None and now > quiet_since + FORGOTTEN:
                await lifecycle.close(db, night_id, now)
                if delivery.posting_refusal:  # nobody is going to let its results be posted
                    await delivery.settle()
            if (
                forgotten
                or revision != delivery.revision
                or now >= delivery.woken_at + _LOOK_SECONDS
            ):
                delivery.revision = revision
                delivery.wake()
        for night_id in others:
            self._active.pop(night_id).stop()

    def _delivery(self, night: Night) -> NightDelivery:
        if night.id not in self._active:
            delivery = NightDelivery(self._tables, self._messages, self._workers, night)
            self._active[night.id] = delivery
        return self._active[night.id]
