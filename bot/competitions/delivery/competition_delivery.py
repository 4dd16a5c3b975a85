"""Makes Discord match one night or tournament: its tables, announcements, overview and results."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.competitions import night_totals, upkeep
from bot.competitions.delivery.announcer import Announcer
from bot.competitions.delivery.match_tables import open_table
from bot.competitions.delivery.overviews import CompetitionScreens
from bot.competitions.model import Competition
from bot.competitions.screens.match import threads
from bot.competitions.terms import CompetitionKind
from bot.core.api.errors import ChannelGone, MustWait
from bot.core.messages.channel_messages import ChannelMessages
from bot.core.messages.plan import Wanted
from bot.core.messages.retry import LoopState, RetryLoop
from bot.core.runtime.shards import Shards
from bot.core.runtime.timing import HOUR, MINUTE
from bot.core.runtime.workers import Workers
from bot.skill.judging import Judging
from bot.tables.model import Table
from bot.tables.service import Tables
from storage.competitions import competitions
from storage.core import posts
from storage.core.stored_rules import Unreadable

EDIT_SECONDS = 3  # between changes to one overview
# Nothing announces a link in the league or a game set aside, so even a quiet one is looked at.
_LOOK_SECONDS = {CompetitionKind.NIGHT: MINUTE, CompetitionKind.TOURNAMENT: HOUR}
_WORTH_SAYING_SECONDS = 10
_PATIENCE_SECONDS = 1  # of an answer that waits to say what has happened
_RESULTS = 2**40  # the last renewal of an overview, above any count of reposts


def overview_name(competition: Competition) -> str:
    return f"{competition.kind} {competition.id}"


class CompetitionDelivery:
    """Upkeep, opening tables, announcing and the overview go on apart, so none holds up another."""

    def __init__(
        self,
        tables: Tables,
        messages: ChannelMessages,
        workers: Workers,
        shards: Shards,
        judging: Judging,
        competition: Competition,
    ) -> None:
        self.name = overview_name(competition)
        self.competition = competition  # as last loaded
        self.screens = CompetitionScreens(tables.db, messages.api, workers)
        self._announcer = Announcer(tables.db, messages.api, self.screens)
        self.look_at = 0.0  # when to wake it, even if nothing changes
        self._tables, self._messages = tables, messages
        self._shards, self._judging = shards, judging
        self._upkeep = self._loop("upkeep", self._attend)
        self._opening = self._loop("tables", self._open)
        self._announcing = self._loop("announcements", self._announce)
        self._opening.on_failure_change = self._show
        self._games: dict[int, Table] = {}  # kept, since a finished one is loaded by replaying it
        self._limited_until = 0.0
        self._loading = asyncio.Lock()
        self._changed = True  # since it was last loaded, for all that is known
        self._loaded: Competition | None = None

    def wake(self) -> None:
        """Load the competition again, do what is due, and update its messages."""
        self.look_at = self._tables.clock() + _LOOK_SECONDS[self.competition.kind]
        self._changed = True
        self._upkeep.wake()

    async def tried(self) -> None:
        """Wait a moment for what the last `wake` began to go through, or to be refused."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                for loop in self._upkeep, self._opening, self._announcing:
                    await loop.outcome(_PATIENCE_SECONDS)

    def follow(self, game: Table) -> None:
        """One of a night's games has changed."""
        self._remember(game)
        self._changed = True
        self._show()

    def stop(self) -> None:
        for loop in self._upkeep, self._opening, self._announcing:
            loop.stop()
        self._messages.release(self.name)

    @property
    def posting_refusal(self) -> Exception | None:
        message = self._messages.find(self.name)
        refusal = (message.loop.refusal if message else None) or self._announcing.refusal
        opening = self._opening.refusal
        return refusal or (opening if isinstance(opening, ChannelGone) else None)

    def opening_notice(self, competition: Competition) -> str:
        """Why tables are not opening, if they are not."""
        limited = isinstance(self._opening.failure, MustWait) and self._limited_until
        return threads.not_opening(competition, self._opening.refusal, limited or None)

    async def settle(self) -> None:
        """Record that every message has been delivered, and stop its loops."""
        async with self._tables.db.transaction() as tx:
            await night_totals.store_byes(tx, self.competition)
            await competitions.settle(tx, self.competition)
            await posts.forget_named(tx, self.name)
        self.stop()

    def _loop(self, job: str, step: Callable[[], Awaitable[float | None]]) -> RetryLoop:
        return self._messages.loops.new(
            f"the {job} of {self.name}", step, self.competition.guild_id
        )

    def _show(self) -> None:
        if self._upkeep.state is not LoopState.STOPPED:
            where = self.competition.guild_id, self.competition.channel_id
            self._messages.keep(self.name, *where, self._wanted)

    async def _load(self, *, afresh: bool = False) -> Competition | None:
        """None once it is settled. What only shows it shares one reading of each change."""
        async with self._loading:
            if afresh or self._changed:
                self._changed = False
                try:
                    self._loaded = await competitions.load(self._tables.db, self.competition.id)
                except BaseException:
                    self._changed = True
                    raise
        competition = self._loaded
        if competition is None or competition.settled:
            return None
        was, self.competition = self.competition, competition
        if (competition.channel_id, competition.reposts) != (was.channel_id, was.reposts):
            # An organiser has acted, and may have put right what Discord refused.
            self._messages.loops.reconsider(competition.guild_id)
            self._show()
        return competition

    async def _attend(self) -> float | None:
        try:
            if (competition := await self._load(afresh=True)) is None:
                return None
            if await upkeep.attend(self._tables, self._shards, competition):
                return 0
            deadline = upkeep.next_deadline(competition, self._tables.clock())
            self.look_at = min(self.look_at, deadline or self.look_at)
            if competition.unopened:
                self._opening.wake()
            self._announcing.wake()
            return None
        finally:
            self._show()

    async def _open(self) -> float | None:
        """One table a step, since the competition may close meanwhile."""
        try:
            if (competition := await self._load(afresh=True)) is None or not competition.unopened:
                return None
            await open_table(self._messages.api, self._tables, competition, competition.unopened[0])
        except MustWait as limit:
            long = limit.seconds > _WORTH_SAYING_SECONDS
            self._limited_until = self._tables.clock() + limit.seconds if long else 0
            raise
        finally:
            self._changed = True
            self._show()
        return 0

    async def _announce(self) -> None:
        try:
            if competition := await self._load():
                await self._announcer.announce(competition, self._tables.clock())
        finally:
            self._show()

    async def _wanted(self) -> Wanted | None:
        # Whichever is running shows the overview again when it is done.
        loops = self._upkeep, self._opening, self._announcing
        busy = any(loop.state is LoopState.RUNNING for loop in loops)
        channel_id = self.competition.channel_id
        if (competition := await self._load()) is None or competition.channel_id != channel_id:
            return None
        if competition.closed and not competition.outstanding:
            # Unless one last table may be about to deal.
            return None if busy else await self._wanted_at_the_end(competition)
        screen = await self.screens.overview(competition, await self._games_of(competition))
        # Threads and announcements each put a line in the channel, and the overview goes below.
        renewal = 0 if busy else competition.reposts
        notice = self.opening_notice(competition)
        return Wanted(screen.with_notice(notice), renewal=renewal, rest=EDIT_SECONDS)

    async def _wanted_at_the_end(self, competition: Competition) -> Wanted | None:
        message = self._messages.find(self.name)
        # Posting the results may have brought back an overview that had used the same nonce.
        if message and message.post.renewed == _RESULTS and message.shown:
            if not self._announcer.shows_buttons:
                await self.settle()
            return None
        if competition.is_night and await self._judging.holds_up_night(competition.id):
            return None  # its last game's report, or else the next look, comes back here
        screen = await self.screens.overview(competition, {})
        return Wanted(screen, renewal=_RESULTS, renewal_alerts=True)

    def _remember(self, game: Table) -> None:
        if game.sequence >= self._games.get(game.id, game).sequence:
            self._games[game.id] = game

    async def _games_of(self, competition: Competition) -> dict[int, Table]:
        known, shown = self._games, competition.bookings if competition.is_night else ()
        lives = {booking.table_id: booking.live for booking in shown if booking.table_id}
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
